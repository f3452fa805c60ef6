"""What several features share above the board: its layout, move lists and line-ups."""
