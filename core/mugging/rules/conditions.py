"""The conditions that the catalogue has words for. A rule file may add its own."""

STANDARD = {
    "aware": "aware",
    "head_access": "not head_reachable",
    "helmet": "helmet",
    "immune": "immune",
    "in_combat": "in_combat",
    "not_thief": "thief_level == 0",
    "size": "size > thief_size + 1",
    "weapon": "unfit_weapon",
}
"""The formula that says when each is broken, unless the file gives another."""

ON_BY_DEFAULT = ("weapon", "immune")
"""The conditions that a rule set has unless its file turns them off."""

WAIVABLE = list(STANDARD)
"""The conditions that a GM can waive under any rule set."""

UNWAIVABLE = ("thief_down", "already_down")
"""The conditions of every rule set that not even the GM can waive."""
