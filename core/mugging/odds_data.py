"""Exact odds in a form that JSON can hold, under one rule set or under each."""

from collections.abc import Mapping, Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from mugging.api import RuleFile, Scenario, ruleset_of
from mugging.rulefile.costs import work_of_loading
from mugging.rules.odds import count_odds, curves, work_of, work_of_curves
from mugging.rules.outcome import Result
from mugging.rules.ruleset import ConditionState, Mugging
from mugging.rules.work import PART_WORK, check_work


class OddsData(TypedDict):
    """Exact chances as fractions such as `2/5`, and whether each condition is met, broken or waived.

    Attributes:
        wording: For a rule file, its name and its words for its conditions and its own values, under the
            catalogue's keys. They are finished text, and come before the catalogue's.
        missing: Among several rule sets, the keys of this one's own values that are missing or do not fit.
            There are then no chances and no conditions.
        too_costly: In `review` and `read`: the chances would take too long, so there are none. The rule set
            in use still has its conditions, and can be played.
    """

    ruleset: str
    chances: dict[Result, str] | None
    blocked_by: list[str]
    conditions: dict[str, ConditionState]
    wording: NotRequired[dict[str, str]]
    missing: NotRequired[list[str]]
    too_costly: NotRequired[bool]


class ChartReply(TypedDict):
    """By rule set, the chance of a knockout at each of `hp`, and that the victim ends dead or dying.

    A rule set is left out if one of its own values is missing.

    Attributes:
        next: If this is a part and points remain, the `start` with which to ask for them.
    """

    hp: list[int]
    knocked_out: dict[str, list[float]]
    death: dict[str, list[float]]
    next: NotRequired[int]


def work_of_choice(choice: str | RuleFile) -> int:
    """The work of loading the rule set that a request has chosen."""
    return 0 if isinstance(choice, str) else work_of_loading(choice.text)


def odds_data(scenario: Scenario, most_work: int | None = None) -> OddsData:
    """The odds of `scenario` in a form that JSON can hold. Past the `most_work`, they are `too_costly`."""
    rules = scenario.rules()
    return _odds_under(rules, scenario, is_too_costly=most_work is not None and work_of(rules) > most_work)


def _odds_under(rules: Mugging, scenario: Scenario, *, is_too_costly: bool) -> OddsData:
    if is_too_costly:
        conditions = rules.condition_states()
        return {
            **_entry(scenario),
            "blocked_by": rules.blocked_by(),
            "conditions": conditions,
            "too_costly": True,
        }
    exact = count_odds(rules)
    return {
        **_entry(scenario),
        "chances": {result: str(chance) for result, chance in exact.chances.items()}
        if exact.chances
        else None,
        "blocked_by": exact.blocked_by,
        "conditions": rules.condition_states(),
    }


def odds_or_missing(scenario: Scenario) -> OddsData:
    """The odds of one rule set among several. An own value that it lacks does not stop the others."""
    missing = [value.key for value in scenario.answers().faults]
    return {**_entry(scenario), "missing": missing} if missing else odds_data(scenario)


def _entry(scenario: Scenario) -> OddsData:
    """The entry for a rule set, with no chances and no conditions."""
    data: OddsData = {"ruleset": scenario.ruleset_id, "chances": None, "blocked_by": [], "conditions": {}}
    if isinstance(scenario.ruleset, RuleFile):
        data["wording"] = wording_of(scenario.ruleset)
    return data


def wording_of(file: RuleFile) -> dict[str, str]:
    """A rule file's name, its words for its conditions and its values' labels, by the catalogue's keys."""
    ruleset = ruleset_of(file)
    labels = {f"field.{value.key}": value.label for value in ruleset.asked}
    return {f"ruleset.{file.id}": ruleset.name, **ruleset.wording, **labels}


class Comparison:
    """The odds of one scenario under each built-in rule set, each of `others` and its own.

    Attributes:
        work: What each rule set's odds take, by id. One that lacks an own value is left out.
    """

    def __init__(self, scenario: Scenario, others: Sequence[RuleFile]) -> None:
        self._in_use = scenario.ruleset_id
        self._copies = scenario.under_each_ruleset(others)
        self._ready = _ready(self._copies)
        self.work = {id: work_of(rules) for id, rules in self._ready.items()}

    def odds(self, most_work: int) -> dict[str, OddsData]:
        """The odds by id, up to the `most_work`. The scenario's own come first, and then the cheapest."""
        found: dict[str, OddsData] = {}
        for id in sorted(self.work, key=lambda id: (id != self._in_use, self.work[id])):
            fits = self.work[id] <= most_work
            if fits or id == self._in_use:
                found[id] = _odds_under(self._ready[id], self._copies[id], is_too_costly=not fits)
            else:
                found[id] = {**_entry(self._copies[id]), "too_costly": True}
            if fits:
                most_work -= self.work[id]
        return {id: found.get(id) or odds_or_missing(each) for id, each in self._copies.items()}


def _ready(copies: Mapping[str, Scenario]) -> dict[str, Mugging]:
    """Each rule set that has all of its own values, set up."""
    return {id: each.rules() for id, each in copies.items() if not each.answers().faults}


def chart(
    scenario: Scenario, others: Sequence[RuleFile], max_hp: int, start: int | None, most_work: int
) -> ChartReply:
    """The chances against hit points from 1 to `max_hp`, at up to 100 evenly spaced values.

    With a `start`, it gives one part: as many of the points from that one on as are quick, and at least one.

    Raises:
        MuggingError: There is no `start`, and the whole would take more than the `most_work`.
    """
    points, ready = range(1, max_hp + 1, (max_hp + 99) // 100), _ready(scenario.under_each_ruleset(others))
    once, each_point = map(sum, zip(*map(work_of_curves, ready.values()), strict=True))
    if start is None:
        check_work(once + len(points) * each_point, most_work)
        start, end = 0, len(points)
    else:
        end = start + max((min(most_work, PART_WORK) - once) // each_point, 1)
    both = {id: curves(rules, points[start:end]) for id, rules in ready.items()}
    reply: ChartReply = {
        "hp": list(points[start:end]),
        "knocked_out": {id: knockouts for id, (knockouts, _) in both.items()},
        "death": {id: deaths for id, (_, deaths) in both.items()},
    }
    return {**reply, "next": end} if end < len(points) else reply
