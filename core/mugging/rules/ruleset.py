"""What all rule sets share. Play and the odds both get every number from here."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, Literal

from mugging.adnd.dice import D20, Dice
from mugging.rules.check import Check
from mugging.rules.outcome import Step, Values
from mugging.scenario.fields import ZeroHp, ZeroHpChoice
from mugging.scenario.model import Attempt, Victim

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
    return min(victim.armor_ac, victim.natural_ac) - victim.protection + max(victim.dex_adjustment, 0)


def ac_of_bare_head(victim: Victim) -> int:
    """Armour class with no armour, shield or Dexterity."""
    return victim.natural_ac - victim.protection


class RuleSet(ABC):
    """One rule set applied to one scenario.

    Every mugging runs the same way: a d20 to hit, the blow, the checks in order, and the rounds.
    The victim is knocked out if every check fells them. A subclass says what each of those is.
    """

    conditions: ClassVar[dict[str, Callable[[Attempt], bool]]]
    """The conditions that a GM can waive, each with the test for its being broken."""

    facts: ClassVar[tuple[str, ...]]
    """The attempt's keys that the rules use, without those that only lead to them through a table."""

    duration: ClassVar[Dice]
    """The rounds that a knockout lasts."""

    default_zero_hp: ClassVar[ZeroHp] = "deaths_door"

    attack_bonus: int
    armor_class: int
    blow_dice: Dice | None
    """None if a hit does no harm."""

    checks: tuple[Check, ...]

    def __init__(self, attempt: Attempt) -> None:
        attacker, weapon, options = attempt.attacker, attempt.weapon, attempt.options
        self.attempt = attempt
        self.zero_hp = self.rule_at_zero(options.zero_hp, attempt.victim.zero_hp)
        self.dead_at = attempt.victim.dead_at if options.dead_at is None else options.dead_at
        self.thac0: int = attacker.value("thac0")
        self.strength_hit: int = attacker.value("strength_hit")
        self.plus: int = attacker.value("strength_damage") + weapon.value("magic_damage")
        self.settle(attempt)
        self.attack_modifier = (
            self.attack_bonus + self.strength_hit + weapon.magic + attempt.situation_modifier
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
    def settle(self, attempt: Attempt) -> None:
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
        attempt, waive = self.attempt, self.attempt.waive
        codes = ["already_down"] if attempt.victim.unconscious or self.is_down(attempt.victim.hp) else []
        if attempt.attacker.down:
            codes.append("thief_down")
        codes += [code for code, broken in self.conditions.items() if code not in waive and broken(attempt)]
        return sorted(codes)

    def waived(self) -> list[str]:
        """The codes of the conditions that are broken but waived, sorted."""
        attempt, conditions = self.attempt, self.conditions
        return [code for code in attempt.waive if code in conditions and conditions[code](attempt)]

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
        return min(max(needed, 2), 20)

    def hitting_faces(self) -> int:
        """How many of the d20's faces hit. A helpless victim is hit with no roll, which counts as all."""
        return D20.outcomes if self.attempt.victim.helpless else D20.outcomes + 1 - self.lowest_hit()

    def blow(self, total: int) -> int:
        """The blow that damage dice totalling `total` deal: at least 1, so a weak thief never heals."""
        return max(total + self.plus, 1)

    def at_zero(self, hp_left: int) -> Literal["dead", "dying", "knocked_out"] | None:
        """What becomes of a victim left at 0 or fewer, or None if play goes on. One knocked out is spared."""
        if self.zero_hp == "spare":
            return "knocked_out"
        if self.zero_hp == "dead" or hp_left <= self.dead_at:
            return "dead"
        return "dying" if self.zero_hp == "deaths_door" else None

    def constitution_target(self, hp_left: int) -> int | None:
        """What a victim who is hurt to 0 or fewer, but not knocked out, rolls against to stay up."""
        functional = self.attempt.victim.constitution + hp_left
        return functional if functional >= 1 else None
