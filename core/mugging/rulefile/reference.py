"""What a rule file may name, and what a valid one says, as plain data."""

from typing_extensions import TypedDict

from mugging.formulas.formula import FUNCTIONS, Kind
from mugging.formulas.vocabulary import AFTER_DAMAGE, NAMES, meaning
from mugging.messages import word
from mugging.rulefile.document import Document
from mugging.rulefile.explain import explain
from mugging.rulefile.lines import SLOTS
from mugging.rulefile.own_values import OwnValueData, as_data
from mugging.rules.conditions import STANDARD
from mugging.rules.ruleset import RuleSet


class FormulaName(TypedDict):
    """A name that a formula may use.

    Attributes:
        secret: Whether a line that shows it is kept from players.
        after_damage: Whether it exists only after a damage step.
    """

    name: str
    kind: Kind
    meaning: str
    secret: bool
    after_damage: bool


class Vocabulary(TypedDict):
    """What a rule file may name.

    Attributes:
        conditions: The standard conditions, each with the formula that breaks it.
        slots: By kind of step, what its wording can show of the step itself.
    """

    names: list[FormulaName]
    functions: list[str]
    conditions: dict[str, str]
    slots: dict[str, list[str]]


class Understood(TypedDict):
    """A valid rule file, with what it does in words, the scenario keys that it reads and its conditions.

    Attributes:
        values: The values of its own that it asks for.
    """

    name: str
    description: str
    conditions: list[str]
    explanation: list[str]
    facts: list[str]
    values: list[OwnValueData]


def understood(document: Document, ruleset: RuleSet) -> Understood:
    """A valid rule file, as a reply gives it."""
    return {
        "name": ruleset.name,
        "description": ruleset.description,
        "conditions": list(ruleset.conditions),
        "explanation": explain(document, ruleset),
        "facts": sorted(ruleset.facts),
        "values": list(map(as_data, ruleset.asked)),
    }


def vocabulary() -> Vocabulary:
    """What a rule file may name."""
    return {
        "names": [
            {
                "name": name,
                "kind": meaning(name).kind,
                "meaning": word(f"name.{name}"),
                "secret": meaning(name).secret,
                "after_damage": name in AFTER_DAMAGE,
            }
            for name in NAMES
        ],
        "functions": list(FUNCTIONS),
        "conditions": STANDARD,
        "slots": {kind: list(slots) for kind, slots in SLOTS.items()},
    }
