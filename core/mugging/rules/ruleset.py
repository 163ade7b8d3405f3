"""A rule set as it is after loading, and one set up for an attempt."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import compress
from typing import Literal, NamedTuple

from mugging.formulas.formula import Formula
from mugging.formulas.program import FunctionKey, Precomputed
from mugging.rules.conditions import UNWAIVABLE
from mugging.rules.scene import HP_BEFORE, Scene, unhurt
from mugging.rules.steps.attack import Attack
from mugging.rules.steps.base import Fork, Place, Roll
from mugging.rules.steps.damage import Damage
from mugging.rules.steps.knockout import Knockout
from mugging.rules.work import Cost
from mugging.scenario.fields import ZeroHp, ZeroHpChoice
from mugging.scenario.model import Attempt
from mugging.scenario.own_values import OwnValue

ConditionState = Literal["met", "broken", "waived"]


class Halves(NamedTuple):
    """Steps that read only the blow, from `damage` on, and then a `second` half that reads only `hp_left`.

    Attributes:
        work: That of the second half's formulas.
    """

    damage: Damage
    second: tuple[Fork, ...]
    work: int


class HpSteps(NamedTuple):
    """The part of a rule set that depends on hit points: its `first` step, and the other `facts` it reads.

    Attributes:
        is_rarely_shared: Whether it reads other facts of the victim, so that few victims have the same odds.
    """

    first: Place
    facts: tuple[str, ...]
    halves: Halves | None
    is_rarely_shared: bool


class RuleSet(NamedTuple):
    """What a rule file says, ready to play.

    Attributes:
        at_zero: Its own rule at 0 hit points.
        facts: The scenario keys that it reads. Keys used only to look these up in a table are left out.
        values: The values that it declares for itself.
        conditions: The conditions that a GM can waive, by code, each with the formula that breaks it.
        broken: The key of the precomputed function that says whether each of those is broken.
        conditions_read_hp: Whether any condition depends on the hit points.
        hp_steps: The steps that depend on the hit points, or None if there are none.
        wording: Its own words for its conditions, under the keys that the catalogue would have.
        first: Its first step, which leads to the others.
        rolls: The rolls that can decide the result.
        heals_every: The rounds in which a point of temporary damage heals, or None if victims keep none.
    """

    name: str
    description: str
    at_zero: ZeroHp
    facts: frozenset[str]
    values: tuple[OwnValue, ...]
    conditions: Mapping[str, Formula]
    broken: FunctionKey
    conditions_read_hp: bool
    hp_steps: HpSteps | None
    wording: Mapping[str, str]
    first: Place
    rolls: tuple[Roll, ...]
    knockout: Knockout
    heals_every: int | None
    precompute: Callable[[Attempt], Precomputed]
    cost: Cost

    @property
    def asked(self) -> list[OwnValue]:
        """Those of its own values that a formula reads. The others need no answer."""
        return [value for value in self.values if value.fact in self.facts]

    def with_id(self, id: str) -> "RuleSet":
        """The same, with own values that are told apart from those of any other `id`."""
        values = tuple(value._replace(ruleset=id) for value in self.values)
        return self._replace(values=values) if values else self

    def facts_under(self, zero_hp: ZeroHp) -> frozenset[str]:
        """The scenario keys that it reads, with those that this rule at 0 hit points adds."""
        return self.facts | {"victim.constitution"} if zero_hp == "con_check" else self.facts

    def rule_at_zero(self, choice: ZeroHpChoice | None, game_system: ZeroHp | None) -> ZeroHp:
        """The rule at 0 hit points that applies.

        The first of these wins: the GM's `choice`, the rule set's own rule if that spares the victim, the
        `game_system`'s rule, and the rule set's own.
        """
        if choice and choice != "game_system":
            return choice
        if self.at_zero != "spare":
            return game_system or self.at_zero
        # The GM chose the game system's rule, so the victim is not spared even if it has none.
        return (game_system or "deaths_door") if choice else "spare"


class Mugging(Scene):
    """One rule set, set up for one attempt with the conditions in `waive` waived.

    The attempt's `values` must hold a clean answer for each that the rule set asks for.

    Attributes:
        unhurt: The victim's `Wound` before the blow. With hit dice, it has their lowest hit points.
    """

    def __init__(self, ruleset: RuleSet, attempt: Attempt, waive: tuple[str, ...]) -> None:
        zero_hp = ruleset.rule_at_zero(attempt.options.zero_hp, attempt.victim.zero_hp)
        super().__init__(attempt, ruleset.precompute(attempt), zero_hp)
        self.ruleset = ruleset
        self.waive = waive
        self.unhurt = unhurt(attempt.victim.possible_hp[0])

    @property
    def armor_class(self) -> int | None:
        """The armour class that is attacked, or None if the rule set has no attack."""
        first = self.ruleset.first
        return first.armor_class(self, self.unhurt) if isinstance(first, Attack) else None

    def _broken(self) -> set[str]:
        """The codes of the broken conditions. With hit dice, any roll that breaks one counts."""
        if self.ruleset.conditions_read_hp:
            return self._broken_at_any_hp
        return set(compress(self.ruleset.conditions, self.precomputed[self.ruleset.broken](*self.unhurt)))

    @cached_property
    def _broken_at_any_hp(self) -> set[str]:
        codes, are_broken = self.ruleset.conditions, self.precomputed[self.ruleset.broken]
        possible = self.attempt.victim.possible_hp
        return {code for hp in possible for code in compress(codes, are_broken(*unhurt(hp)))}

    @property
    def is_victim_down(self) -> bool:
        """Whether the victim has too few hit points to be conscious."""
        return self.is_down(self.unhurt[HP_BEFORE])

    def with_hp(self, hp: int) -> "Mugging":
        """The same, once the victim's hit dice have been rolled."""
        victim = self.attempt.victim.model_copy(update={"hp": hp})
        return Mugging(self.ruleset, self.attempt.model_copy(update={"victim": victim}), self.waive)

    def blocked_by(self) -> list[str]:
        """The codes of the conditions that are broken and not waived, sorted."""
        codes = self._broken().difference(self.waive)
        if self.attempt.victim.unconscious or self.is_victim_down:
            codes.add("already_down")
        if self.attempt.attacker.down:
            codes.add("thief_down")
        return sorted(codes)

    def waived(self) -> list[str]:
        """The codes of the conditions that are broken but waived, sorted."""
        return sorted(self._broken().intersection(self.waive))

    def condition_states(self) -> dict[str, ConditionState]:
        """Whether each condition is met, broken or waived, in the rule set's own order."""
        states: dict[str, ConditionState] = dict.fromkeys([*self.ruleset.conditions, *UNWAIVABLE], "met")
        states.update(dict.fromkeys(self.waived(), "waived"))
        states.update(dict.fromkeys(self.blocked_by(), "broken"))
        return states
