"""Old-School Essentials (`ose`), with its classes as text or as items."""

from collections.abc import Collection
from enum import StrEnum
from typing import ClassVar

from mugging.sheets import editions, levels, offers
from mugging.sheets.editions import Progression, every
from mugging.sheets.facts import Facts
from mugging.sheets.guesses import clues
from mugging.sheets.health import Health
from mugging.sheets.inventory_layout import METALS, Coin, InventoryLayout, amount, coin_named
from mugging.sheets.languages.meanings import of_whole
from mugging.sheets.names import plain
from mugging.sheets.sheet import Document, Item, Sheet, by_score, first, minus
from mugging.sheets.system import System


class _Actor(StrEnum):
    HP = "system.hp.value"
    HP_MAX = "system.hp.max"
    HIT_DICE = "system.hp.hd"
    THAC0 = "system.thac0.value"
    ATTACK_BONUS = "system.thac0.bba"
    MELEE_BONUS = "system.thac0.mod.melee"
    AC = "system.ac.value"
    AAC = "system.aac.value"
    AC_MOD = "system.ac.mod"
    AAC_MOD = "system.aac.mod"
    STR = "system.scores.str.value"
    STR_MOD = "system.scores.str.mod"
    DEX = "system.scores.dex.value"
    DEX_MOD = "system.scores.dex.mod"
    CON = "system.scores.con.value"
    PARALYSIS = "system.saves.paralysis.value"
    CLASS = "system.details.class"
    LEVEL = "system.details.level"
    NO_BONUS_DAMAGE = "system.config.ignoreBonusDamage"
    LORE = "system.details.biography"


class _Item(StrEnum):
    EQUIPPED = "system.equipped"
    KEY = "system.key"
    LEVEL = "system.level"
    DAMAGE = "system.damage"
    BONUS = "system.bonus"
    MELEE = "system.melee"
    MISSILE = "system.missile"
    TAGS = "system.tags"
    ARMOR_TYPE = "system.type"
    AC = "system.ac.value"
    AAC = "system.aac.value"
    SKILL_DIE = "system.roll"
    SKILL_TARGET = "system.rollTarget"
    SKILL_RULE = "system.rollType"


def _class(span: int, *saves: int) -> Progression:
    return Progression(every(span, 19, 17, 14, 12, 10), every(span, *saves), every(span, *saves))


_CLASSES = {
    "cleric": _class(4, 14, 12, 9, 7),
    "dwarf": _class(3, 10, 8, 6, 4),
    "elf": _class(3, 13, 11, 9, 8),
    "fighter": _class(3, 14, 12, 10, 8, 6),
    "halfling": _class(3, 10, 8, 6),
    "magicuser": _class(5, 13, 11, 8),
    "thief": _class(4, 13, 11, 9, 7),
}
_strength = editions.strength_table(editions.basic_modifier, editions.basic_modifier)


_COIN_VALUES: dict[Coin, float] = {"pp": 10, "gp": 1, "ep": 0.5, "sp": 0.1, "cp": 0.01}
_IS_TREASURE, _COST, _WEIGHT = "system.treasure", "system.cost", "system.weight"


class _Inventory(InventoryLayout):
    """Coins are items, which the system knows by their names."""

    gear_types = (*InventoryLayout.gear_types, "container")
    treasure_paths = ("system.details.treasure.type", "system.details.treasure.table")
    quantity_paths = ("system.quantity.value",)
    price_paths, weight_paths = (_COST,), (_WEIGHT,)
    stowed: ClassVar = {_Item.EQUIPPED: False}
    container_path, contents_path = "system.containerId", "system.itemIds"
    other_paths = (_IS_TREASURE,)

    def zero_means_one(self, item: Item) -> bool:
        return item.type in ("container", "armor")

    def coin_of(self, item: Item) -> Coin | None:
        coin, cost = coin_named(item.name) if item.flag(_IS_TREASURE) else None, amount(item.raw(_COST))
        # A bar of gold may be called `Gold` too. Tables differ on a coin's worth, but not by much.
        return coin if coin and (not cost or 1 / 2 <= float(cost) / _COIN_VALUES[coin] <= 2) else None

    def keeps_coins_as_items(
        self, owner: Document, items: Collection[Item], item_types: Collection[str]
    ) -> bool:
        return owner.is_character

    def new_coins(self, coin: Coin) -> dict[str, object]:
        name = f"[{_COIN_VALUES[coin]:05.2f}] {METALS[coin].title()} ({coin})"
        return {"name": name, "type": "item", _IS_TREASURE: True, _COST: _COIN_VALUES[coin], _WEIGHT: 1}


