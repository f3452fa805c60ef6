"""What the coach knows of the player: a ledger of facts, and the folds over them."""
