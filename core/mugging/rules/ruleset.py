"""The base class of the rule sets. Play and the odds both get every number from it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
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
    """The conditions that a GM can waive, each with a function that says whether it is broken."""

    facts: ClassVar[tuple[str, ...]]
    """The scenario keys that the rules read. Keys used only to look these up in a table are left out."""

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
        self.settle(attempt)
        self.attack_modifier = (
            self.attack_bonus + self.strength_hit + weapon.magic + attempt.situation_modifier
        )

    @cached_property
    def plus(self) -> int:
        """What Strength and magic add to damage."""
        return int(self.attempt.attacker.value("strength_damage") + self.attempt.weapon.value("magic_damage"))

    @classmethod
    def rule_at_zero(cls, choice: ZeroHpChoice | None, game_system: ZeroHp | None) -> ZeroHp:
        """The rule at 0: the GM's choice, else a rule set's `spare`, else the system's, else the default."""
        if choice and choice != "game_system":
            return choice
        if cls.default_zero_hp != "spare":
            return game_system or cls.default_zero_hp
        # The GM chose the game system's rule, so the victim is not spared even if it has none.
        return (game_system or "deaths_door") if choice else "spare"

    @abstractmethod
    def settle(self, attempt: Attempt) -> None:
        """Set `attack_bonus`, `armor_class`, `blow_dice` and `checks`."""

    @abstractmethod
    def targets(self, blow: int, hp: int, hp_left: int) -> Targets:
        """What each of `checks` is rolled against, after a blow took the victim from `hp` to `hp_left`."""

    def workings(self, blow: int, hp: int, hp_left: int) -> Values:
        """The values that this rule set's messages need to explain `targets`."""
        return {}

    def open_workings(self) -> Values:
        """The values that explain the total of the thief's own check. Everyone sees these."""
        return {}

    def real_damage(self, blow: int) -> int:
        """The hit points that a blow takes."""
        return blow

    def tell_blow(self, blow: int) -> list[Step]:
        """Any extra transcript lines about a blow."""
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
        """Whether each condition is met, broken or waived, in the rule set's own order."""
        states: dict[str, ConditionState] = dict.fromkeys([*self.conditions, *UNWAIVABLE], "met")
        states.update(dict.fromkeys(self.waived(), "waived"))
        states.update(dict.fromkeys(self.blocked_by(), "broken"))
        return states

    def is_down(self, hp: int) -> bool:
        """Whether `hp` is too few for the victim to be conscious."""
        return hp <= 0 and (self.at_zero(hp) is not None or self.constitution_target(hp) is None)

    def lowest_hit(self) -> int:
        """The lowest d20 that hits. A natural 1 always misses, and a natural 20 always hits."""
        needed = self.thac0 - self.armor_class - self.attack_modifier
        return min(max(needed, 2), 20)

    def hitting_faces(self) -> int:
        """How many of the d20's faces hit. A helpless victim is hit with no roll, which counts as all."""
        return D20.outcomes if self.attempt.victim.helpless else D20.outcomes + 1 - self.lowest_hit()

    def blow(self, total: int) -> int:
        """The damage for a roll of `total`, with Strength and magic. It is at least 1."""
        return max(total + self.plus, 1)

    def at_zero(self, hp_left: int) -> Literal["dead", "dying", "knocked_out"] | None:
        """The result for a victim left at 0 or fewer (`knocked_out` if spared), or None if play goes on."""
        if self.zero_hp == "spare":
            return "knocked_out"
        if self.zero_hp == "dead" or hp_left <= self.dead_at:
            return "dead"
        return "dying" if self.zero_hp == "deaths_door" else None

    def constitution_target(self, hp_left: int) -> int | None:
        """The Constitution that a victim at 0 or fewer rolls against to stay up. None if none is left."""
        functional = self.attempt.victim.constitution + hp_left
        return functional if functional >= 1 else None
