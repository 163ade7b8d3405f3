"""Hyperborea, 3rd edition (`hyp3e`)."""

from collections.abc import Mapping
from enum import StrEnum
from typing import ClassVar

from mugging.rules.outcome import Result
from mugging.scenario.fields import ZeroHp
from mugging.sheets import editions, levels, offers
from mugging.sheets.editions import banded
from mugging.sheets.facts import Facts
from mugging.sheets.guesses import clues
from mugging.sheets.health import Health
from mugging.sheets.inventory_layout import InventoryLayout
from mugging.sheets.sheet import Item, Sheet, add, by_score, first, lowest, minus
from mugging.sheets.statuses import PRONE, UNCONSCIOUS, Status, status
from mugging.sheets.system import System


class _Actor(StrEnum):
    HP = "system.hp.value"
    HP_MAX = "system.hp.max"
    HP_TEMP = "system.hp.tempHp"
    NPC_TYPE = "system.npcType"
    PHENOTYPE = "system.phenotype"
    HIT_DICE = "system.hd"
    SIZE = "system.size"
    FIGHTING = "system.fightingAbility.value"
    FIGHTING_NOW = "system.fa"
    TEMP_HIT = "system.tempAtkMod"
    TEMP_DAMAGE = "system.tempDmgMod"
    AC = "system.ac.value"
    TEMP_AC = "system.ac.tempAcMod"
    STR = "system.attributes.str.value"
    STR_NOW = "system.attributes.str.curr"
    STR_HIT = "system.attributes.str.atkMod"
    STR_DAMAGE = "system.attributes.str.dmgMod"
    DEX = "system.attributes.dex.value"
    DEX_DEFENSE = "system.attributes.dex.defMod"
    CON = "system.attributes.con.value"
    CON_NOW = "system.attributes.con.curr"
    TRAUMA = "system.attributes.con.traumaSurvive"
    DEATH = "system.saves.death.value"
    DEATH_NOW = "system.saves.death.curr"
    TRANSFORMATION = "system.saves.transformation.value"
    TRANSFORMATION_NOW = "system.saves.transformation.curr"
    CLASS = "system.details.class"
    BASE_CLASS = "system.baseClass"
    LEVEL = "system.details.level.value"
    RACE = "system.details.race"
    LORE = "system.biography"


class _Item(StrEnum):
    EQUIPPED = "system.equipped"
    TYPE = "system.type"
    AC = "system.ac"
    DAMAGE = "system.damage"
    DAMAGE_TYPE = "system.dmgType"
    HIT_BONUS = "system.atkMod"
    DAMAGE_BONUS = "system.dmgMod"
    MELEE = "system.melee"
    SKILL_DIE = "system.formula"
    SKILL_TARGET = "system.tn"


_THIEVES = frozenset({"assassin", "bard", "legerdemainist", "purloiner", "scout"})
_BLEEDS_AT = -4

_attack = banded({3: -2, 4: -1, 7: 0, 15: 1, 18: 2})
_defense = _attack
_damage = banded({3: -2, 4: -1, 9: 0, 13: 1, 17: 2, 18: 3})
_trauma_survival = banded({3: 45, 4: 55, 7: 65, 9: 75, 13: 80, 15: 85, 17: 90, 18: 95})
_strength = editions.strength_table(_attack, _damage)


_REAL_NAME = "system.realName"


class _Inventory(InventoryLayout):
    """An unidentified item is named by its alias, and keeps its true name elsewhere."""

    gear_types = (*InventoryLayout.gear_types, "shield", "container")
    coin_path, coins_as_text = "system.money.{}.value", True
    treasure_paths = ("system.treasure",)
    quantity_paths = ("system.quantity.value",)
    price_paths, weight_paths = ("system.cost",), ("system.weight",)
    kept_elsewhere: ClassVar = {"system.inStorage": True}
    stowed: ClassVar = {_Item.EQUIPPED: False}
    container_path, contents_path = "system.containerId", "system.itemIds"
    identified_path, alias_path = "system.identified", "name"
    rewritten_paths = (_REAL_NAME,)

    def stow(self, item: Item) -> Mapping[str, object]:
        # For a plain item, equipped only means carried.
        return {_Item.EQUIPPED: item.type in ("item", "container")}

    def true_name(self, item: Item) -> str:
        return (self.is_secret(item) and item.text(_REAL_NAME)) or item.name

    def disguise(self, item: Item, alias: str) -> Mapping[str, object]:
        return {"name": alias, _REAL_NAME: self.true_name(item)}


