"""Guesses from names and descriptions, for what a game system does not store."""
