"""Reads text and data as people type them, and says what is wrong with the rest."""
