"""Dice, and the tables of AD&D 2nd edition."""
