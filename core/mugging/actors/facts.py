"""One actor's facts as a thief and as a victim, apart from any mugging."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from mugging.actors.hit_points import HitPoints
from mugging.actors.summary import Trust
from mugging.rules.ruleset import RuleSet
from mugging.scenario.fields import ZeroHpChoice
from mugging.scenario.own_values import OwnValue, answers_in
from mugging.sheets import containers, own_values
from mugging.sheets.facts import SYSTEM_RULE, Fact, Facts, Value
from mugging.sheets.health import Health
from mugging.sheets.reading import is_thief_down, read_attacker, read_victim, read_weapon
from mugging.sheets.sheet import Correction, Item, Sheet
from mugging.sheets.system import System

_FITTEST_FIRST = ("sap", "blunt", "hilt", "other", None)


def trust(facts: Facts, name: str) -> Trust:
    """Whether a fact was read, assumed or missing. One that is derived from a guess counts as assumed."""
    fact = facts.fact(name)
    if fact.value is None:
        return "missing"
    guessed = fact.source == "derived" and any(trust(facts, base) != "read" for base in fact.bases)
    return "assumed" if guessed or fact.source == "assumed" else "read"


def hit_points_on(health: Health, typed: int | None = None) -> HitPoints:
    """The hit points that a sheet holds, with any that the GM has `typed` in their place."""
    return HitPoints(health.current, typed, health.temp, health.max, health.floor, health.temp_effects)


class CarriedWeapon(NamedTuple):
    """A weapon that an actor carries."""

    item: Item
    facts: Facts


class ActorFacts:
    """Reads each part of a sheet when it is first asked for."""

    def __init__(
        self, game: System, sheet: Sheet, corrections: Mapping[str, Mapping[str, object]] | None = None
    ) -> None:
        """`corrections` are the GM's for one mugging only, by section and then by name."""
        self.game, self.sheet = game, sheet
        self._corrections = corrections or {}
        self._answer_for_now = answers_in(self._corrections.get("values", {}))
        self.health = game.health(sheet)

    @cached_property
    def attacker(self) -> Facts:
        """Their facts as a thief."""
        facts = read_attacker(self.game, self.sheet, self._corrections.get("attacker"))
        facts.read("down", self._is_down_by_default)
        return facts

    def is_down(self, ruleset: RuleSet, zero_hp: ZeroHpChoice | None) -> bool:
        """Whether they cannot act as a thief, under `ruleset` and the GM's rule at 0 hit points."""
        if not self._is_down_by_default:
            return False
        own_rule = ruleset.rule_at_zero(None, self.health.zero_hp)
        return is_thief_down(self.game, self.sheet, con_check="con_check" in (zero_hp, own_rule))

    @cached_property
    def _is_down_by_default(self) -> bool:
        return is_thief_down(self.game, self.sheet)

    @cached_property
    def weapons(self) -> list[CarriedWeapon]:
        """In the sheet's order."""
        return [CarriedWeapon(item, self.weapon_facts(item)) for item in self.sheet.items_of("weapon")]

    def weapon_facts(self, weapon: Item | str) -> Facts:
        """The facts of one of their items as a weapon, or of an improvised weapon with this name."""
        return read_weapon(self.game, self.sheet, weapon, self._corrections.get("weapon"))

    def weapon(self, id: str | None = None) -> CarriedWeapon | None:
        """The weapon with this `id`, or else the fittest of those that are not kept elsewhere.

        That is a sap, then a blunt weapon, then one with a hilt. Any real weapon comes before a fist.
        """

        def rank(weapon: CarriedWeapon) -> tuple[bool, bool, bool, bool, int]:
            place = _FITTEST_FIRST.index(weapon.facts["kind"])
            return (
                weapon.item.id != id,
                not self.game.is_real_weapon(weapon.item),
                place >= _FITTEST_FIRST.index("other"),
                weapon.facts["damage"] is None,
                place,
            )

        usable = (
            each for each in self.weapons if each.item.id == id or each.item.id not in self.absent_items
        )
        return min(usable, key=rank, default=None)

    @cached_property
    def absent_items(self) -> set[str]:
        """The ids of the items that are kept elsewhere, or are parts of something that is used up."""
        system, items = self.game.inventory_layout, {item.id: item for item in self.sheet.items}
        container_of = containers.container_of(system, items)
        return containers.kept_elsewhere(system, items, container_of) | {
            inner
            for inner, outer in container_of.items()
            if system.is_part_of(items[inner], items[outer]) and not system.count(items[outer])
        }

    def thac0_against(self, armor_class: int) -> int | None:
        """The THAC0 from the game system's attack matrix, if it has one and the GM has not corrected it."""
        if self.attacker.fact("thac0").is_corrected:
            return None
        return self.game.thac0_against(self.sheet, self.attacker, armor_class)

    @cached_property
    def victim(self) -> Facts:
        """Their facts as a victim. The sheet says nothing of the scene, so the caller may offer those."""
        return read_victim(self.game, self.sheet, self._corrections.get("victim"))

    def own_fact(self, value: OwnValue) -> Fact:
        """One of a rule file's own values, as it is for them."""
        return own_values.checked(value, self._typed_fact(value))

    def answer_for(self, value: OwnValue) -> Value | None:
        """The GM's answer, if any, for one of a rule file's own values. It may not fit."""
        fact = self._typed_fact(value)
        return fact.value if fact.is_corrected else None

    def _typed_fact(self, value: OwnValue) -> Fact:
        return own_values.typed_fact(value, self._remembered.get(value.key, ()), self._answer_for_now(value))

    @cached_property
    def _remembered(self) -> dict[str, list[Correction]]:
        by_name: dict[str, list[Correction]] = {}
        for each in self.sheet.remembered_on_token + self.sheet.remembered:
            by_name.setdefault(each.name, []).append(each)
        return by_name

    @property
    def hit_dice(self) -> str | None:
        """What stands in for their hit points, if those are still to be rolled."""
        hp = self.victim["hp"]
        return hp if isinstance(hp, str) else None

    @cached_property
    def hit_points(self) -> HitPoints:
        """Their hit points as a victim. Temporary ones are not added to hit dice."""
        typed = None if self.victim.fact("hp").source == "read" else self.victim.number("hp")
        points = hit_points_on(self.health, typed)
        return replace(points, temp=0, temp_effects={}) if self.hit_dice else points

    @property
    def rule_at_zero(self) -> dict[str, Value | None]:
        """The victim's keys that hold the game system's rule at 0 hit points."""
        return {key: value for key in SYSTEM_RULE if (value := getattr(self.health, key)) is not None}
