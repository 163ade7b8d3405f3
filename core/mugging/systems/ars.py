"""The Advanced Roleplay System (`ars`): OSRIC, AD&D 1st edition and 2nd edition."""

from collections.abc import Mapping
from enum import StrEnum

from mugging.adnd import tables
from mugging.rules.outcome import Result
from mugging.scenario.fields import ZeroHp
from mugging.sheets import editions, levels, offers, weapon_names
from mugging.sheets.facts import Facts
from mugging.sheets.health import Health
from mugging.sheets.languages.meanings import mentions
from mugging.sheets.names import plain
from mugging.sheets.sheet import Item, Sheet, add, as_number, by_score, first, lowest, minus
from mugging.sheets.statuses import Status, status
from mugging.sheets.system import System
from mugging.systems import ars_effects, ars_skills
from mugging.systems.ars_inventory import STATE, ArsInventory


class _Actor(StrEnum):
    HP = "system.attributes.hp.value"
    HP_MAX = "system.attributes.hp.max"
    HP_MIN = "system.attributes.hp.min"
    HP_TEMP = "system.attributes.hp.temp.hp.value"
    THAC0 = "system.attributes.thaco.value"
    MATRIX = "matrixSlice"
    SIZE = "system.attributes.size"
    HIT_DICE = "system.hitdice"
    CREATURE_TYPE = "system.details.type"
    STR = "system.abilities.str.value"
    STR_PERCENT = "system.abilities.str.percent"
    STR_HIT = "system.abilities.str.hit"
    STR_DAMAGE = "system.abilities.str.dmg"
    DEX = "system.abilities.dex.value"
    CON = "system.abilities.con.value"
    SHOCK = "system.abilities.con.shock"
    PARALYSIS = "system.saves.paralyzation.value"
    PETRIFICATION = "system.saves.petrification.value"
    AC_BASE = "system.attributes.ac.value"
    AC_ARMOR = "system.armorClass.armor"
    AC_SHIELD = "system.armorClass.shield"
    AC_DEX = "system.armorClass.dex"
    AC_REAR = "system.armorClass.rear"
    LORE = "system.details.biography.value"


class _Item(StrEnum):
    STATE = STATE
    CATEGORY = "system.attributes.type"
    QUANTITY = "system.quantity"
    ACTIVE = "system.active"
    ADVANCEMENT = "system.advancement"
    MODE = "system.attack.type"
    HIT_MAGIC = "system.attack.magicBonus"
    HIT_MODIFIER = "system.attack.modifier"
    DAMAGE = "system.damage.normal"
    DAMAGE_LARGE = "system.damage.large"
    DAMAGE_TYPE = "system.damage.type"
    DAMAGE_MAGIC = "system.damage.magicBonus"
    DAMAGE_MODIFIER = "system.damage.modifier"
    PROTECTS_AS = "system.protection.type"
    AC = "system.protection.ac"
    AC_MODIFIER = "system.protection.modifier"
    MAGIC = "system.attributes.magic"


_ALL_SAVES = "system.mods.saves.all"
_SAVES = {
    "save_paralysis": (_Actor.PARALYSIS, "system.mods.saves.paralyzation"),
    "save_petrification": (_Actor.PETRIFICATION, "system.mods.saves.petrification"),
}
_AC_BONUSES = ("system.mods.ac.value", "system.mods.formula.ac.value")
_REAR_AC_BONUSES = ("system.mods.ac.rear.value", "system.mods.formula.ac.rear.value")
_AC_BASES = ("system.mods.ac.base", "system.mods.ac.rear.base")
"""These give an AC as armour does, for instance by the Armour spell."""

_NOT_GEAR = frozenset({"race", "class", "background", "ability", "skill", "proficiency"})
_UNSET = 20
"""What a new sheet holds for THAC0 and for every save."""

_FIRST_EDITION_STRENGTH: dict[int | str, tuple[int, int]] = {1: (-3, -1), 2: (-3, -1), 19: (3, 6)}
_FIRST_EDITION_SHOCK = {1: 35, 2: 35, 15: 91}
_thief_matrix = editions.every(4, 21, 19, 16, 14, 12, 10)
"""A thief's THAC0 in the 1st edition's attack matrix, ignoring its six repeated 20s."""


