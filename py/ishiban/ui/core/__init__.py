"""What every feature stands on: the state, actions, jobs, the game in hand, markup and words."""
