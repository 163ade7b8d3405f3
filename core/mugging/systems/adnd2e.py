"""Advanced Dungeons & Dragons, 2nd edition (`adnd2e`)."""

from bisect import bisect_right
from collections.abc import Mapping
from enum import StrEnum
from typing import ClassVar

from mugging.sheets import editions, levels, offers
from mugging.sheets.facts import Facts
from mugging.sheets.guesses import creatures
from mugging.sheets.health import Health
from mugging.sheets.inventory_layout import InventoryLayout
from mugging.sheets.names import plain
from mugging.sheets.sheet import Item, Sheet, add, as_number, by_score, first, lowest, minus
from mugging.sheets.statuses import status
from mugging.sheets.system import System


class _Actor(StrEnum):
    HP = "system.attributes.hp.value"
    HP_MAX = "system.attributes.hp.max"
    HP_TEMP = "system.attributes.hp.temp"
    THAC0 = "system.attributes.thac0.base"
    AC_REAR = "system.attributes.ac.rearAttack"
    STR = "system.abilities.str.score"
    STR_PERCENT = "system.abilities.str.exceptional"
    STR_HIT = "system.abilities.str.mods.hitProb"
    STR_DAMAGE = "system.abilities.str.mods.damageAdj"
    DEX = "system.abilities.dex.score"
    CON = "system.abilities.con.score"
    SHOCK = "system.abilities.con.mods.systemShock"
    PARALYSIS = "system.saves.ppd.effectiveTarget"
    PETRIFICATION = "system.saves.pp.effectiveTarget"
    CLASSES = "system.classes"
    FORMER_CLASS = "system.multiclass.dualClass.dormantChassisId"
    SURPASSED = "system.multiclass.dualClass.surpassed"


class _Creature(StrEnum):
    DICE = "system.hd.count"
    DIE = "system.hd.dieType"
    DICE_BONUS = "system.hd.bonus"
    THAC0 = "system.attributes.thac0.value"
    AC = "system.attributes.ac.value"
    SAVE_MODE = "system.saves.mode"
    PARALYSIS = "system.saves.explicit.ppd"
    PETRIFICATION = "system.saves.explicit.pp"
    SAVE_GROUP = "system.saves.asClass.group"
    SAVE_LEVEL = "system.saves.asClass.level"
    SIZE = "system.details.size"
    TYPES = "system.details.types"
    LORE = "system.details.description"


class _Item(StrEnum):
    EQUIPPED = "system.equipped"
    MAGIC = "system.magicBonus"
    CLASS = "system.chassisId"
    XP = "system.xp"
    HP_ROLLS = "system.hpRolls"
    DAMAGE = "system.damageVsSM"
    DAMAGE_LARGE = "system.damageVsL"
    DAMAGE_TYPE = "system.damageType"
    AC = "system.baseAc"
    IS_SHIELD = "system.isShield"
    SHIELD_BONUS = "system.shieldAcBonus"
    RACE_SIZE = "system.size"
    NATURAL_AC = "system.naturalAc"


_UNSET = 20
"""What a new sheet holds for every save."""

_THIEF_XP = [0, 1250, 2500, 5000, 10_000, 20_000, 40_000, 70_000, 110_000, 160_000]
_THIEF_XP += range(220_000, 2_200_001, 220_000)
_GROUPS = {"warrior": "fighter", "rogue": "thief"}


_DISGUISE = "flags.mugging.disguise"


class _Inventory(InventoryLayout):
    """An unidentified item has no alias. It arrives renamed, and gets its name back once it is known."""

    gear_types = ("weapon", "armor", "equipment", "ammo")
    coin_path = "system.currency.{}"
    treasure_paths = ("system.details.treasureType",)
    price_paths = ("system.cost.value",)
    stowed: ClassVar = {_Item.EQUIPPED: False}
    container_path = "system.location"
    identified_path = "system.identified"
    rewritten_paths = ("name", _DISGUISE)

    def true_name(self, item: Item) -> str:
        kept = item.raw(_DISGUISE)
        return (
            str(kept.get("name")) if isinstance(kept, dict) and kept.get("alias") == item.name else item.name
        )

    def disguise(self, item: Item, alias: str) -> Mapping[str, object]:
        kept = {"version": 1, "name": self.true_name(item), "alias": alias, "until": self.identified_path}
        return {"name": alias, _DISGUISE: kept}


