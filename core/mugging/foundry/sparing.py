"""Sparing a victim whom a blow would kill, or has killed."""

from mugging.rulesets import RULESETS
from mugging.scenario import Scenario


def spared(scenario: Scenario) -> Scenario | None:
    """`scenario` with its victim spared at 0 hit points, or None if they would then count as already down."""
    options = scenario.options.model_copy(update={"zero_hp": "spare"})
    variant = scenario.model_copy(update={"options": options})
    return None if RULESETS[variant.ruleset](variant).is_down(variant.victim.hp) else variant
