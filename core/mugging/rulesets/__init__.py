"""The built-in rule sets. Each is a rule file like a GM's own. To add one, write it and list it here."""

from functools import cache
from pkgutil import get_data

RULESETS = ("kerry", "noah", "thiefs_handbook", "combat_and_tactics")
"""Their ids, in the order in which they are shown."""


@cache
def text_of_ruleset(ruleset: str) -> str:
    """The file of the built-in rule set whose id is `ruleset`."""
    return (get_data(__name__, f"{ruleset}.toml") or b"").decode()
