"""Exact odds in a form that JSON can hold, under one rule set or under each."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from mugging.api import RuleFile, Scenario, ruleset_of
from mugging.rules.odds import count_odds, curves
from mugging.rules.outcome import Result
from mugging.rules.ruleset import ConditionState


class OddsData(TypedDict):
    """Exact chances as fractions such as `2/5`, and whether each condition is met, broken or waived.

    Attributes:
        wording: For a rule file, its name and its words for its conditions and its own values, under the
            catalogue's keys. They are finished text, and come before the catalogue's.
        missing: Among several rule sets, the keys of this one's own values that are missing or do not fit.
            There are then no chances and no conditions.
    """

    ruleset: str
    chances: dict[Result, str] | None
    blocked_by: list[str]
    conditions: dict[str, ConditionState]
    wording: NotRequired[dict[str, str]]
    missing: NotRequired[list[str]]


class ChartReply(TypedDict):
    """By rule set, the chance of a knockout at each of `hp`, and that the victim ends dead or dying.

    A rule set is left out if one of its own values is missing.
    """

    hp: list[int]
    knocked_out: dict[str, list[float]]
    death: dict[str, list[float]]


def odds_data(scenario: Scenario) -> OddsData:
    """The odds of `scenario` in a form that JSON can hold."""
    rules = scenario.rules()
    exact = count_odds(rules)
    chances = {result: str(chance) for result, chance in exact.chances.items()} if exact.chances else None
    data: OddsData = {
        "ruleset": scenario.ruleset_id,
        "chances": chances,
        "blocked_by": exact.blocked_by,
        "conditions": rules.condition_states(),
    }
    if isinstance(scenario.ruleset, RuleFile):
        data["wording"] = wording_of(scenario.ruleset)
    return data


def odds_or_missing(scenario: Scenario) -> OddsData:
    """The odds of one rule set among several. An own value that it lacks does not stop the others."""
    if isinstance(scenario.ruleset, str) or not (faults := scenario.answers().faults):
        return odds_data(scenario)
    return {
        "ruleset": scenario.ruleset_id,
        "chances": None,
        "blocked_by": [],
        "conditions": {},
        "wording": wording_of(scenario.ruleset),
        "missing": [value.key for value in faults],
    }


def wording_of(file: RuleFile) -> dict[str, str]:
    """A rule file's name, its words for its conditions and its values' labels, by the catalogue's keys."""
    ruleset = ruleset_of(file)
    labels = {f"field.{value.key}": value.label for value in ruleset.asked}
    return {f"ruleset.{file.id}": ruleset.name, **ruleset.wording, **labels}


def compare_rulesets(scenario: Scenario, others: Sequence[RuleFile] = ()) -> dict[str, OddsData]:
    """The odds of `scenario` under each built-in rule set, each of `others` and its own, by id."""
    return {id: odds_or_missing(each) for id, each in scenario.under_each_ruleset(others).items()}


def chart(scenario: Scenario, others: Sequence[RuleFile], max_hp: int) -> ChartReply:
    """The chances against hit points from 1 to `max_hp`, at up to 100 evenly spaced values."""
    hp = range(1, max_hp + 1, (max_hp + 99) // 100)
    copies = scenario.under_each_ruleset(others)
    both = {id: curves(each.rules(), hp) for id, each in copies.items() if not each.answers().faults}
    return {
        "hp": list(hp),
        "knocked_out": {id: knockouts for id, (knockouts, _) in both.items()},
        "death": {id: deaths for id, (_, deaths) in both.items()},
    }
