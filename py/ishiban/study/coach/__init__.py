"""What the coach knows of the player, all derived from facts in the stored progress.

A fact is a key that names one game, card or day, and a whole number that only rises. So two
copies of the progress join by taking the higher number, and nothing can count twice.
"""
