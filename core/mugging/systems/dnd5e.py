"""Dungeons & Dragons, 5th edition (`dnd5e`)."""

from dataclasses import replace
from enum import StrEnum
from typing import ClassVar

from mugging.adnd import hit_dice
from mugging.rules.outcome import Result
from mugging.sheets import editions, levels, offers
from mugging.sheets.facts import Facts
from mugging.sheets.health import Health
from mugging.sheets.inventory_layout import InventoryLayout
from mugging.sheets.languages.meanings import of_whole
from mugging.sheets.sheet import Document, Item, Sheet, add, by_score, first, lowest, minus
from mugging.sheets.statuses import PRONE, UNCONSCIOUS, Status, status
from mugging.sheets.system import System


class _Actor(StrEnum):
    HP = "system.attributes.hp.value"
    HP_MAX = "system.attributes.hp.max"
    HP_TEMP = "system.attributes.hp.temp"
    HP_EXTRA_MAX = "system.attributes.hp.tempmax"
    HIT_DICE = "system.attributes.hp.formula"
    PROFICIENCY = "system.attributes.prof"
    CHALLENGE = "system.details.cr"
    IMPORTANT = "system.traits.important"
    SIZE = "system.traits.size"
    IMMUNE_TO = "system.traits.ci.value"
    CREATURE_TYPE = "system.details.type.value"
    CUSTOM_TYPE = "system.details.type.custom"
    SWARM = "system.details.type.swarm"
    STR = "system.abilities.str.value"
    DEX = "system.abilities.dex.value"
    CON = "system.abilities.con.value"
    WIS = "system.abilities.wis.value"
    CON_SAVE = "system.abilities.con.save.value"
    CON_PROFICIENT = "system.abilities.con.proficient"
    CON_SAVE_BONUS = "system.abilities.con.bonuses.save"
    SAVE_BONUS = "system.bonuses.abilities.save"
    HIT_BONUS = "system.bonuses.mwak.attack"
    DAMAGE_BONUS = "system.bonuses.mwak.damage"
    AC_METHOD = "system.attributes.ac.calc"
    AC_FLAT = "system.attributes.ac.flat"
    AC = "system.attributes.ac.value"
    AC_BONUS = "system.attributes.ac.bonus"


class _Item(StrEnum):
    EQUIPPED = "system.equipped"
    TYPE = "system.type.value"
    IDENTIFIER = "system.identifier"
    ATTUNEMENT = "system.attunement"
    ATTUNED = "system.attuned"
    PROPERTIES = "system.properties"
    LEVELS = "system.levels"
    MAGIC = "system.magicalBonus"
    DICE = "system.damage.base.number"
    FACES = "system.damage.base.denomination"
    FLAT = "system.damage.base.bonus"
    DAMAGE_TYPES = "system.damage.base.types"
    IS_CUSTOM = "system.damage.base.custom.enabled"
    CUSTOM = "system.damage.base.custom.formula"
    ARMOR = "system.armor.value"
    ARMOR_MAGIC = "system.armor.magicalBonus"
    MOST_DEX = "system.armor.dex"


SAVE_DC = 15
"""The DC of the Constitution save that replaces both of AD&D's saves."""

_SIZES = {"sm": "S", "med": "M", "lg": "L", "grg": "G"}
_HIGHEST_SCORE = 25
_LIVING = frozenset(
    {"aberration", "beast", "celestial", "dragon", "fey", "fiend", "giant", "humanoid", "monstrosity"}
)


def _modifier(score: int) -> int:
    return (score - 10) // 2


def _score(sheet: Sheet, path: str) -> object:
    """An ability score, capped at AD&D's 25."""
    score = sheet.number(path)
    return sheet.raw(path) if score is None else min(score, _HIGHEST_SCORE)


def _size(sheet: Sheet) -> object:
    return _SIZES.get(sheet.text(_Actor.SIZE) or "", sheet.raw(_Actor.SIZE))


def _classes(sheet: Sheet) -> dict[str, int | None]:
    return {
        item.text(_Item.IDENTIFIER) or item.name: item.number(_Item.LEVELS)
        for item in sheet.items_of("class")
    }


def _level(sheet: Sheet) -> object:
    if classes := _classes(sheet):
        return add(*classes.values())
    return hit_dice.level_of(sheet.raw(_Actor.HIT_DICE))


def _awaits_attunement(item: Item) -> bool:
    """Whether `item` needs attunement and lacks it. Old versions store this as 1."""
    return item.raw(_Item.ATTUNEMENT) in ("required", 1) and not item.flag(_Item.ATTUNED)


def _plus(item: Item, path: str) -> int | None:
    """The item's magical bonus. It is 0 if the item is not magical, or awaits attunement."""
    properties = item.listed(_Item.PROPERTIES)
    mundane = properties is not None and "mgc" not in properties
    return 0 if mundane or _awaits_attunement(item) else item.bonus(path)