class Hyperborea(System):
    """The adapter. A hit needs 20 minus the AC, so THAC0 is 20 minus the fighting ability."""

    inventory_layout = _Inventory()
    actor_paths = tuple(_Actor)
    item_paths = tuple(_Item)
    skill_paths = (_Item.SKILL_DIE, _Item.SKILL_TARGET)
    change_keys = (_Actor.HP_TEMP.value,)
    signature = (_Actor.TRANSFORMATION,)
    lore_paths = (_Actor.LORE,)
    race_paths = (_Actor.RACE,)
    type_paths = (_Actor.PHENOTYPE,)
    hit_dice_path = _Actor.HIT_DICE
    round_seconds = 10
    unarmored_ac = 9

    def health(self, sheet: Sheet) -> Health:
        """Read the hit points. A character dies at −10, an NPC at −3, and a monster at 0."""
        floor = -10 if sheet.is_character else -3 if sheet.text(_Actor.NPC_TYPE) == "npc" else 0
        zero_hp: ZeroHp = "deaths_door" if floor else "dead"
        return Health.at(sheet, _Actor.HP, _Actor.HP_MAX, _Actor.HP_TEMP, floor=floor, zero_hp=zero_hp)

    def prepared(self, sheet: Sheet) -> bool:
        """Whether the current saves have been derived. They are stored as 0."""
        return not sheet.exported and bool(sheet.number(_Actor.DEATH_NOW))

    def in_use(self, sheet: Sheet, item: Item) -> bool:
        """Whether `item` is equipped. All of a monster's gear counts, as its sheet seldom says."""
        return not sheet.is_character or item.flag(_Item.EQUIPPED) is not False

    def attacker(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the thief's facts. The thief's subclasses count as thieves."""
        if sheet.is_character:
            classes = levels.from_text(sheet.raw(_Actor.CLASS), sheet.raw(_Actor.LEVEL))
            is_subclass = not _THIEVES.isdisjoint(map(levels.in_english, classes))
            if (self.prepared(sheet) and sheet.text(_Actor.BASE_CLASS) == "thief") or is_subclass:
                facts.require("thief_level", sheet.raw(_Actor.LEVEL))
            levels.offer_thief_level(facts, classes)
            facts.require("strength", self._current(sheet, _Actor.STR_NOW, _Actor.STR))
        else:
            levels.guess_thief_level(facts, sheet, self.monster_level(sheet))
            offers.no_strength(facts)
        own = self.derived(sheet, _Actor.STR_HIT), self.derived(sheet, _Actor.STR_DAMAGE)
        offers.strength(facts, *own, _strength)
        facts.read("size", sheet.raw(_Actor.SIZE))
        # Old versions store the fighting ability where new ones derive it.
        stored = sheet.number(_Actor.FIGHTING) or first(
            *map(sheet.number, (_Actor.FIGHTING_NOW, _Actor.FIGHTING))
        )
        fighting = first(self.derived(sheet, _Actor.FIGHTING_NOW), stored)
        facts.require("thac0", editions.from_ascending(add(fighting, sheet.bonus(_Actor.TEMP_HIT))))

    def weapon(self, sheet: Sheet, item: Item, facts: Facts) -> None:
        """Offer the weapon's facts. The default damage type, `basic`, does not say whether it is blunt."""
        damage_type = item.text(_Item.DAMAGE_TYPE)
        blunt = None if damage_type in (None, "basic") else damage_type == "bludgeoning"
        offers.kind(facts, item, blunt=blunt, melee=item.flag(_Item.MELEE))
        facts.require("damage", item.raw(_Item.DAMAGE))
        to_hit = item.number(_Item.HIT_BONUS)
        offers.magic(facts, item, to_hit)
        offers.magic_damage(
            facts, to_hit, add(item.number(_Item.DAMAGE_BONUS), sheet.bonus(_Actor.TEMP_DAMAGE))
        )

    def victim(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the victim's facts. Trauma survival and the death and transformation saves replace AD&D's."""
        facts.read("size", sheet.raw(_Actor.SIZE))
        facts.require("save_paralysis", self._current(sheet, _Actor.DEATH_NOW, _Actor.DEATH))
        facts.require(
            "save_petrification", self._current(sheet, _Actor.TRANSFORMATION_NOW, _Actor.TRANSFORMATION)
        )
        if sheet.is_character:
            facts.require("level", sheet.raw(_Actor.LEVEL))
            facts.require("constitution", self._current(sheet, _Actor.CON_NOW, _Actor.CON))
        else:
            facts.require("level", self.monster_level(sheet))
            facts.assume("constitution", 10, note="no_score")
        facts.follow("system_shock", self.derived(sheet, _Actor.TRAUMA) or None, _trauma_survival)
        self._armor_class(sheet, facts)

    def statuses_for(self, sheet: Sheet, result: Result, hp_after: int) -> list[Status]:
        """The usual statuses, plus `prone`, and `bleeding` for a dying character at −4 or fewer."""
        if result not in ("knocked_out", "dying"):
            return super().statuses_for(sheet, result, hp_after)
        bleeds = result == "dying" and sheet.is_character and hp_after <= _BLEEDS_AT
        return [PRONE, UNCONSCIOUS, *([status("bleeding", ends_on_waking=True)] if bleeds else [])]

    def _armor_class(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the AC. Rings and cloaks are stored as passive shields, and old shields as armour."""
        gear = self.gear(sheet, "armor", "shield")
        wards, shields, suits = [], [], []
        for item in gear:
            if item.text(_Item.TYPE) == "passive":
                wards.append(item)
            elif "shield" in (item.type, item.text(_Item.TYPE)):
                shields.append(item)
            elif not clues.is_helmet(item):
                suits.append(item)
        shield, protection = (add(*(item.number(_Item.AC) for item in items)) for items in (shields, wards))
        if shields or sheet.is_character:
            facts.require("shield", shield, [item.name for item in shields])
        if wards or sheet.is_character:
            facts.require("protection", protection, [item.name for item in wards])

        all_in = sheet.number(_Actor.AC)
        defense = first(self.derived(sheet, _Actor.DEX_DEFENSE), by_score(_defense, sheet.number(_Actor.DEX)))
        if sheet.is_character and not self.prepared(sheet) and (gear or all_in in (None, self.unarmored_ac)):
            armor = lowest(self.unarmored_ac, *(item.number(_Item.AC) for item in suits))
            all_in = minus(armor, add(shield, protection, defense, sheet.bonus(_Actor.TEMP_AC)))
        offers.typed_ac(facts, sheet, all_in, minus(0, defense))

    def _current(self, sheet: Sheet, current: str, stored: str) -> object:
        """A score or a save with its effects, or else as stored. 0 means that it was never filled in."""
        return self.derived(sheet, current) or sheet.raw(stored) or None
