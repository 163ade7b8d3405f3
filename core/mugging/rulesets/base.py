"""What all rule sets share. Play and the odds both get every number from here."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar, Literal

from mugging import tables
from mugging.dice import D20, Dice
from mugging.rulesets.check import Check

if TYPE_CHECKING:
    from collections.abc import Callable

    from mugging.outcome import Step, Values, ZeroHp, ZeroHpChoice
    from mugging.scenario import Scenario, Victim

Targets = tuple[int | None, ...]
"""The number that each check is rolled against. None fells the victim with no roll."""

ConditionState = Literal["met", "broken", "waived"]

UNWAIVABLE = ("thief_down", "already_down")
"""The conditions of every rule set that not even the GM can waive."""

CONSTITUTION = Check("constitution", D20, "victim", "at_most")

COMMON_FACTS = (
    "attacker.thac0",
    "attacker.strength_hit",
    "attacker.down",
    "weapon.kind",
    "weapon.magic",
    "victim.hp",
    "victim.size",
    "victim.natural_ac",
    "victim.protection",
    "victim.aware",
    "victim.helmet",
    "victim.unconscious",
    "victim.helpless",
    "victim.immune",
    "situation_modifier",
)
DAMAGE_FACTS = ("attacker.strength_damage", "weapon.damage", "weapon.magic_damage")
BODY_ARMOR_FACTS = ("victim.armor_ac", "victim.dex_adjustment")


def ac_from_behind(victim: Victim) -> int:
    """Armour class with no shield and no Dexterity bonus. A Dexterity penalty still counts."""
    body = victim.armor_ac if victim.armor_ac < victim.natural_ac else victim.natural_ac
    return body - victim.protection + (victim.dex_adjustment if victim.dex_adjustment > 0 else 0)


def ac_of_bare_head(victim: Victim) -> int:
    """Armour class with no armour, shield or Dexterity."""
    return victim.natural_ac - victim.protection


class RuleSet(ABC):
    """One rule set applied to one scenario.

    Every mugging runs the same way: a d20 to hit, the blow, the checks in order, and the rounds.
    The victim is knocked out if every check fells them. A subclass says what each of those is.
    """

    conditions: ClassVar[dict[str, Callable[[Scenario], bool]]]
    """The conditions that a GM can waive, each with the test for its being broken."""

    facts: ClassVar[tuple[str, ...]]
    """The scenario's keys that the rules use, without those that only lead to them through a table."""

    duration: ClassVar[Dice]
    """The rounds that a knockout lasts."""

    default_zero_hp: ClassVar[ZeroHp] = "deaths_door"

    attack_bonus: int
    armor_class: int
    blow_dice: Dice | None
    """None if a hit does no harm."""

    checks: tuple[Check, ...]

    def __init__(self, scenario: Scenario) -> None:
        attacker, weapon, options = scenario.attacker, scenario.weapon, scenario.options
        hit, damage = tables.STRENGTH[attacker.strength]
        self.scenario = scenario
        self.zero_hp = self.rule_at_zero(options.zero_hp, scenario.victim.zero_hp)
        self.dead_at = scenario.victim.dead_at if options.dead_at is None else options.dead_at
        self.thac0 = tables.thief_thac0(attacker.thief_level) if attacker.thac0 is None else attacker.thac0
        self.strength_hit = hit if attacker.strength_hit is None else attacker.strength_hit
        self.plus = (damage if attacker.strength_damage is None else attacker.strength_damage) + (
            weapon.magic if weapon.magic_damage is None else weapon.magic_damage
        )
        self.settle(scenario)
        self.attack_modifier = (
            self.attack_bonus + self.strength_hit + weapon.magic + scenario.situation_modifier
        )

    @classmethod
    def rule_at_zero(cls, choice: ZeroHpChoice | None, game_system: ZeroHp | None) -> ZeroHp:
        """The GM's choice, then a rule set that never kills, then the game system, then the default."""
        if choice and choice != "game_system":
            return choice
        if cls.default_zero_hp != "spare":
            return game_system or cls.default_zero_hp
        # A GM who asks for the game system's rule wants the risk, even in a system that has none.
        return (game_system or "deaths_door") if choice else "spare"

    @abstractmethod
    def settle(self, scenario: Scenario) -> None:
        """Set `attack_bonus`, `armor_class`, `blow_dice` and `checks`."""

    @abstractmethod
    def targets(self, blow: int, hp: int, hp_left: int) -> Targets:
        """What each of `checks` is rolled against, after a blow took the victim from `hp` to `hp_left`."""

    def workings(self, blow: int, hp: int, hp_left: int) -> Values:
        """The values with which this rule set's messages show how `targets` came about."""
        return {}

    def open_workings(self) -> Values:
        """The values that show how the thief's own check adds up. Everyone sees these."""
        return {}

    def real_damage(self, blow: int) -> int:
        """The hit points that a blow takes."""
        return blow

    def tell_blow(self, blow: int) -> list[Step]:
        """Anything more that the transcript should say about a blow."""
        return []

    def blocked_by(self) -> list[str]:
        """The codes of the conditions that are broken and not waived, sorted."""
        scenario, waive = self.scenario, self.scenario.waive
        codes = ["already_down"] if scenario.victim.unconscious or self.is_down(scenario.victim.hp) else []
        if scenario.attacker.down:
            codes.append("thief_down")
        for code, broken in self.conditions.items():
            if code not in waive and broken(scenario):
                codes.append(code)
        codes.sort()
        return codes

    def waived(self) -> list[str]:
        """The codes of the conditions that are broken but waived, sorted."""
        scenario, conditions = self.scenario, self.conditions
        return [code for code in scenario.waive if code in conditions and conditions[code](scenario)]

    def condition_states(self) -> dict[str, ConditionState]:
        """How each condition stands, in the rule set's own order."""
        states: dict[str, ConditionState] = dict.fromkeys([*self.conditions, *UNWAIVABLE], "met")
        states.update(dict.fromkeys(self.waived(), "waived"))
        states.update(dict.fromkeys(self.blocked_by(), "broken"))
        return states

    def is_down(self, hp: int) -> bool:
        """Whether nobody can be conscious with `hp` hit points."""
        return hp <= 0 and (self.at_zero(hp) is not None or self.constitution_target(hp) is None)

    def lowest_hit(self) -> int:
        """The lowest d20 that hits. A natural 1 always misses, and a natural 20 always hits."""
        needed = self.thac0 - self.armor_class - self.attack_modifier
        return 2 if needed < 2 else 20 if needed > 20 else needed

    def hitting_faces(self) -> int:
        """How many of the d20's faces hit. A helpless victim is hit with no roll, which counts as all."""
        return D20.outcomes if self.scenario.victim.helpless else D20.outcomes + 1 - self.lowest_hit()

    def blow(self, total: int) -> int:
        """The blow that damage dice totalling `total` deal: at least 1, so a weak thief never heals."""
        blow = total + self.plus
        return blow if blow > 0 else 1

    def at_zero(self, hp_left: int) -> Literal["dead", "dying", "knocked_out"] | None:
        """What becomes of a victim left at 0 or fewer, or None if play goes on. One knocked out is spared."""
        if self.zero_hp == "spare":
            return "knocked_out"
        if self.zero_hp == "dead" or hp_left <= self.dead_at:
            return "dead"
        return "dying" if self.zero_hp == "deaths_door" else None

    def constitution_target(self, hp_left: int) -> int | None:
        """What a victim who is hurt to 0 or fewer, but not knocked out, rolls against to stay up."""
        functional = self.scenario.victim.constitution + hp_left
        return functional if functional >= 1 else None
