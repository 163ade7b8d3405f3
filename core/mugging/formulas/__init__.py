"""The formulas of a rule file: the names that they may use, how they are checked, and how they are run."""
