"""The odds of one thief against one victim, under each rule set."""

from collections.abc import Mapping
from typing import NamedTuple

from typing_extensions import TypedDict

from mugging.api import Scenario
from mugging.attempts.known import KnownThief, KnownVictim
from mugging.attempts.pair import Choices, Pair
from mugging.rules.odds import count_odds
from mugging.rules.ruleset import RuleSet


class PairOdds(TypedDict):
    """The odds under one rule set. They are null if a value is missing, or the victim is already down.

    Attributes:
        knocked_out: An exact fraction such as `2/5`, as if every broken condition were waived.
        death: Likewise, the chance that the victim ends dead or dying.
        barred_by: The codes of the broken conditions.
        guesses: The keys of the guessed values that this rule set reads.
        missing: The same, for the values that are missing.
    """

    knocked_out: str | None
    death: str | None
    barred_by: list[str]
    guesses: list[str]
    missing: list[str]


class HouseRules(NamedTuple):
    """What holds for every pair: the rule sets by id, and the GM's choices."""

    rulesets: Mapping[str, RuleSet]
    choices: Choices = Choices()

    def with_choices_of(self, scenario: Scenario | None) -> "HouseRules":
        """The same, with the waivers of `scenario` added. An option or a number that it states wins."""
        if scenario is None:
            return self
        old = self.choices
        options = {name: getattr(scenario.options, name) for name in scenario.options.model_fields_set}
        has_modifier = "situation_modifier" in scenario.model_fields_set
        choices = Choices(
            old.options.model_copy(update=options),
            (*old.waive, *scenario.waive),
            scenario.situation_modifier if has_modifier else old.situation_modifier,
            {**old.values, **scenario.values},
        )
        return self._replace(choices=choices)

    def odds(self, thief: KnownThief, victim: KnownVictim) -> dict[str, PairOdds]:
        """The odds by rule set. A victim from a sheet is taken to be unaware, and out of combat."""
        pair = Pair(thief, victim, self.choices)
        return {id: _odds(pair, ruleset) for id, ruleset in self.rulesets.items()}


def _odds(pair: Pair, ruleset: RuleSet) -> PairOdds:
    mugging = pair.under(ruleset)
    used = ruleset.facts_under(mugging.zero_hp)
    missing = [key for key in pair.missing if key in used]
    guesses = [key for key in pair.guessed if key in used]
    if ruleset.values:
        answers = pair.answers(ruleset)
        missing += [value.key for value in answers.faults]
        guesses += [value.key for value in answers.defaulted if value.about != "blow"]
    odds = None if missing else count_odds(mugging)
    chances = odds.chances if odds else None
    return {
        "knocked_out": str(chances["knocked_out"]) if chances else None,
        "death": str(odds.death) if odds and chances else None,
        "barred_by": odds.blocked_by if odds else [],
        "guesses": guesses,
        "missing": missing,
    }
