"""How any rule set is played, and how its odds are counted."""
