"""The attempt that a thief and a victim make together. The prompt and the roster both ask here."""
