"""What each game supplies to `study.descriptor`."""