class Adnd2e(System):
    """The adapter. A `creature` has a stat block; a `character` or an `npc` has classes."""

    inventory_layout = _Inventory()
    actor_paths = (*_Actor, *_Creature)
    item_paths = tuple(_Item)
    change_keys = (_Actor.HP_TEMP.value,)
    helpless_statuses = frozenset({"sleeping", "paralyzed", "held"})
    wrestling_statuses = frozenset({"held"})
    bonds = status("entangled", "restrain")
    signature = ("system.attributes.thac0",)
    lore_paths = (_Creature.LORE,)
    type_paths = (_Creature.TYPES,)
    equipped_path = _Item.EQUIPPED
    derived_path = _Actor.STR_HIT

    def health(self, sheet: Sheet) -> Health:
        """Read the hit points. The system has no floor and no rule at 0."""
        return Health.at(sheet, _Actor.HP, _Actor.HP_MAX, _Actor.HP_TEMP)

    def attacker(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the thief's facts. THAC0 leaves out Strength, which the rules add."""
        if sheet.type == "creature":
            levels.guess_thief_level(facts, sheet, self.monster_level(sheet))
            offers.no_strength(facts)
            facts.require("size", sheet.raw(_Creature.SIZE))
            facts.require("thac0", sheet.raw(_Creature.THAC0))
            return
        classes = self._classes(sheet)
        if not classes and not sheet.is_character:
            levels.guess_thief_level(facts, sheet, 1)
        levels.offer_thief_level(facts, classes)
        facts.read("size", sheet.race.raw(_Item.RACE_SIZE))
        facts.require(
            "strength", editions.exceptional(sheet.raw(_Actor.STR), sheet.number(_Actor.STR_PERCENT))
        )
        offers.strength(facts, self.derived(sheet, _Actor.STR_HIT), self.derived(sheet, _Actor.STR_DAMAGE))
        facts.read("thac0", self.derived(sheet, _Actor.THAC0))
        offers.thac0_by_class(facts, editions.SECOND_EDITION, levels.known(classes))

    def weapon(self, sheet: Sheet, item: Item, facts: Facts) -> None:
        """Offer the weapon's facts. One that is partly bludgeoning counts as blunt."""
        damage_type = item.text(_Item.DAMAGE_TYPE)
        offers.kind(facts, item, blunt=None if damage_type is None else "bludgeoning" in damage_type)
        facts.require("damage", item.raw(_Item.DAMAGE))
        facts.read("damage_large", item.raw(_Item.DAMAGE_LARGE))
        offers.magic(facts, item, item.number(_Item.MAGIC))

    def victim(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the victim's facts. An NPC with no class is level 0."""
        if sheet.type == "creature":
            self._creature(sheet, facts)
            return
        classes = self._classes(sheet)
        facts.require("level", levels.highest(classes) if classes or sheet.is_character else 0)
        facts.read("size", sheet.race.raw(_Item.RACE_SIZE))
        facts.require("constitution", sheet.raw(_Actor.CON))
        facts.follow("system_shock", self.derived(sheet, _Actor.SHOCK))
        for name, path in zip(offers.SAVES, (_Actor.PARALYSIS, _Actor.PETRIFICATION), strict=True):
            if classes:
                facts.read(name, self.derived(sheet, path))
                facts.derive(name, editions.best(editions.SECOND_EDITION, levels.known(classes), name))
        self._armor_class(sheet, facts)

    def hit_dice(self, sheet: Sheet) -> object:
        """A creature's hit dice, which are stored as a number, a die and a bonus."""
        die = f"d{sheet.number(_Creature.DIE) or 8}"
        return levels.hit_dice_from(sheet.raw(_Creature.DICE), die, sheet.bonus(_Creature.DICE_BONUS))

    def _creature(self, sheet: Sheet, facts: Facts) -> None:
        facts.require("size", sheet.raw(_Creature.SIZE))
        facts.require("level", self.monster_level(sheet))
        facts.assume("constitution", 10, note="no_score")
        facts.require("all_in_ac", sheet.raw(_Creature.AC))
        group = sheet.text(_Creature.SAVE_GROUP) or ""
        as_class = levels.known({_GROUPS.get(group, group): sheet.number(_Creature.SAVE_LEVEL)})
        for name, path in zip(offers.SAVES, (_Creature.PARALYSIS, _Creature.PETRIFICATION), strict=True):
            if sheet.text(_Creature.SAVE_MODE) != "explicit":
                facts.derive(name, editions.best(editions.SECOND_EDITION, as_class, name))
            elif sheet.number(path) != _UNSET:
                facts.require(name, sheet.raw(path))

    def _armor_class(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the AC in parts. Protection is the part of the rear AC that is not armour or Dexterity."""
        gear = self.gear(sheet, "armor")
        shields = [item for item in gear if item.flag(_Item.IS_SHIELD)]
        race = sheet.race
        hide = race.number(_Item.NATURAL_AC)
        suits = (
            minus(self._over_hide(item.number(_Item.AC), hide), item.bonus(_Item.MAGIC))
            for item in gear
            if not item.flag(_Item.IS_SHIELD)
        )
        armor = lowest(first(hide, self.unarmored_ac), *suits)
        dex = by_score(editions.defensive_adjustment, sheet.number(_Actor.DEX))
        facts.require("armor_ac", armor)
        facts.read("natural_ac", race.raw(_Item.NATURAL_AC))
        creature = creatures.identify(race.name)
        if _Item.NATURAL_AC not in race.values and creature and creature.kind != "folk":
            facts.require("natural_ac", None)
        facts.derive("natural_ac", self.unarmored_ac, note="character")
        facts.require("shield", add(*(item.bonus(_Item.SHIELD_BONUS, _Item.MAGIC) for item in shields)))
        facts.derive("dex_adjustment", dex)
        behind = lowest(self.unarmored_ac, add(armor, max(dex or 0, 0)))
        facts.read("protection", minus(behind, self.derived(sheet, _Actor.AC_REAR)))
        facts.assume("protection", 0)

    def _over_hide(self, suit: int | None, hide: int | None) -> int | None:
        """The AC of a `suit` over a natural `hide`. A suit that is no better still improves it by one."""
        if suit is None or hide is None or suit < hide:
            return suit
        return hide if suit >= self.unarmored_ac else hide - 1

    def _classes(self, sheet: Sheet) -> dict[str, int | None]:
        """The levels by class, without a former class that the new one has not yet passed."""
        listed = [row for row in sheet.listed(_Actor.CLASSES) or () if isinstance(row, dict)]
        classes = {plain(row.get("chassisId")): as_number(row.get("level")) for row in listed}
        if sheet.items_of("class") and not (classes and self.prepared(sheet)):
            classes = {item.text(_Item.CLASS) or item.name: _level(item) for item in sheet.items_of("class")}
        if not sheet.flag(_Actor.SURPASSED):
            classes.pop(sheet.text(_Actor.FORMER_CLASS) or "", None)
        return classes


def _level(item: Item) -> int | None:
    """A class item's level, which is not stored: from a thief's experience, or else the hit-point rolls."""
    xp = item.number(_Item.XP)
    if item.text(_Item.CLASS) == "thief" and xp is not None:
        return bisect_right(_THIEF_XP, xp) or None
    return len(item.listed(_Item.HP_ROLLS) or ()) or None
