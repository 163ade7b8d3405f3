"""Swords & Wizardry (`swords-wizardry`)."""

import re
from enum import StrEnum

from mugging.sheets import editions, levels, offers
from mugging.sheets.editions import banded
from mugging.sheets.facts import Facts
from mugging.sheets.health import Health
from mugging.sheets.inventory_layout import InventoryLayout
from mugging.sheets.languages.meanings import mentions
from mugging.sheets.names import plain
from mugging.sheets.sheet import Item, Sheet, by_score
from mugging.sheets.system import System


class _Actor(StrEnum):
    HP = "system.hp.value"
    HP_MAX = "system.hp.max"
    HIT_DICE = "system.hd"
    THAC0 = "system.tHAC0"
    ATTACK_BONUS = "system.tHAACB"
    AC = "system.ac.value"
    AAC = "system.aac.value"
    STR = "system.abilities.str.value"
    STR_HIT = "system.modifiers.toHit.value"
    STR_DAMAGE = "system.modifiers.damage.value"
    DEX = "system.abilities.dex.value"
    CON = "system.abilities.con.value"
    SAVE = "system.save.value"
    CLASS = "system.class"
    LEVEL = "system.level.value"
    ANCESTRY = "system.ancestry"
    LORE = "system.description"


class _Item(StrEnum):
    DAMAGE = "system.damageFormula"
    MODIFIER = "system.modifier"
    MISSILE = "system.missile"
    SKILL_DIE = "system.formula"
    SKILL_TARGET = "system.target"
    SKILL_RULE = "system.targetType"


_STRENGTH_TERM = re.compile(r"\+\s?@damage\.v(alue)?", re.IGNORECASE)

_attack = banded({3: -2, 5: -1, 7: 0, 13: 1, 17: 2})
_damage = banded({3: -1, 5: 0, 16: 1, 17: 2, 18: 3})
_dex_adjustment = banded({3: 1, 9: 0, 13: -1})
_fighter_strength = editions.strength_table(_attack, _damage)
# Only fighters get bonuses for Strength. Everyone gets the penalties.
_strength = editions.strength_table(lambda n: min(_attack(n), 0), lambda n: min(_damage(n), 0))


class _Inventory(InventoryLayout):
    coins = ("pp", "gp", "sp", "cp")
    coin_path = "system.treasure.{}"
    treasure_paths = ("system.treasure.gems", "system.treasure.misc")
    price_paths, weight_paths = tuple(f"system.{coin}" for coin in coins), ("system.weight",)


class SwordsWizardry(System):
    """The adapter. Sheets derive nothing. An ascending AC or attack bonus is 19 minus the descending one."""

    inventory_layout = _Inventory()
    actor_paths = tuple(_Actor)
    item_paths = tuple(_Item)
    skill_paths = (_Item.SKILL_DIE, _Item.SKILL_TARGET)
    ascending_setting = "useAscendingAC"
    setting_keys = (ascending_setting,)
    rolled_in_memory = (_Actor.HP, _Actor.HP_MAX)
    signature = (_Actor.HP, _Actor.SAVE)
    lore_paths = (_Actor.LORE,)
    race_paths = (_Actor.ANCESTRY,)
    hit_dice_path = _Actor.HIT_DICE
    unarmored_ac = 9

    def health(self, sheet: Sheet) -> Health:
        """Read the hit points. The system has no floor and no rule at 0."""
        return Health.at(sheet, _Actor.HP, _Actor.HP_MAX)

    def rolls_under(self, skill: Item) -> bool:
        """Whether the feature succeeds at or below its target. A new one's target of 1 may mean unset."""
        return skill.text(_Item.SKILL_RULE) == "descending" and skill.number(_Item.SKILL_TARGET) != 1

    def attacker(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the thief's facts, with the Strength adjustments typed on the sheet."""
        if sheet.is_character:
            levels.offer_thief_level(
                facts, levels.from_text(sheet.raw(_Actor.CLASS), sheet.raw(_Actor.LEVEL))
            )
            facts.require("strength", sheet.raw(_Actor.STR))
        else:
            levels.guess_thief_level(facts, sheet, self.monster_level(sheet))
            offers.no_strength(facts)
        is_fighter = mentions(plain(sheet.text(_Actor.CLASS)), "fighter")
        table = _fighter_strength if is_fighter else _strength
        offers.strength(facts, sheet.number(_Actor.STR_HIT), sheet.number(_Actor.STR_DAMAGE), table)
        facts.require("thac0", self.descending(sheet, _Actor.THAC0, _Actor.ATTACK_BONUS))

    def weapon(self, sheet: Sheet, item: Item, facts: Facts) -> None:
        """Offer the weapon's facts. Any Strength term is taken out of its formula, as the rules add that."""
        offers.kind(facts, item, melee=not item.flag(_Item.MISSILE))
        formula = item.text(_Item.DAMAGE)
        damage = _STRENGTH_TERM.sub("", formula) if formula else item.raw(_Item.DAMAGE)
        offers.magic_in_formula(facts, item, damage, item.bonus(_Item.MODIFIER))

    def victim(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the victim's facts. The game has one saving throw for everything."""
        for name in offers.SAVES:
            facts.require(name, sheet.number(_Actor.SAVE) or None)
        if sheet.is_character:
            facts.require("level", sheet.raw(_Actor.LEVEL))
            facts.require("constitution", sheet.raw(_Actor.CON))
        facts.require("level", self.monster_level(sheet))
        facts.assume("constitution", 10, note="no_score")
        all_in = self.descending(sheet, _Actor.AC, _Actor.AAC)
        offers.typed_ac(facts, sheet, all_in, by_score(_dex_adjustment, sheet.number(_Actor.DEX)))
