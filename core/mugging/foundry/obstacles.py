"""What stands in a request's way: the conditions that it breaks, and the reasons why a GM must see it."""

from typing_extensions import TypedDict

from mugging.foundry.encounter import Encounter
from mugging.foundry.routine import Reason, ReasonCode, doubts, reasons
from mugging.foundry.sneaking import awareness_doubt
from mugging.odds_data import OddsData

_MOST_CAUSES = 3
_DECIDED_BY_A_MARK = ("victim.aware", "victim.in_combat")


class Obstacle(TypedDict):
    """A condition that is broken, whether or not it is waived.

    Attributes:
        facts: The keys of the facts that it depends on.
        causes: The names of the gear that breaks it, such as a helmet.
        secret: Whether the thief could not know of it. A player is then not told it as a denial's reason.
    """

    code: str
    facts: list[str]
    causes: list[str]
    secret: bool


def obstacles(encounter: Encounter, odds: OddsData | None) -> list[Obstacle]:
    """The conditions that are not met, in the rule set's order."""
    states = odds["conditions"] if odds else {}
    return [_obstacle(encounter, code) for code, state in states.items() if state != "met"]


def _obstacle(encounter: Encounter, code: str) -> Obstacle:
    formula = encounter.ruleset.conditions.get(code)
    keys = encounter.keys_of(formula.facts) if formula else []
    causes = [name for key in keys for name in encounter.facts[key].gear]
    if "weapon.kind" in keys and encounter.weapon_name:
        causes.append(encounter.weapon_name)
    is_secret = bool(formula and formula.secret) or "victim.aware" in keys
    return {"code": code, "facts": keys, "causes": causes[:_MOST_CAUSES], "secret": is_secret}


def reasons_to_ask(
    encounter: Encounter, odds: OddsData | None, keepable: set[str], *, is_safe: bool
) -> list[Reason]:
    """Why the request cannot be approved without asking. There is no reason if it is routine.

    Args:
        encounter: The request.
        odds: None while a fact is missing.
        keepable: The keys of the facts whose corrections can be remembered.
        is_safe: Whether the blow cannot kill.
    """
    request = encounter.request
    guesses = [key for key, fact in encounter.facts.items() if fact.source == "assumed"]
    of_the_blow = {key for key, value in encounter.own_values.items() if value.about == "blow"}
    facts: dict[ReasonCode, list[str]] = {
        "missing": [key for key in encounter.missing if key not in of_the_blow],
        "each_blow": [key for key in encounter.missing if key in of_the_blow],
        "guessed": [key for key in guesses if key in keepable],
        "passing": [key for key in guesses if key not in keepable and key not in _DECIDED_BY_A_MARK],
    }
    applies: dict[ReasonCode, object] = {
        **doubts("strike", request, request.attacker),
        **({doubt: True} if (doubt := awareness_doubt(encounter)) else {}),
        "broken": odds and odds["blocked_by"],
        **facts,
        "lethal": odds and not is_safe,
    }
    return reasons(applies, facts)
