"""The Foundry module's sources, as a package so that `mug build` finds them once installed."""
