"""The built-in rule sets. Each is a rule file like a GM's own. To add one, see docs/contributing.md."""

from functools import cache

from mugging.parsing.package_files import package_text

RULESETS = ("kerry", "noah", "thiefs_handbook", "combat_and_tactics")
"""Their ids, in the order in which they are shown."""

DEFAULT_RULESET = "kerry"


@cache
def text_of_ruleset(ruleset: str) -> str:
    """The file of the built-in rule set whose id is `ruleset`."""
    return package_text(__name__, f"{ruleset}.toml")
