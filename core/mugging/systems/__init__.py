"""One adapter for each Foundry game system."""
