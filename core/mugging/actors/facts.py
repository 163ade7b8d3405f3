"""One actor's facts as a thief and as a victim, apart from any mugging."""

from functools import cached_property
from typing import Literal, NamedTuple

from mugging.actors.hit_points import HitPoints
from mugging.scenario.model import OF_THE_MOMENT, Victim
from mugging.sheets import containers
from mugging.sheets.facts import SYSTEM_RULE, Facts, Value
from mugging.sheets.reading import is_thief_down, read_attacker, read_victim, read_weapon
from mugging.sheets.sheet import Item, Sheet
from mugging.sheets.system import System

Trust = Literal["read", "assumed", "missing"]

_FITTEST_FIRST = ("sap", "blunt", "hilt", "other", None)


def trust(facts: Facts, name: str) -> Trust:
    """Whether a fact was read, assumed or missing. One that is derived from a guess counts as assumed."""
    fact = facts.fact(name)
    if fact.value is None:
        return "missing"
    guessed = fact.source == "derived" and any(trust(facts, base) != "read" for base in fact.bases)
    return "assumed" if guessed or fact.source == "assumed" else "read"


class CarriedWeapon(NamedTuple):
    """A weapon that an actor carries."""

    item: Item
    facts: Facts


class ActorFacts:
    """Reads each part of a sheet when it is first asked for."""

    def __init__(self, game: System, sheet: Sheet) -> None:
        self.game, self.sheet = game, sheet
        self.health = game.health(sheet)

    @cached_property
    def attacker(self) -> Facts:
        """Their facts as a thief."""
        facts = read_attacker(self.game, self.sheet)
        facts.read("down", is_thief_down(self.game, self.sheet))
        return facts

    @cached_property
    def weapons(self) -> list[CarriedWeapon]:
        """In the sheet's order."""
        return [
            CarriedWeapon(item, read_weapon(self.game, self.sheet, item))
            for item in self.sheet.items_of("weapon")
        ]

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

        usable = (each for each in self.weapons if each.item.id == id or each.item.id not in self._absent)
        return min(usable, key=rank, default=None)

    @cached_property
    def _absent(self) -> set[str]:
        """The ids of the items that are kept elsewhere, or are parts of something that is used up."""
        system, items = self.game.inventory_layout, {item.id: item for item in self.sheet.items}
        container_of = containers.container_of(system, items)
        return containers.kept_elsewhere(system, items, container_of) | {
            inner
            for inner, outer in container_of.items()
            if system.is_part_of(items[inner], items[outer]) and not system.count(items[outer])
        }

    def thac0_against(self, armor_class: int) -> int | None:
        """The THAC0 from the game system's attack matrix, if it has one and the GM has not given another."""
        if self.attacker.fact("thac0").source == "remembered":
            return None
        return self.game.thac0_against(self.sheet, self.attacker, armor_class)

    @cached_property
    def victim(self) -> Facts:
        """Their facts as a victim. Those that belong to a scene are assumed."""
        facts = read_victim(self.game, self.sheet)
        for name in OF_THE_MOMENT:
            facts.assume(name, Victim.model_fields[name].default)
        return facts

    @cached_property
    def hit_points(self) -> HitPoints:
        """What the sheet holds."""
        return HitPoints(self.victim.number("hp"), temp=max(self.health.temp, 0), most=self.health.max)

    @property
    def rule_at_zero(self) -> dict[str, Value | None]:
        """The victim's keys that hold the game system's rule at 0 hit points."""
        return {key: value for key in SYSTEM_RULE if (value := getattr(self.health, key)) is not None}
