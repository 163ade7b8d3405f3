"""The robbery: what a search finds, and the changes that move it from one actor to another."""
