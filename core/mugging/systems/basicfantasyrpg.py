"""The Basic Fantasy Role-Playing Game (`basicfantasyrpg`)."""

import re
from enum import StrEnum

from mugging.sheets import editions, levels, offers
from mugging.sheets.editions import from_ascending
from mugging.sheets.facts import Facts
from mugging.sheets.health import Health
from mugging.sheets.inventory_layout import InventoryLayout
from mugging.sheets.names import plain
from mugging.sheets.sheet import Item, Sheet, by_score, first, minus
from mugging.sheets.system import System


class _Actor(StrEnum):
    HP = "system.hitPoints.value"
    HP_MAX = "system.hitPoints.max"
    DICE = "system.hitDice.number"
    DIE = "system.hitDice.size"
    DICE_MODIFIER = "system.hitDice.mod"
    ATTACK_BONUS = "system.attackBonus.value"
    AC = "system.armorClass.value"
    STR = "system.abilities.str.value"
    STR_BONUS = "system.abilities.str.bonus"
    DEX = "system.abilities.dex.value"
    CON = "system.abilities.con.value"
    PARALYSIS = "system.saves.paralysis.value"
    CLASS = "system.class.value"
    LEVEL = "system.level.value"
    RACE = "system.race.value"
    LORE = "system.biography"


class _Item(StrEnum):
    DAMAGE = "system.damage.value"
    HIT_BONUS = "system.bonusAb.value"
    RANGE = "system.range.value"
    SKILL_DIE = "system.formula.value"
    SKILL_TARGET = "system.targetNumber.value"


_BOTH_ACS = re.compile(r"^\W*armor class: ?\d+ ?\((\d\d)\)|natural armor class of (\d\d)\b")

_monster_attack = editions.banded(
    {**{dice: dice for dice in range(9)}, 10: 9, 12: 10, 14: 11, 16: 12, 20: 13, 24: 14, 28: 15, 32: 16}
)


def _bonus(score: int) -> int:
    """An ability score's bonus. The system gives none above 18."""
    return editions.basic_modifier(score) if score <= 18 else 0


class _Inventory(InventoryLayout):
    coin_path = "system.money.{}.value"
    treasure_paths = ("system.treasureType.value",)
    quantity_paths = ("system.quantity.value",)
    price_paths = ("system.price.value",)  # Every weapon has a weight, even a bite.


class BasicFantasy(System):
    """The adapter. Sheets have a typed-in AC, and do not say what is equipped or blunt."""

    inventory_layout = _Inventory()
    actor_paths = tuple(_Actor)
    item_paths = tuple(_Item)
    skill_paths = (_Item.SKILL_DIE, _Item.SKILL_TARGET)
    rolled_in_memory = (_Actor.HP, _Actor.HP_MAX)
    signature = (_Actor.HP, _Actor.AC)
    lore_paths = (_Actor.LORE,)
    race_paths = (_Actor.RACE,)
    round_seconds = 10
    unarmored_ac = 9  # The game's ascending 11.

    def health(self, sheet: Sheet) -> Health:
        """Read the hit points. An actor dies at 0, though the sheet can hold less."""
        return Health.at(sheet, _Actor.HP, _Actor.HP_MAX, zero_hp="dead")

    def attacker(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the thief's facts. A monster's attack bonus comes from its hit dice, not the stored value."""
        if sheet.is_character:
            levels.offer_thief_level(facts, levels.from_text(sheet.raw(_Actor.CLASS), self._level(sheet)))
            facts.require("strength", sheet.raw(_Actor.STR))
            facts.require("thac0", from_ascending(sheet.number(_Actor.ATTACK_BONUS)))
        else:
            levels.guess_thief_level(facts, sheet, self._level(sheet))
            offers.no_strength(facts)
            dice = sheet.number(_Actor.DICE)
            by_dice = None if dice is None else _monster_attack(dice)
            facts.derive("thac0", from_ascending(first(by_dice, self.derived(sheet, _Actor.ATTACK_BONUS))))
        bonus = self.derived(sheet, _Actor.STR_BONUS)
        offers.strength(facts, bonus, bonus, editions.strength_table(_bonus, _bonus))

    def weapon(self, sheet: Sheet, item: Item, facts: Facts) -> None:
        """Offer the weapon's facts. A range such as `50/100/150` means a missile weapon."""
        offers.kind(facts, item, melee=not re.match(r"\d+ ?/", plain(item.text(_Item.RANGE))))
        offers.magic_in_formula(facts, item, item.raw(_Item.DAMAGE), item.number(_Item.HIT_BONUS))

    def victim(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the victim's facts. One save covers both paralysis and petrification."""
        facts.require("level", self._level(sheet))
        for name in offers.SAVES:
            facts.require(name, sheet.number(_Actor.PARALYSIS) or None)
        if sheet.is_character:
            facts.require("constitution", sheet.raw(_Actor.CON))
        facts.assume("constitution", 10, note="no_score")
        dex = minus(0, by_score(_bonus, sheet.number(_Actor.DEX)))
        offers.typed_ac(facts, sheet, from_ascending(sheet.number(_Actor.AC) or None), dex)

    def hit_dice(self, sheet: Sheet) -> object:
        """A monster's hit dice, which are stored as a number, a die and a modifier."""
        die = sheet.text(_Actor.DIE) or ""
        return levels.hit_dice_from(sheet.raw(_Actor.DICE), die, sheet.bonus(_Actor.DICE_MODIFIER))

    def _level(self, sheet: Sheet) -> object:
        return sheet.raw(_Actor.LEVEL) if sheet.is_character else self.monster_level(sheet)

    def natural_ac_in(self, lore: str) -> int | None:
        """Read the natural AC that a stat block prints in brackets: `Armor Class: 15 (12)`."""
        match = _BOTH_ACS.search(lore)
        return from_ascending(int(match[1] or match[2])) if match else None
