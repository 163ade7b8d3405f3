"""Turns Foundry sheets into a scenario and the GM's prompt, and an outcome into writes to a sheet."""
