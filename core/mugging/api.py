"""A scenario that names its rule set, and the functions that play it and work out its odds."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Self

from pydantic import BeforeValidator, WithJsonSchema
from typing_extensions import TypedDict

from mugging.errors import MuggingError, quoted
from mugging.parsing.text import Words
from mugging.rules.odds import Odds, count_odds
from mugging.rules.outcome import Outcome, Result
from mugging.rules.play import play_in_order
from mugging.rules.ruleset import UNWAIVABLE, ConditionState, RuleSet
from mugging.rulesets import RULESETS, WAIVABLE
from mugging.scenario.files import read_file
from mugging.scenario.model import Attempt

_MOST_WAIVERS = 100
_WAIVABLE = Words.of(WAIVABLE)
_UNWAIVABLE = Words.of(UNWAIVABLE)


def _read_waivers(value: object) -> tuple[str, ...]:
    codes = [code for code in value.split(",") if code.strip()] if isinstance(value, str) else value
    if not isinstance(codes, list | tuple):
        raise MuggingError("not_list", value=quoted(value))
    if len(codes) > _MOST_WAIVERS:
        raise MuggingError("too_many", limit=_MOST_WAIVERS)
    if condition := next(filter(None, map(_UNWAIVABLE.get, codes)), None):
        raise MuggingError("unwaivable", condition=condition)
    return tuple(sorted(set(map(_WAIVABLE.read, codes))))


RuleSetId = Annotated[
    str, BeforeValidator(Words.of(RULESETS).read), WithJsonSchema({"type": "string", "enum": list(RULESETS)})
]
Waivers = Annotated[
    tuple[Annotated[str, WithJsonSchema({"type": "string", "enum": WAIVABLE})], ...],
    BeforeValidator(_read_waivers),
]


class Scenario(Attempt):
    """One attempt at a mugging, and the rule set to play it by."""

    ruleset: RuleSetId = "kerry"
    waive: Waivers = ()

    def rules(self) -> RuleSet:
        """The scenario's rule set, set up for this attempt."""
        return RULESETS[self.ruleset](self)

    def under_each_ruleset(self) -> dict[str, Self]:
        """A copy of the scenario under each rule set, by the rule set's id."""
        return {ruleset: self.model_copy(update={"ruleset": ruleset}) for ruleset in RULESETS}

    def spared(self) -> Self | None:
        """A copy in which the victim is spared at 0 hit points, or None if that would bar the mugging."""
        copy = self.model_copy(update={"options": self.options.model_copy(update={"zero_hp": "spare"})})
        return None if copy.rules().is_down(copy.victim.hp) else copy


def read_scenario(text: str) -> Scenario:
    """The scenario in the text of a TOML or JSON file.

    Raises:
        MuggingError: It is not a valid scenario.
    """
    return read_file(text, Scenario)


def resolve(scenario: Scenario, rolls: Sequence[int] = (), *, rng: Random | None = None) -> Outcome:
    """Play `scenario` with `rolls`, in order. Once those run out, `rng` rolls the rest.

    Raises:
        RollNeededError: The rolls ran out and there is no `rng`.
        MuggingError: A roll is impossible for its dice, or is left over. A barred mugging ignores its rolls.
    """
    return play_in_order(scenario.rules(), rolls, rng)


def odds(scenario: Scenario) -> Odds:
    """The exact chance of every result of `scenario`."""
    return count_odds(scenario.rules())


class OddsData(TypedDict):
    """Exact chances as fractions such as `2/5`, and whether each condition is met, broken or waived."""

    ruleset: str
    chances: dict[Result, str] | None
    blocked_by: list[str]
    conditions: dict[str, ConditionState]


def odds_data(scenario: Scenario) -> OddsData:
    """The odds of `scenario` in a form that JSON can hold."""
    rules = scenario.rules()
    exact = count_odds(rules)
    chances = {result: str(chance) for result, chance in exact.chances.items()} if exact.chances else None
    return {
        "ruleset": scenario.ruleset,
        "chances": chances,
        "blocked_by": exact.blocked_by,
        "conditions": rules.condition_states(),
    }


def compare_rulesets(scenario: Scenario) -> dict[str, OddsData]:
    """The odds of `scenario` under every rule set, by that rule set's id."""
    return {ruleset: odds_data(each) for ruleset, each in scenario.under_each_ruleset().items()}
