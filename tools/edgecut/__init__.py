"""Edgecut's self-play, the training of its weights, and scripted opponents to test it on."""
