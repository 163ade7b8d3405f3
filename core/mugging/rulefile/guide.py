"""Describes a rule file for the players' window, How mugging works."""

from typing import NotRequired, get_args

from typing_extensions import TypedDict

from mugging.rulefile import outline
from mugging.rulefile.document import Document
from mugging.rulefile.loader import examine
from mugging.rulefile.model import DamageStep
from mugging.rulefile.own_values import described
from mugging.rulefile.phrases import Text, phrase
from mugging.rulefile.plain_words import PlainWords
from mugging.rules.ruleset import RuleSet
from mugging.scenario.fields import ZeroHpChoice


class Guide(TypedDict):
    """A rule set in words for players.

    Attributes:
        description: The file's, unless it is a built-in one that a change has made false.
        conditions: What bars a mugging, by code.
        at_zero: What 0 hit points mean under each of the GM's choices, and under `default`. Empty if the
            rule set does no damage.
        uses_multiplier_bonus: Whether the rule set reads the GM's bonus for each backstab multiplier.
        values: What the rule set asks the GM for, if it has values of its own.
    """

    description: str
    conditions: dict[str, Text]
    steps: list[Text]
    at_zero: dict[str, Text]
    uses_multiplier_bonus: bool
    values: NotRequired[list[Text]]


def guide(text: str) -> Guide:
    """The guide to the rule file `text`, which must be valid."""
    loaded = examine(text, is_stored=True)
    assert not isinstance(loaded, list)
    document, ruleset = loaded
    found: Guide = {
        "description": ruleset.description,
        "conditions": outline.conditions(document, ruleset, PlainWords(ruleset.values)),
        "steps": outline.steps(document, ruleset, PlainWords(ruleset.values)),
        "at_zero": _at_zero(document, ruleset),
        "uses_multiplier_bonus": "options.multiplier_bonus" in ruleset.facts,
    }
    return {**found, "values": list(map(described, ruleset.asked))} if ruleset.asked else found


def _at_zero(document: Document, ruleset: RuleSet) -> dict[str, Text]:
    if not any(isinstance(step, DamageStep) for step in document.steps):
        return {}
    found: dict[str, Text] = {}
    for choice in (None, *get_args(ZeroHpChoice)):
        follows_system = ruleset.rule_at_zero(choice, "dead") != ruleset.rule_at_zero(choice, "deaths_door")
        rule = phrase(f"zero_hp.{ruleset.rule_at_zero(choice, None)}")
        found[choice or "default"] = phrase(
            "explain.at_zero_system" if follows_system else "explain.at_zero", rule=rule
        )
    return found
