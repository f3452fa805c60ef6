"""Make the opening guide's data from the proofs and from searches."""
