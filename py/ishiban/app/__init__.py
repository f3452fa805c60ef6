"""What the user is doing: the state, the events that change it, and the effects they ask for."""
