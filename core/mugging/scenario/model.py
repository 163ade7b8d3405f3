"""Everything that is known before the first die: the thief, the weapon, the victim and the options."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self

from pydantic import ConfigDict, Field

from mugging.adnd import tables
from mugging.errors import MuggingError, quoted
from mugging.parsing.model import Model
from mugging.scenario import fields as f
from mugging.scenario.own_values import PREFIX, GivenValues

Follows = Mapping[str, tuple[str, Callable[[Any], Any]]]


class Section(Model):
    """The thief, the weapon or the victim. Some of their keys may be left blank, and follow from another."""

    follows: ClassVar[Follows]
    """For each of those keys: the key that it follows from, and the table that gives its value."""

    def implied(self, key: str) -> Any:
        """What `key` would be if it were left blank."""
        base, table = self.follows[key]
        return table(getattr(self, base))

    def value(self, key: str) -> Any:
        """The value given for `key`, or else the table's."""
        stated = getattr(self, key)
        return self.implied(key) if stated is None else stated


class Attacker(Section):
    """The thief. A number left as None comes from the tables."""

    follows: ClassVar[Follows] = {
        "thac0": ("thief_level", tables.thief_thac0),
        "strength_hit": ("strength", lambda score: tables.STRENGTH[score].hit),
        "strength_damage": ("strength", lambda score: tables.STRENGTH[score].damage),
        "backstab_multiplier": ("thief_level", tables.backstab_multiplier),
    }

    name: f.Name = ""
    thief_level: f.Level = 1
    strength: f.Strength = 10
    size: f.Size = "M"
    thac0: f.Modifier | None = None
    strength_hit: f.Modifier | None = None
    strength_damage: f.Modifier | None = None
    backstab_multiplier: f.Multiplier | None = None
    down: f.YesOrNo = False


class Weapon(Section):
    """A weapon from the table by `name`, or any `kind` with its `damage`."""

    model_config = ConfigDict(
        json_schema_extra={
            "required": [],
            "anyOf": [{"required": ["name"]}, {"required": ["kind", "damage"]}],
        }
    )

    follows: ClassVar[Follows] = {
        "damage_large": ("damage", lambda same: same),
        "magic_damage": ("magic", lambda same: same),
    }

    name: f.Name = ""
    kind: f.Kind
    damage: f.Formula
    damage_large: f.Formula | None = None
    magic: f.Modifier = 0
    magic_damage: f.Modifier | None = None

    @classmethod
    def _complete(cls, data: object) -> object:
        if isinstance(data, str):
            data = {"name": data}
        if not isinstance(data, dict):
            return data
        has_damage = data.get("damage") is not None
        if has_damage and data.get("kind") is not None:
            return data
        name = data.get("name")
        if row := f.WEAPONS.get(name):
            stated = {key: value for key, value in data.items() if value is not None}
            return ({"kind": row.kind} if has_damage else row._asdict()) | stated
        if name and not has_damage and "kind" not in data:
            raise MuggingError("unknown_weapon", "name", value=quoted(name), **f.WEAPONS.hint(name, "weapon"))
        raise MuggingError(
            "weapon_incomplete", "kind" if has_damage else "damage" if "kind" in data else "name"
        )


class Victim(Section):
    """The one who is struck. Armour class is descending; a number left as None comes from the tables.

    `hp` may be hit dice. `zero_hp` and `dead_at` are the rule of the victim's own game system, if it has one.
    """

    follows: ClassVar[Follows] = {
        "system_shock": ("constitution", tables.system_shock),
        "save_paralysis": ("level", tables.save_paralysis),
        "save_petrification": ("level", tables.save_petrification),
    }

    name: f.Name = ""
    hp: f.HitPointsOrDice
    temporary_damage: f.TemporaryDamage = 0
    size: f.Size = "M"
    armor_ac: f.ArmorClass = 10
    natural_ac: f.ArmorClass = 10
    shield: f.Modifier = 0
    protection: f.Modifier = 0
    dex_adjustment: f.Modifier = 0
    constitution: f.Constitution = 10
    system_shock: f.Percent | None = None
    level: f.LevelOrHitDice = 1
    save_paralysis: f.Modifier | None = None
    save_petrification: f.Modifier | None = None
    aware: f.YesOrNo = False
    helmet: f.YesOrNo = False
    in_combat: f.YesOrNo = False
    unconscious: f.YesOrNo = False
    helpless: f.YesOrNo = False
    immune: f.YesOrNo = False
    head_reachable: f.YesOrNo = True
    zero_hp: f.ZeroHpRule | None = None
    dead_at: f.DeathLine = f.DEAD_AT

    @property
    def possible_hp(self) -> tuple[int, ...]:
        """The hit points, or all that the hit dice can give. The least comes first."""
        return (self.hp,) if isinstance(self.hp, int) else self.hp.possible_hit_points


OF_THE_MOMENT = ("aware", "in_combat", "head_reachable")
"""The victim's keys that belong to the scene, and are on no sheet."""


class Options(Model):
    """The GM's choices. The rule set and the game system decide any that is None."""

    multiplier_bonus: f.Bonus = 1
    zero_hp: f.ZeroHpOption | None = None
    dead_at: f.DeathLine | None = None


SECTIONS: dict[str, type[Model]] = {
    "attacker": Attacker,
    "weapon": Weapon,
    "victim": Victim,
    "options": Options,
}
"""The parts of a scenario that have keys of their own."""

PLACEHOLDERS: dict[str, dict[str, object]] = {"victim": {"hp": 1}, "weapon": {"kind": "blunt", "damage": 0}}
"""Values for the keys that a scenario must have, for use where the rules will not read them."""

FOLLOWS = {**Attacker.follows, **Weapon.follows, **Victim.follows}
"""`Section.follows` of every section together."""


class Attempt(Model):
    """One attempt at a mugging: all that formulas can read. `mugging.Scenario` adds the rule set."""

    attacker: Attacker = Attacker.model_construct()
    weapon: Weapon
    victim: Victim
    situation_modifier: f.Modifier = 0
    options: Options = Options.model_construct()
    values: GivenValues = Field(default={})
    version: f.FormatVersion = 1

    def value(self, key: str) -> Any:
        """The value of a dotted `key`, from the tables if it was left blank."""
        if key.startswith(PREFIX):
            return self.values[key.removeprefix(PREFIX)]
        section, _, name = key.rpartition(".")
        part = getattr(self, section) if section else self
        return part.value(name) if name in FOLLOWS else getattr(part, name)

    def with_values(self, values: Mapping[str, object]) -> Self:
        """A copy with these answers for a rule file's own values, and no others."""
        return self.model_copy(update={"values": values})

    def with_attacker(self, **values: int) -> Self:
        """A copy in which the thief has these `values`."""
        return self.model_copy(update={"attacker": self.attacker.model_copy(update=values)})
