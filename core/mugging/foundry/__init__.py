"""From two Foundry sheets to a scenario and the GM's prompt, and from an outcome back to the sheet."""
