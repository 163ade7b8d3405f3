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
        wording: For a rule file, its name and its words for its conditions, under the catalogue's keys.
            They are finished text, and come before the catalogue's.
    """

    ruleset: str
    chances: dict[Result, str] | None
    blocked_by: list[str]
    conditions: dict[str, ConditionState]
    wording: NotRequired[dict[str, str]]


class ChartReply(TypedDict):
    """By rule set, the chance of a knockout at each of `hp`, and that the victim ends dead or dying."""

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


def wording_of(file: RuleFile) -> dict[str, str]:
    """A rule file's name and its words for its conditions, under the catalogue's keys."""
    ruleset = ruleset_of(file)
    return {f"ruleset.{file.id}": ruleset.name, **ruleset.wording}


def compare_rulesets(scenario: Scenario, others: Sequence[RuleFile] = ()) -> dict[str, OddsData]:
    """The odds of `scenario` under each built-in rule set, each of `others` and its own, by id."""
    return {ruleset: odds_data(each) for ruleset, each in scenario.under_each_ruleset(others).items()}


def chart(scenario: Scenario, others: Sequence[RuleFile], max_hp: int) -> ChartReply:
    """The chances against hit points from 1 to `max_hp`, at up to 100 evenly spaced values."""
    hp = range(1, max_hp + 1, (max_hp + 99) // 100)
    both = {id: curves(each.rules(), hp) for id, each in scenario.under_each_ruleset(others).items()}
    return {
        "hp": list(hp),
        "knocked_out": {id: knockouts for id, (knockouts, _) in both.items()},
        "death": {id: deaths for id, (_, deaths) in both.items()},
    }
