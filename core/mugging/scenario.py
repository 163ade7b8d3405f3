"""Everything that is known before the first die: the thief, the weapon, the victim and the options."""

from pydantic import ConfigDict

from mugging import fields as f
from mugging.errors import MuggingError, quoted
from mugging.validation import Model


class Attacker(Model):
    """The thief. A number left as None comes from the tables."""

    name: f.Name = ""
    thief_level: f.Level = 1
    strength: f.Strength = 10
    size: f.Size = "M"
    thac0: f.Modifier | None = None
    strength_hit: f.Modifier | None = None
    strength_damage: f.Modifier | None = None
    backstab_multiplier: f.Multiplier | None = None
    down: f.YesOrNo = False


class Weapon(Model):
    """A weapon from the table by `name`, or any `kind` with its `damage`."""

    model_config = ConfigDict(
        json_schema_extra={
            "required": [],
            "anyOf": [{"required": ["name"]}, {"required": ["kind", "damage"]}],
        }
    )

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
            given = {key: value for key, value in data.items() if value is not None}
            return ({"kind": row.kind} if has_damage else row._asdict()) | given
        if name and not has_damage and "kind" not in data:
            raise MuggingError("unknown_weapon", "name", value=quoted(name), **f.WEAPONS.hint(name, "weapon"))
        raise MuggingError(
            "weapon_incomplete", "kind" if has_damage else "damage" if "kind" in data else "name"
        )


class Victim(Model):
    """The one who is struck. Armour class is descending; a number left as None comes from the tables.

    `zero_hp` and `dead_at` are the rule of the victim's own game system, if it has one.
    """

    name: f.Name = ""
    hp: f.HitPoints
    size: f.Size = "M"
    armor_ac: f.ArmorClass = 10
    natural_ac: f.ArmorClass = 10
    shield: f.Modifier = 0
    protection: f.Modifier = 0
    dex_adjustment: f.Modifier = 0
    constitution: f.Constitution = 10
    system_shock: f.Percent | None = None
    level: f.Level = 1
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
    dead_at: f.DeathLine = -10


class Options(Model):
    """The table's own choices. One left as None is up to the rule set and the victim's game system."""

    multiplier_bonus: f.Bonus = 1
    zero_hp: f.ZeroHpOption | None = None
    dead_at: f.DeathLine | None = None


class Scenario(Model):
    """One attempt at a mugging."""

    ruleset: f.RuleSetId = "kerry"
    attacker: Attacker = Attacker.model_construct()
    weapon: Weapon
    victim: Victim
    situation_modifier: f.Modifier = 0
    waive: f.Waivers = ()
    options: Options = Options.model_construct()
    version: f.FormatVersion = 1