class Ose(System):
    """The adapter. An ascending AC or an attack bonus is 19 minus the descending number."""

    inventory_layout = _Inventory()
    actor_paths = tuple(_Actor)
    item_paths = tuple(_Item)
    skill_paths = (_Item.SKILL_DIE, _Item.SKILL_TARGET)
    ascending_setting = "ascendingAC"
    setting_keys = (ascending_setting, "ignoreAttackBonusOnDamageRoll")
    signature = (_Actor.HP, _Actor.THAC0)
    lore_paths = (_Actor.LORE,)
    race_paths = (_Actor.CLASS,)
    hit_dice_path = _Actor.HIT_DICE
    derived_path = _Actor.STR_MOD
    round_seconds = 10
    unarmored_ac = 9

    def health(self, sheet: Sheet) -> Health:
        """Read the hit points. Everyone dies at 0."""
        return Health.at(sheet, _Actor.HP, _Actor.HP_MAX, floor=0, zero_hp="dead")

    def in_use(self, sheet: Sheet, item: Item) -> bool:
        """Whether `item` is in use. Only a character's armour has a reliable `equipped` flag."""
        return not (sheet.is_character and item.type == "armor") or item.flag(_Item.EQUIPPED) is True

    def rolls_under(self, skill: Item) -> bool:
        """Whether the ability is set to succeed at or below its target."""
        return skill.text(_Item.SKILL_RULE) == "below"

    def attacker(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the thief's facts. THAC0 includes the melee bonus from the sheet's Tweaks."""
        if sheet.is_character:
            levels.offer_thief_level(facts, self._classes(sheet))
            facts.require("strength", sheet.raw(_Actor.STR))
        else:
            levels.guess_thief_level(facts, sheet, self.monster_level(sheet))
            offers.no_strength(facts)
        modifier = self.derived(sheet, _Actor.STR_MOD) if facts.fact("strength").sheet else None
        offers.strength(facts, modifier, modifier, _strength)

        tweak = sheet.bonus(_Actor.MELEE_BONUS)
        if tweak is not None and (stale := self._stale_classes(sheet)):
            offers.thac0_by_class(facts, _CLASSES, stale, tweak)
        facts.require("thac0", minus(self.descending(sheet, _Actor.THAC0, _Actor.ATTACK_BONUS), tweak))

    def weapon(self, sheet: Sheet, item: Item, facts: Facts) -> None:
        """Offer the weapon's facts. A blunt one's Blunt tag may be translated or absent."""
        tags = [tag.get("value") if isinstance(tag, dict) else tag for tag in item.listed(_Item.TAGS) or ()]
        blunt = any(isinstance(tag, str) and "blunt" in of_whole(plain(tag)) for tag in tags)
        missile_only = item.flag(_Item.MELEE) is False and item.flag(_Item.MISSILE)
        offers.kind(facts, item, blunt=blunt or None, melee=not missile_only)
        # A weapon that was never given a bonus stores null.
        bonus = item.bonus(_Item.BONUS) if _Item.BONUS in item.values else None
        ignored = self.settings.get("ignoreAttackBonusOnDamageRoll") is True or sheet.flag(
            _Actor.NO_BONUS_DAMAGE
        )
        if ignored and not offers.plus_in_formula(item, item.raw(_Item.DAMAGE), bonus):
            facts.read("magic_damage", 0)
        offers.magic_in_formula(facts, item, item.raw(_Item.DAMAGE), bonus, bonus)

    def victim(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the victim's facts. One save covers both paralysis and petrification."""
        for name in offers.SAVES:
            if stale := self._stale_classes(sheet):
                facts.derive(name, editions.best(_CLASSES, stale, name))
            facts.require(name, sheet.number(_Actor.PARALYSIS) or None)
        if not sheet.is_character:
            facts.require("level", self.monster_level(sheet))
            facts.assume("constitution", 10, note="no_score")
            facts.require("all_in_ac", self.descending(sheet, _Actor.AC, _Actor.AAC))
            return
        facts.read("level", levels.highest(self._classes(sheet)))
        facts.require("level", sheet.raw(_Actor.LEVEL))
        facts.require("constitution", sheet.raw(_Actor.CON))
        self._armor_class(sheet, facts)

    def _armor_class(self, sheet: Sheet, facts: Facts) -> None:
        """Offer a character's AC as the system adds it: the first suit and shield, Tweaks and Dexterity."""
        gear = [item for item in self.gear(sheet, "armor") if not clues.is_helmet(item)]
        shields = [item for item in gear if item.text(_Item.ARMOR_TYPE) == "shield"]
        suits = [item for item in gear if item.text(_Item.ARMOR_TYPE) != "shield"]
        armor = self.descending(suits[0], _Item.AC, _Item.AAC) if suits else self.unarmored_ac
        facts.require("armor_ac", armor)
        facts.derive("natural_ac", self.unarmored_ac, note="character")
        facts.require(
            "shield", shields[0].number(_Item.AAC if self.ascending else _Item.AC) if shields else 0
        )
        facts.require("protection", sheet.bonus(_Actor.AAC_MOD if self.ascending else _Actor.AC_MOD))
        by_table = by_score(editions.basic_modifier, sheet.number(_Actor.DEX))
        facts.require("dex_adjustment", minus(0, first(self.derived(sheet, _Actor.DEX_MOD), by_table)))

    def _classes(self, sheet: Sheet) -> dict[str, int | None]:
        items = {
            item.text(_Item.KEY) or item.name: item.number(_Item.LEVEL) for item in sheet.items_of("class")
        }
        return items or levels.from_text(sheet.raw(_Actor.CLASS), sheet.raw(_Actor.LEVEL))

    def _stale_classes(self, sheet: Sheet) -> dict[str, int]:
        """The levels of the class items if the stored THAC0 and saves are out of date, or else empty."""
        if self.prepared(sheet) or not sheet.items_of("class"):
            return {}
        return levels.known(self._classes(sheet))
