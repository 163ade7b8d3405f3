"""What the game-system adapters are made of: sheets, facts, guesses and defaults."""
