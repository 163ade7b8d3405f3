"""The odds of one thief against one victim, under each rule set."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from mugging.api import Scenario
from mugging.attempts.known import KnownThief, KnownVictim
from mugging.attempts.pair import Choices, Pair
from mugging.rules.odds import Odds, count_odds, work_of
from mugging.rules.ruleset import RuleSet


class PairOdds(TypedDict):
    """The odds under one rule set. They are null if a value is missing, or the victim is already down.

    Attributes:
        knocked_out: An exact fraction such as `2/5`, as if every broken condition were waived.
        death: Likewise, the chance that the victim ends dead or dying.
        barred_by: The codes of the broken conditions.
        guesses: The keys of the guessed values that this rule set reads.
        missing: The same, for the values that are missing.
        too_costly: Only in a roster that is asked for in parts: these odds alone would take too long. They
            are null, and the conditions are not tested.
    """

    knocked_out: str | None
    death: str | None
    barred_by: list[str]
    guesses: list[str]
    missing: list[str]
    too_costly: NotRequired[bool]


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

    def cells(self, thief: KnownThief, victim: KnownVictim) -> list["Cell"]:
        """The pair under each rule set. A victim from a sheet is taken to be unaware, and out of combat."""
        pair = Pair(thief, victim, self.choices)
        return [Cell(id, pair, ruleset) for id, ruleset in self.rulesets.items()]

    def odds(self, thief: KnownThief, victim: KnownVictim) -> dict[str, PairOdds]:
        """The odds by rule set, however long they take."""
        return {cell.id: cell.odds() for cell in self.cells(thief, victim)}


class Cell:
    """One pair under the rule set with this `id`, set up but not yet worked out."""

    def __init__(self, id: str, pair: Pair, ruleset: RuleSet) -> None:
        self.id = id
        self._mugging = pair.under(ruleset)
        used = ruleset.facts_under(self._mugging.zero_hp)
        self._missing = [key for key in pair.missing if key in used]
        self._guesses = [key for key in pair.guessed if key in used]
        if ruleset.values:
            answers = pair.answers(ruleset)
            self._missing += [value.key for value in answers.faults]
            self._guesses += [value.key for value in answers.defaulted if value.about != "blow"]

    @cached_property
    def work(self) -> int:
        """The most that its odds can take."""
        return self._mugging.ruleset.cost.once if self._missing else work_of(self._mugging)

    def odds(self) -> PairOdds:
        """Work them out."""
        return self._entry(None if self._missing else count_odds(self._mugging))

    def too_costly(self) -> PairOdds:
        """What stands in place of odds that would take too long."""
        return {**self._entry(None), "too_costly": True}

    def _entry(self, odds: Odds | None) -> PairOdds:
        chances = odds.chances if odds else None
        return {
            "knocked_out": str(chances["knocked_out"]) if chances else None,
            "death": str(odds.death) if odds and chances else None,
            "barred_by": odds.blocked_by if odds else [],
            "guesses": self._guesses,
            "missing": self._missing,
        }
