"""What one thief can expect against one victim."""

from collections.abc import Mapping
from typing import NamedTuple

from typing_extensions import TypedDict

from mugging.adnd import tables
from mugging.api import Scenario
from mugging.roster.entrants import Target, Thief
from mugging.rules.odds import count_odds
from mugging.rules.ruleset import Mugging, RuleSet
from mugging.scenario.model import OF_THE_MOMENT, Attempt, Options

_OF_THE_MOMENT = frozenset(f"victim.{name}" for name in OF_THE_MOMENT)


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
    """What holds for every pair: the rule sets by id, the GM's options, and what is always waived."""

    rulesets: Mapping[str, RuleSet]
    options: Options = Options.model_construct()
    waive: tuple[str, ...] = ()
    situation_modifier: int = 0

    def with_choices_of(self, scenario: Scenario | None) -> "HouseRules":
        """The same, with any options, waivers and modifier that `scenario` gives."""
        if scenario is None:
            return self
        options = {name: getattr(scenario.options, name) for name in scenario.options.model_fields_set}
        return self._replace(
            options=self.options.model_copy(update=options),
            waive=(*self.waive, *scenario.waive),
            situation_modifier=scenario.situation_modifier or self.situation_modifier,
        )

    def prospects(self, thief: Thief, target: Target) -> dict[str, PairOdds]:
        """The odds under each rule set. A victim from a sheet is taken to be unaware, and out of combat."""
        victim = target.victim
        guessed = sorted((thief.unsettled.guessed | target.unsettled.guessed) - _OF_THE_MOMENT)
        is_too_tall = not tables.can_reach_head(thief.attacker.size, victim.size)
        if is_too_tall and "victim.head_reachable" in target.unsettled.guessed:
            victim = victim.model_copy(update={"head_reachable": False})
            guessed.append("victim.head_reachable")
        attempt = Attempt(
            attacker=thief.attacker,
            weapon=thief.weapon,
            victim=victim,
            options=self.options,
            situation_modifier=self.situation_modifier,
        )
        missing = sorted(thief.unsettled.missing | target.unsettled.missing)
        return {
            id: _prospect(self._set_up(ruleset, attempt, thief), guessed, missing)
            for id, ruleset in self.rulesets.items()
        }

    def _set_up(self, ruleset: RuleSet, attempt: Attempt, thief: Thief) -> Mugging:
        mugging = Mugging(ruleset, attempt, self.waive)
        thac0 = None if (armor_class := mugging.armor_class) is None else thief.thac0_against(armor_class)
        return mugging if thac0 is None else Mugging(ruleset, attempt.with_thac0(thac0), self.waive)


def _prospect(mugging: Mugging, guessed: list[str], missing: list[str]) -> PairOdds:
    used = mugging.ruleset.facts_under(mugging.zero_hp)
    lacking = [key for key in missing if key in used]
    odds = None if lacking else count_odds(mugging)
    chances = odds.chances if odds else None
    return {
        "knocked_out": str(chances["knocked_out"]) if chances else None,
        "death": str(odds.death) if odds and chances else None,
        "barred_by": odds.blocked_by if odds else [],
        "guesses": [key for key in guessed if key in used],
        "missing": lacking,
    }