class _Inventory(InventoryLayout):
    gear_types = ("weapon", "equipment", "consumable", "tool", "loot", "container", "backpack")
    coin_path = container_coin_path = "system.currency.{}"
    treasure_paths = ("system.details.treasure.value",)
    # Both are written, as the system equips a new item on an NPC unless it is told not to.
    stowed: ClassVar = {_Item.EQUIPPED: False, _Item.ATTUNED: False}
    container_path, no_container = "system.container", None
    identified_path, alias_path = "system.identified", "system.unidentified.name"
    price_paths, weight_paths = ("system.price.value",), ("system.weight.value",)
    other_paths = (_Item.TYPE, _Item.PROPERTIES)

    def is_natural(self, owner: Document, item: Item) -> bool | None:
        if "gear" in (item.listed(_Item.PROPERTIES) or ()):
            return False
        says_natural = item.text(_Item.TYPE) == "natural" or "unarmed strike" in of_whole(item.plain_name)
        return says_natural or super().is_natural(owner, item)

    def drag_method(self, giver: Document) -> str | None:
        return "asGear" if giver.type == "npc" else None


class Dnd5e(System):
    """The adapter. A rogue counts as a thief, strikes with Strength and is taken to be proficient."""

    inventory_layout = _Inventory()
    actor_paths = tuple(_Actor)
    item_paths = tuple(_Item)
    change_keys = (_Actor.AC_BONUS.value, _Actor.HP_TEMP.value)
    helpless_statuses = frozenset({"sleeping", "paralyzed"})
    bonds = status("restrained")
    signature = (_Actor.AC_METHOD,)
    hit_dice_path = _Actor.HIT_DICE
    equipped_path = _Item.EQUIPPED
    round_seconds = 6

    def health(self, sheet: Sheet) -> Health:
        """Read the hit points. At 0 a monster dies, and one who makes death saves is dying."""
        health = Health.at(sheet, _Actor.HP, _Actor.HP_MAX, _Actor.HP_TEMP, floor=0, zero_hp="dead")
        most = add(health.max, sheet.bonus(_Actor.HP_EXTRA_MAX) or 0)
        if sheet.is_character or sheet.flag(_Actor.IMPORTANT):
            return replace(health, max=most, zero_hp="deaths_door", dead_at=-max(most or 10, 1))
        return replace(health, max=most)

    def gives_effects(self, sheet: Sheet, item: Item) -> bool:
        """Whether `item` is equipped, and attuned if it needs to be."""
        return self.in_use(sheet, item) and not _awaits_attunement(item)

    def creature_types(self, sheet: Sheet) -> list[str]:
        """The creature types of `sheet`. A character's is stored on their race."""
        chosen = sheet.race.text(_Item.TYPE) or sheet.text(_Actor.CREATURE_TYPE)
        named = sheet.text(_Actor.CUSTOM_TYPE) if chosen == "custom" else chosen
        return [each for each in (named, sheet.text(_Actor.SWARM) and "swarm") if each]

    def attacker(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the thief's facts. THAC0 is 20 minus proficiency and any bonus to melee attacks."""
        classes = _classes(sheet)
        if "rogue" in classes:
            facts.require("thief_level", classes["rogue"])
        if classes or sheet.is_character:
            levels.offer_thief_level(facts, classes)
        levels.guess_thief_level(facts, sheet, _level(sheet))
        facts.require("size", _size(sheet))
        facts.require("strength", _score(sheet, _Actor.STR))
        modifier = by_score(_modifier, sheet.number(_Actor.STR))
        offers.strength(facts, modifier, modifier, editions.strength_table(_modifier, _modifier))
        thac0, bonus = editions.from_ascending(self._proficiency(sheet)), sheet.bonus(_Actor.HIT_BONUS)
        facts.assume("thac0", thac0 if bonus is None else None, note="effect")
        facts.derive("thac0", minus(thac0, bonus), note="proficiency")

    def weapon(self, sheet: Sheet, item: Item, facts: Facts) -> None:
        """Offer the weapon's facts. One that stores no magical bonus has a bonus of 0."""
        types = item.listed(_Item.DAMAGE_TYPES)
        melee = item.text(_Item.TYPE) not in ("simpleR", "martialR")
        offers.kind(facts, item, blunt="bludgeoning" in types if types else None, melee=melee)
        dice, faces = item.number(_Item.DICE), item.number(_Item.FACES)
        if item.flag(_Item.IS_CUSTOM):
            facts.require("damage", item.raw(_Item.CUSTOM))
        flat = item.bonus(_Item.FLAT)
        more = f"+{item.raw(_Item.FLAT)}" if flat is None else f"{flat:+}"
        facts.require("damage", f"{dice}d{faces}{more}" if dice and faces else None)
        magic, bonus = _plus(item, _Item.MAGIC), sheet.bonus(_Actor.DAMAGE_BONUS)
        if _awaits_attunement(item):
            facts.derive("magic", 0, note="unattuned")
        offers.magic(facts, item, magic)
        facts.assume("magic_damage", facts["magic"] if bonus is None else None, "magic", note="effect")
        offers.magic_damage(facts, magic, add(magic, bonus))

    def victim(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the victim's facts. Both saves are Constitution saves, and system shock is AD&D's."""
        facts.require("size", _size(sheet))
        facts.require("level", _level(sheet))
        if "unconscious" in (sheet.listed(_Actor.IMMUNE_TO) or ()):
            facts.read("immune", True)
        if (types := self.creature_types(sheet)) and _LIVING.issuperset(types):
            facts.read("immune", False)
        facts.require("constitution", _score(sheet, _Actor.CON))
        modifier = by_score(_modifier, sheet.number(_Actor.CON))
        others = minus(self.derived(sheet, _Actor.CON_SAVE), modifier)
        if others is None:
            trained = self._proficiency(sheet) if sheet.number(_Actor.CON_PROFICIENT) else 0
            others = add(trained, sheet.bonus(_Actor.CON_SAVE_BONUS, _Actor.SAVE_BONUS) or 0)
        if facts["constitution"] != facts.fact("constitution").sheet:
            modifier = by_score(_modifier, facts.number("constitution"))
        for name in offers.SAVES:
            facts.derive(
                name, minus(SAVE_DC, add(modifier, others)), "constitution", note="constitution_save"
            )
        self._armor_class(sheet, facts)

    def statuses_for(self, sheet: Sheet, result: Result, hp_after: int) -> list[Status]:
        """Add Prone before Unconscious. Otherwise the system adds Prone itself, and Undo would leave it."""
        if result in ("knocked_out", "dying"):
            return [PRONE, UNCONSCIOUS]
        return super().statuses_for(sheet, result, hp_after)

    def _proficiency(self, sheet: Sheet) -> int | None:
        level = add(*_classes(sheet).values())
        if not sheet.is_character and sheet.raw(_Actor.CHALLENGE) is not None:
            # A challenge rating that is no whole number is a fraction of 1.
            level = max(sheet.number(_Actor.CHALLENGE) or 1, level or 1)
        return first(self.derived(sheet, _Actor.PROFICIENCY), by_score(lambda level: (level + 7) // 4, level))

    def _armor_class(self, sheet: Sheet, facts: Facts) -> None:
        gear = self.gear(sheet, "equipment")
        suit = next((item for item in gear if item.text(_Item.TYPE) in ("light", "medium", "heavy")), None)
        held = next((item for item in gear if item.text(_Item.TYPE) == "shield"), None)
        shield = self._armor_value(sheet, held) if held else 0
        bonus = first(self.derived(sheet, _Actor.AC_BONUS), sheet.changed_by(_Actor.AC_BONUS))
        method, flat = sheet.text(_Actor.AC_METHOD), sheet.number(_Actor.AC_FLAT)
        dex = _dex_in_ac(sheet, suit)
        facts.require("shield", shield)
        facts.require("protection", 0 if method == "flat" else bonus)
        facts.derive("dex_adjustment", minus(0, dex))

        armor = self._armor_value(sheet, suit) if suit else 10
        body = {
            "default": add(armor, dex),
            "natural": flat,
            **dict.fromkeys(("mage", "draconic"), add(13, dex)),
            "unarmoredBarb": add(10, dex, by_score(_modifier, sheet.number(_Actor.CON))),
            "unarmoredMonk": add(10, dex, by_score(_modifier, sheet.number(_Actor.WIS))),
        }
        stored = flat if method == "flat" else add(body.get(method or ""), shield, bonus)
        facts.require("all_in_ac", editions.from_ascending(first(self.derived(sheet, _Actor.AC), stored)))
        if method == "natural" and suit:
            # Stat blocks of the 2024 rules call any typed-in AC natural, even one that comes from armour.
            explained = minus(add(armor, dex, shield), flat)
            facts.read("armor_worn", True if explained is not None and explained >= 0 else None)
            facts.assume("armor_worn", True, note="item", items=[suit.name])
        if method in body:
            # Mage Armor and Unarmored Defense are not worn, so they guard the head as a hide does.
            facts.read("armor_worn", method == "default")

    def _armor_value(self, sheet: Sheet, item: Item) -> int | None:
        """The armour value of `item` with its magic, which a live item's value already includes."""
        return add(item.number(_Item.ARMOR), 0 if self.prepared(sheet) else _plus(item, _Item.ARMOR_MAGIC))


def _dex_in_ac(sheet: Sheet, suit: Item | None) -> int | None:
    """The Dexterity bonus in the AC. For a typed-in AC, only as much as fits that number."""
    dex = by_score(_modifier, sheet.number(_Actor.DEX))
    method, above_bare = sheet.text(_Actor.AC_METHOD), (sheet.number(_Actor.AC_FLAT) or 10) - 10
    if dex is None:
        return None
    if suit and method not in ("mage", "draconic", "unarmoredBarb", "unarmoredMonk"):
        return 0 if suit.text(_Item.TYPE) == "heavy" else lowest(dex, first(suit.number(_Item.MOST_DEX), dex))
    if method == "natural":
        return max(min(dex, above_bare), 0)
    return 0 if method == "flat" and dex != above_bare else dex