class Ars(System):
    """The adapter. It uses derived values if the sheet has them, or else the stored scores and items."""

    inventory_layout = ArsInventory()
    actor_paths = tuple(_Actor)
    item_paths = (*_Item, *ars_skills.ITEM_PATHS)
    setting_keys = ("systemVariant", "optionNegativeHP")
    change_keys = (
        *(_ALL_SAVES, *(key for _, key in _SAVES.values())),
        *(*_AC_BONUSES, *_REAR_AC_BONUSES, *_AC_BASES),
        *(*ars_effects.TO_HIT, *ars_effects.DAMAGE, *ars_skills.CHANGE_KEYS),
        _Actor.HP_TEMP.value,
    )
    skill_paths = (ars_skills.DIE, ars_skills.TARGET)
    helpless_statuses = System.helpless_statuses | {"hold"}
    signature = (_Actor.THAC0,)
    lore_paths = (_Actor.LORE,)
    type_paths = (_Actor.CREATURE_TYPE,)
    hit_dice_path = _Actor.HIT_DICE

    @property
    def _variant(self) -> int | None:
        return as_number(self.settings.get("systemVariant"))

    @property
    def _first_edition(self) -> bool:
        """Whether the world plays 1st edition or OSRIC. An export does not say, and is read as 2nd."""
        return self._variant in (0, 1)

    def health(self, sheet: Sheet) -> Health:
        """Read the hit points. An actor dies at its minimum: 0, unless negative hit points are allowed."""
        floor = min(sheet.number(_Actor.HP_MIN) or 0, 0)
        if sheet.is_character and self.settings.get("optionNegativeHP") is True:
            floor = floor or -10
        zero_hp: ZeroHp | None = None if floor else "dead"
        return Health.at(sheet, _Actor.HP, _Actor.HP_MAX, _Actor.HP_TEMP, floor=floor, zero_hp=zero_hp)

    def in_use(self, sheet: Sheet, item: Item) -> bool:
        """Whether `item` is equipped. A race, a class or an ability always counts."""
        return item.type in _NOT_GEAR or item.text(_Item.STATE) in ("equipped", None)

    def is_real_weapon(self, item: Item) -> bool:
        """Whether `item` is something to strike with. Ammunition and items that are used up are not.

        An item that cannot be dropped, such as Brawl, counts only if it is named like a weapon.
        """
        category = plain(item.raw(_Item.CATEGORY))
        if category == "ammunition" or item.number(_Item.QUANTITY) == 0:
            return False
        if category == "no-drop":
            return weapon_names.is_natural(item.name) is False
        return super().is_real_weapon(item)

    def attacker(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the thief's facts. In 1st edition, THAC0 comes from the attack matrix."""
        classes = self._classes(sheet)
        if classes or sheet.is_character:
            levels.offer_thief_level(facts, classes)
        levels.guess_thief_level(facts, sheet, self.monster_level(sheet))
        facts.require("size", sheet.raw(_Actor.SIZE))
        facts.require(
            "strength", editions.exceptional(sheet.raw(_Actor.STR), sheet.number(_Actor.STR_PERCENT))
        )
        own = self.derived(sheet, _Actor.STR_HIT), self.derived(sheet, _Actor.STR_DAMAGE)
        offers.strength(facts, *own, self._strength)
        self._thac0(sheet, facts, classes)

    def _thac0(self, sheet: Sheet, facts: Facts, classes: Mapping[str, int | None]) -> None:
        """The sheet's THAC0 leaves out effects on attacks, so those are taken off it."""
        effects, stored = ars_effects.bonus(sheet, *ars_effects.TO_HIT), sheet.number(_Actor.THAC0)
        known = levels.known(classes)
        if self._first_edition:
            thac0 = self.thac0_against(sheet, facts, 0)
            if self._matrix(sheet):
                effects.explain(facts, "thac0", thac0)
                facts.read("thac0", thac0)
            if not (classes and all(map(levels.is_thief, classes))):
                facts.assume("thac0", thac0, "thief_level", note="as_thief")
            effects.explain(facts, "thac0", thac0, "thief_level")
            facts.derive("thac0", thac0, "thief_level")
        elif stored == _UNSET and known and set(known).issubset(editions.SECOND_EDITION):
            thac0 = minus(offers.best_thac0(facts, editions.SECOND_EDITION, known), effects.points)
            effects.explain(facts, "thac0", thac0, "thief_level")
            facts.derive("thac0", thac0, "thief_level")
        effects.explain(facts, "thac0", minus(stored, effects.points))
        facts.require("thac0", sheet.raw(_Actor.THAC0))

    def thac0_against(self, sheet: Sheet, attacker: Facts, armor_class: int) -> int | None:
        """THAC0 at this AC in the actor's matrix, or else a thief's. An AC past ±10 counts as ±10."""
        if not self._first_edition:
            return None
        column = max(-10, min(armor_class, 10))
        if matrix := self._matrix(sheet):
            needed = matrix[column + 10]
        elif (level := attacker.number("thief_level")) is not None:
            needed = _thief_matrix(level) - column
            needed = needed if needed <= 20 else max(needed - 5, 20)
        else:
            return None
        return needed + column - ars_effects.bonus(sheet, *ars_effects.TO_HIT).points

    def rolls_under(self, skill: Item) -> bool:
        """Whether `skill` succeeds on a roll at or below its own target number."""
        return ars_skills.rolls_under(skill)

    def skill_target(self, sheet: Sheet, skill: Item) -> int | None:
        """The target number of `skill`, with the modifiers on it, on items and in effects."""
        return ars_skills.target(sheet, skill, (item for item in sheet.items if self.in_use(sheet, item)))

    def damage_bonus(self, sheet: Sheet) -> int:
        """What effects add to the damage of every blow."""
        return ars_effects.bonus(sheet, *ars_effects.DAMAGE).points

    def weapon(self, sheet: Sheet, item: Item, facts: Facts) -> None:
        """Offer the weapon's facts. Its other modifiers, and effects on damage, are added to its magic."""
        damage_type, mode = item.text(_Item.DAMAGE_TYPE), item.text(_Item.MODE)
        blunt = None if damage_type is None else damage_type == "bludgeoning"
        offers.kind(facts, item, blunt=blunt, melee=mode != "ranged")
        facts.require("damage", item.raw(_Item.DAMAGE))
        facts.read("damage_large", item.raw(_Item.DAMAGE_LARGE))
        to_hit = add(item.number(_Item.HIT_MAGIC), item.bonus(_Item.HIT_MODIFIER))
        offers.magic(facts, item, to_hit)
        effects = ars_effects.bonus(sheet, *ars_effects.DAMAGE)
        damage = add(item.number(_Item.DAMAGE_MAGIC), item.bonus(_Item.DAMAGE_MODIFIER), effects.points)
        effects.explain(facts, "magic_damage", add(damage, minus(facts.number("magic"), to_hit)), "magic")
        offers.magic_damage(facts, to_hit, damage)

    def victim(self, sheet: Sheet, facts: Facts) -> None:
        """Offer the victim's facts. The sheet's saves leave out bonuses from effects, so those are added."""
        facts.require("size", sheet.raw(_Actor.SIZE))
        facts.read("level", levels.highest(self._classes(sheet)))
        facts.require("level", self.monster_level(sheet))
        facts.require("constitution", sheet.raw(_Actor.CON))
        facts.follow("system_shock", self.derived(sheet, _Actor.SHOCK), self._shock)
        for name, (path, key) in _SAVES.items():
            save, effects = sheet.number(path), ars_effects.bonus(sheet, _ALL_SAVES, key)
            if save == _UNSET:
                level = facts.number("level")
                by_class = editions.best(editions.SECOND_EDITION, levels.known(self._classes(sheet)), name)
                as_warrior = None if level is None else getattr(tables, name)(level)
                facts.assume(name, minus(by_class, effects.points), note="unset")
                facts.assume(name, minus(as_warrior, effects.points), "level", note="unset")
                facts.derive(name, None, "level")
            effects.explain(facts, name, minus(save, effects.points))
            facts.require(name, sheet.raw(path))
        self._armor_class(sheet, facts)

    def statuses_for(self, sheet: Sheet, result: Result, hp_after: int) -> list[Status]:
        """The usual statuses, plus `dying` for a dying victim."""
        dying = [status("dying", ends_on_waking=True)] if result == "dying" else []
        return super().statuses_for(sheet, result, hp_after) + dying

    def _armor_class(self, sheet: Sheet, facts: Facts) -> None:
        base = sheet.number(_Actor.AC_BASE)
        armor, shield, protection = self._from_gear(sheet, base)
        if (own := self.derived(sheet, _Actor.AC_ARMOR)) is not None:
            armor = own
            protection = first(minus(own, self.derived(sheet, _Actor.AC_REAR)), protection)
        shield = first(minus(0, self.derived(sheet, _Actor.AC_SHIELD)), shield)
        dex = first(
            self.derived(sheet, _Actor.AC_DEX),
            by_score(editions.defensive_adjustment, sheet.number(_Actor.DEX)),
        )
        facts.require("protection", protection)
        facts.require("dex_adjustment", dex)
        # A monster's base AC is its stat block's, which may hold armour and a shield that are not items.
        if not sheet.is_character and base is not None and base < self.unarmored_ac:
            facts.read("shield", shield or None, [item.name for item in self.gear(sheet, "armor")])
            facts.require("all_in_ac", add(minus(armor, add(shield, protection)), dex))
        else:
            facts.require("shield", shield)
            facts.require("armor_ac", armor)
            facts.require("natural_ac", sheet.raw(_Actor.AC_BASE))

    def _from_gear(self, sheet: Sheet, base: int | None) -> tuple[int | None, int | None, int | None]:
        """AC in armour, and the points from shields and from magic, by the system's rules for stacking."""
        gear = self.gear(sheet, "armor")

        def worn(*types: str | None) -> list[Item]:
            return [item for item in gear if item.text(_Item.PROTECTS_AS) in types]

        def best_plus(kind: str) -> int:
            return max((item.bonus(_Item.AC_MODIFIER) or 0 for item in worn(kind)), default=0)

        suits = [
            minus(item.number(_Item.AC), item.bonus(_Item.AC_MODIFIER)) for item in worn("armor", "warding")
        ]
        suits += [as_number(change.value) for change in sheet.changes if change.key in _AC_BASES]
        # Effects on the rear AC replace those on every side.
        has_rear = any(change.key in _REAR_AC_BONUSES for change in sheet.changes)
        effects = sheet.changed_by(*(_REAR_AC_BONUSES if has_rear else _AC_BONUSES))
        shield = add(*(add(item.number(_Item.AC), item.bonus(_Item.AC_MODIFIER)) for item in worn("shield")))
        protection = add(effects, *(item.bonus(_Item.AC_MODIFIER) for item in worn("other", None)))
        if not any(item.flag(_Item.MAGIC) for item in worn("armor")):
            cloak_works = not shield and all(mentions(item.plain_name, "leather") for item in worn("armor"))
            protection = add(protection, best_plus("ring"), best_plus("cloak") if cloak_works else 0)
        return lowest(base, *suits), shield, protection

    def _classes(self, sheet: Sheet) -> dict[str, int | None]:
        """The levels by class, without a former class that the new one has not yet passed."""
        found = [(item, len(item.listed(_Item.ADVANCEMENT) or ())) for item in sheet.items_of("class")]
        active = max((level for item, level in found if item.flag(_Item.ACTIVE) is not False), default=0)
        return {
            item.plain_name: level or None
            for item, level in found
            if item.flag(_Item.ACTIVE) is not False or level < active
        }

    def _matrix(self, sheet: Sheet) -> list[int] | None:
        row = [as_number(cell) for cell in sheet.listed(_Actor.MATRIX) or ()]
        cells = [cell for cell in row if cell is not None and abs(cell) < 50]
        return cells if len(cells) == len(row) == 21 else None

    def _strength(self, score: int | str) -> tuple[int, int]:
        return (_FIRST_EDITION_STRENGTH.get(score) if self._first_edition else None) or tables.STRENGTH[score]

    def _shock(self, constitution: int) -> int:
        if self._variant == 0 and constitution == 25:
            return 99
        own = _FIRST_EDITION_SHOCK.get(constitution) if self._first_edition else None
        return own or tables.system_shock(constitution)
