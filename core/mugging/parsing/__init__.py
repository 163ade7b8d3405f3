"""Reads text and data as people type them, and explains their mistakes."""
