"""The rule file: its keys, how it becomes a rule set, and what it says in words."""
