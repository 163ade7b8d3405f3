"""Constructed actors for every game system. None is real data: each follows what we know of its system.

`WORLDS[id].thief()` is a level-5 thief with Strength 16, Dexterity 16, Constitution 15, 20 hit points,
leather armour, a club and a sap. `WORLDS[id].guard(hp)` is a bare-headed human in chain mail with a shield.
"""

import json
from collections.abc import Callable
from copy import deepcopy
from typing import NamedTuple

CLUB = "club000000000000"
SAP = "sap0000000000000"
UNKNOWN = "homebrew"


class Actor(NamedTuple):
    """`data` is what Foundry stores. `derived` is what a live document adds or replaces, by dotted path."""

    data: dict
    derived: dict


class World(NamedTuple):
    """`hp_path` starts at the document, and `bar` (the token's first bar) at `system`."""

    system: str
    settings: dict
    hp_path: str
    thief: Callable[[], Actor]
    guard: Callable[[int | None], Actor]

    @property
    def bar(self):
        return self.hp_path.removeprefix("system.").removesuffix(".value")


def item(name, kind, **system):
    item_id = "".join(filter(str.isalnum, name.lower()))[:16].ljust(16, "0")
    return {"_id": item_id, "name": name, "type": kind, "system": system}


def actor(name, kind, system, items=(), derived=None):
    return Actor({"name": name, "type": kind, "system": system, "items": list(items)}, derived or {})


def scores(key="value", **values):
    return {name: {key: value} for name, value in values.items()}


def under(prefix, **values):
    return {f"{prefix}.{name}": value for name, value in values.items()}


def ars_item(name, kind, state="", effects=(), attributes=None, **system):
    """Every ARS item has these fields, be it a sword or a class."""
    usual = {"type": "", "subtype": "", "magic": False, "skillmods": [], "identified": True}
    shared = {"alias": "", "itemList": [], "quantity": 1, "weight": 0}
    place = {"location": {"state": state, "parent": ""}, "attributes": usual | (attributes or {})}
    return item(name, kind, **shared | place | system) | {"effects": list(effects)}


def ars_effect(key, value, mode=2):
    """An effect with one change to `system.mods.<key>`."""
    changes = [{"key": f"system.mods.{key}", "mode": mode, "value": value, "priority": None}]
    return {"name": key, "changes": changes, "disabled": False, "transfer": True, "statuses": []}


def ars_save_effect(save, formula, properties=""):
    return ars_effect(f"saves.{save}", json.dumps({"formula": formula, "properties": properties}), mode=0)


def ars_weapon(name, normal, large, kind="bludgeoning", plus=0, state="equipped", **more):
    attack = {"type": "melee", "modifier": 0, "magicBonus": plus, "magicPotency": plus}
    damage = {"type": kind, "normal": normal, "large": large, "modifier": 0, "magicBonus": plus}
    usual = {"attack": attack, "damage": damage, "weight": 1, "cost": {"value": 0, "currency": "cp"}}
    return ars_item(name, "weapon", state, **usual | more)


def ars_unarmed():
    """The weapons that every character is given."""
    attacks = {"Brawl": "1d2", "Grapple": "1d2-1", "Overbear": "1d2-1"}
    return [
        ars_weapon(name, dice, dice, attributes={"type": "No-Drop"}, weight=0)
        for name, dice in attacks.items()
    ]


def ars_armor(name, kind, ac, modifier=0, state="equipped", effects=()):
    protection = {"type": kind, "ac": ac, "modifier": modifier}
    usual = {"protection": protection, "weight": 3, "cost": {"value": 0, "currency": "cp"}}
    return ars_item(name, "armor", state, effects, {"magic": bool(modifier)}, **usual)


def ars_class(name, level, active=True):
    advancement = [{"level": number + 1, "hp": 4} for number in range(level)]
    own = {"active": active, "matrixTable": name.lower(), "advancement": advancement}
    return ars_item(name, "class", attributes={"identified": False}, **own)


def ars_skill(name, target, **modifiers):
    none = dict.fromkeys(("class", "background", "ability", "armor", "item", "race", "other"), 0)
    features = {"type": "decending", "ability": "none", "target": target, "formula": "1d100"}
    features["modifiers"] = {"formula": "0", **none, **modifiers}
    return ars_item(name, "skill", "carried", features=features)


def ars_system(abilities, saves, thac0, hp, least_hp):
    """Coins are items, but the fields that once held them are still there, as text."""
    points = {"base": 0, "value": hp, "min": least_hp, "max": hp, "temp": 0, "tempmax": 0}
    return {
        "abilities": {name: {"value": score, "percent": 0, "base": 0} for name, score in abilities.items()},
        "saves": {name: {"value": save, "base": 0} for name, save in saves.items()},
        "attributes": {"hp": points, "ac": {"value": 10}, "thaco": {"value": thac0}, "size": "medium"},
        "currency": {"pp": "0", "gp": "0", "ep": "0", "sp": "0", "cp": ""},
        "mods": {},
    }


def ars_thief():
    """Shaped like a character of ARS 2025. She has no Move Quietly, so the GM is asked for that chance."""
    saves = {"paralyzation": 12, "petrification": 11}
    system = ars_system({"str": 16, "dex": 16, "con": 15}, saves, thac0=18, hp=20, least_hp=-10)
    items = [
        ars_class("Thief", 5),
        ars_weapon("Club", "1d6", "1d3"),
        ars_weapon("Sap", "1d2", "1d2"),
        *ars_unarmed(),
        ars_item("Backstab", "ability", attributes={"identified": False}),
        ars_skill("Hide in Shadows", "31"),
        ars_armor("Leather Armor", "armor", 8),
    ]
    derived = {
        **under("system.abilities.str", hit=0, dmg=1),
        **under("system.armorClass", armor=8, shield=0, dex=-2, rear=8, normal=6),
        "system.abilities.con.shock": 90,
        "matrixSlice": [24, 23, 22, 21, 20, 20, 20, 20, 20, 20, *range(19, 8, -1)],
    }
    return actor("Thief", "character", system, items, derived)


def ars_guard(hp):
    saves = {"paralyzation": 14, "petrification": 15}
    system = ars_system({"str": 10, "dex": 10, "con": 10}, saves, thac0=19, hp=hp, least_hp=0)
    items = [ars_armor("Chain Mail", "armor", 5), ars_armor("Shield", "shield", 1)]
    derived = {
        **under("system.abilities.str", hit=0, dmg=0),
        **under("system.armorClass", armor=5, shield=-1, dex=0, rear=5, normal=4),
        "system.abilities.con.shock": 70,
    }
    return actor("Guard", "npc", system | {"hitdice": "1"}, items, derived)


def as_in_ars_2023(modern):
    """The same ARS actor as the version of 2023 stores it.

    Coins are numbers on the actor, there are no unarmed weapons, and items' effects are copied to the actor.
    """
    data = deepcopy(modern.data)
    data["system"]["currency"] = dict.fromkeys(data["system"]["currency"], 0)
    data["items"] = [each for each in data["items"] if each not in ars_unarmed()]
    for each in data["items"]:
        copies = [effect | {"origin": f"Actor.thief.Item.{each['_id']}"} for effect in each["effects"]]
        data["effects"] = data.get("effects", []) + [copy | {"transfer": False} for copy in copies]
    return Actor(data, modern.derived)


def ose_weapon(name, damage, bonus=0):
    tags = [{"title": "Blunt", "value": "Blunt"}]
    return item(name, "weapon", damage=damage, bonus=bonus, melee=True, missile=False, tags=tags)


def ose_armor(name, kind, ac):
    aac = ac if kind == "shield" else 19 - ac
    return item(name, "armor", type=kind, ac={"value": ac}, aac={"value": aac}, equipped=True)


def ose_thief():
    system = {
        "hp": {"value": 20, "max": 20, "hd": "5d4"},
        "scores": scores(str=16, dex=16, con=15),
        "thac0": {"value": 17, "bba": 2, "mod": {"melee": 0}},
        "ac": {"mod": 0},
        "aac": {"mod": 0},
        "saves": scores(paralysis=11),
        "details": {"class": "Thief", "level": 5},
    }
    items = [ose_weapon("Club", "1d4"), ose_weapon("Sap", "1d2"), ose_armor("Leather", "light", 7)]
    derived = {
        **under("system.scores", **{"str.mod": 2, "dex.mod": 2}),
        "system.ac.value": 5,
        "system.aac.value": 14,
    }
    return actor("Thief", "character", system, items, derived)


def ose_guard(hp):
    system = {
        "hp": {"value": hp, "max": hp, "hd": "1d8"},
        "thac0": {"value": 19, "bba": 0, "mod": {"melee": 0}},
        "ac": {"value": 4, "mod": 0},
        "aac": {"value": 15, "mod": 0},
        "saves": scores(paralysis=14),
        "details": {"biography": "<p>A town guard in chain mail, who carries a shield.</p>"},
    }
    return actor("Guard", "monster", system)


def hyp3e_weapon(name, damage):
    return item(name, "weapon", damage=damage, dmgType="bludgeoning", atkMod=0, dmgMod=0, melee=True)


def hyp3e_thief():
    system = {
        "hp": {"value": 20, "max": 20, "min": 0, "tempHp": 0},
        "ac": {"value": 9, "dr": 0, "tempAcMod": 0},
        "fa": 0,
        "fightingAbility": {"value": 3},
        "attributes": {
            "str": {"value": 16, "curr": 10, "atkMod": 0, "dmgMod": 0},
            "dex": {"value": 16, "curr": 10, "defMod": 0},
            "con": {"value": 15, "curr": 10, "traumaSurvive": 0},
        },
        "saves": {"death": {"value": 14, "curr": 0}, "transformation": {"value": 14, "curr": 0}},
        "details": {"class": "Thief", "level": {"value": 5}, "race": "Common"},
    }
    leather = item("Leather Armour", "armor", type="light", ac=7, equipped=True)
    derived = {
        **under("system.attributes.str", curr=16, atkMod=1, dmgMod=1),
        **under("system.attributes.dex", curr=16, defMod=1),
        **under("system.attributes.con", curr=15, traumaSurvive=85),
        **under("system.saves", **{"death.curr": 14, "transformation.curr": 14}),
        **under("system", fa=3, baseClass="thief", **{"ac.value": 6, "hp.min": -10}),
    }
    items = [hyp3e_weapon("Club", "1d4"), hyp3e_weapon("Sap", "1d2"), leather]
    return actor("Thief", "character", system, items, derived)


def hyp3e_guard(hp):
    system = {
        "npcType": "npc",
        "hd": "1d8",
        "size": "M",
        "hp": {"value": hp, "max": hp, "min": 0, "tempHp": 0},
        "ac": {"value": 4, "dr": 1, "tempAcMod": 0},
        "fa": 0,
        "fightingAbility": {"value": 1},
        "saves": {"death": {"value": 16, "curr": 0}, "transformation": {"value": 16, "curr": 0}},
    }
    items = [
        item("Chain Mail", "armor", type="medium", ac=5, equipped=True),
        item("Small Shield", "shield", type="small", ac=1, equipped=True),
    ]
    derived = under("system", fa=1, **{"saves.death.curr": 16, "saves.transformation.curr": 16, "hp.min": -3})
    return actor("Guard", "npc", system, items, derived)


def basic_weapon(name, damage, bonus=0):
    return item(name, "weapon", **scores(damage=damage, bonusAb=bonus, range="Melee"))


def basic_thief():
    system = {
        **scores(armorClass=15, attackBonus=3, level=5, race="Human", **{"class": "Thief"}),
        "hitPoints": {"value": 20, "max": 20},
        "abilities": scores(str=16, dex=16, con=15),
        "saves": scores(paralysis=12),
    }
    leather = item("Leather Armor", "armor", armorClass={"value": 13})
    items = [basic_weapon("Club", "1d4"), basic_weapon("Sap", "1d2"), leather]
    return actor(
        "Thief", "character", system, items, under("system.abilities", **{"str.bonus": 2, "dex.bonus": 2})
    )


def basic_guard(hp):
    system = {
        **scores(armorClass=16, attackBonus=1),
        "hitPoints": {"value": hp, "max": hp},
        "hitDice": {"number": 1, "size": "d8", "mod": 0},
        "saves": scores(paralysis=14),
    }
    items = [
        item("Chain Mail", "armor", armorClass={"value": 15}),
        item("Shield", "armor", armorClass={"value": 1}),
    ]
    return actor("Guard", "monster", system, items)


def wizardry_weapon(name, damage, modifier="0"):
    return item(name, "weapon", damageFormula=damage, modifier=modifier, missile=False)


def wizardry_thief():
    system = {
        **scores(ac=6, aac=13, save=11, level=5),
        "hp": {"value": 20, "max": 20},
        "tHAC0": 18,
        "tHAACB": 1,
        "class": "Thief",
        "ancestry": "Human",
        "abilities": scores(str=16, dex=16, con=15),
        "modifiers": scores(toHit=0, damage=0),
    }
    leather = item("Leather", "armor", effectOnAC="2")
    items = [wizardry_weapon("Club", "1d4"), wizardry_weapon("Sap", "1d2"), leather]
    return actor("Thief", "character", system, items)


def wizardry_guard(hp):
    system = {
        **scores(ac=4, aac=15, save=17),
        "hp": {"value": hp, "max": hp},
        "tHAC0": 18,
        "tHAACB": 1,
        "hd": "1",
    }
    items = [item("Chain", "armor", effectOnAC="4"), item("Shield", "armor", effectOnAC="1")]
    return actor("Guard", "npc", system, items)


def adnd2e_weapon(name, medium, large):
    return item(name, "weapon", damageVsSM=medium, damageVsL=large, damageType="bludgeoning", magicBonus=0)


def adnd2e_thief():
    system = {
        "abilities": scores("score", dex=16, con=15) | {"str": {"score": 16, "exceptional": None}},
        "attributes": {
            "hp": {"value": 20, "max": 0, "temp": 0},
            "thac0": {"base": 20, "melee": 20},
            "ac": {"normal": 10, "rearAttack": 10},
        },
        "saves": scores("effectiveTarget", ppd=20, pp=20),
        "classes": [],
    }
    items = [
        item("Thief", "class", chassisId="thief", xp=12_000, hpRolls=[4, 3, 3, 2, 3]),
        adnd2e_weapon("Club", "1d6", "1d3"),
        adnd2e_weapon("Sap", "1d2", "1d2"),
        item("Leather Armor", "armor", baseAc=8, isShield=False, magicBonus=0, equipped=True),
    ]
    derived = {
        **under("system.abilities.str.mods", hitProb=0, damageAdj=1),
        **under("system.attributes", **{"hp.max": 20, "thac0.base": 18, "ac.normal": 6, "ac.rearAttack": 8}),
        **under("system.saves", **{"ppd.effectiveTarget": 12, "pp.effectiveTarget": 11}),
        "system.abilities.con.mods.systemShock": 90,
        "system.classes": [{"chassisId": "thief", "level": 5}],
    }
    return actor("Thief", "character", system, items, derived)


def adnd2e_guard(hp):
    system = {
        "hd": {"count": 1, "dieType": 8, "bonus": 0},
        "attributes": {"hp": {"value": hp, "max": hp}, "ac": {"value": 4}, "thac0": {"value": 19}},
        "saves": {"mode": "explicit", "explicit": {"ppd": 14, "pp": 15}},
        "details": {"size": "medium", "description": "<p>Wears chain mail and carries a shield.</p>"},
    }
    return actor("Guard", "creature", system)


def dnd5e_weapon(name, faces, plus=None):
    base = {"number": 1, "denomination": faces, "bonus": "", "types": ["bludgeoning"]}
    return item(name, "weapon", damage={"base": base}, magicalBonus=plus, type={"value": "simpleM"})


def dnd5e_armor(name, kind, value, dex=None):
    return item(name, "equipment", type={"value": kind}, armor={"value": value, "dex": dex}, equipped=True)


def dnd5e_thief():
    system = {
        "abilities": scores(str=16, dex=16) | {"con": {"value": 15, "proficient": 0}},
        "attributes": {"hp": {"value": 20, "max": None, "temp": None}, "ac": {"calc": "default"}},
        "traits": {"size": "med"},
    }
    items = [
        item("Rogue", "class", identifier="rogue", levels=5),
        dnd5e_weapon("Club", 4),
        dnd5e_weapon("Sap", 2),
        dnd5e_armor("Leather Armor", "light", 11),
    ]
    derived = {
        **under("system.attributes.ac", value=14, armor=11, dex=3, shield=0, bonus=0),
        **under("system.attributes", prof=3, **{"hp.max": 20}),
        "system.abilities.con.save.value": 2,
    }
    return actor("Thief", "character", system, items, derived)


def dnd5e_guard(hp):
    points = {"value": hp, "max": hp, "temp": None, "formula": "2d8 + 2"}
    system = {
        "abilities": scores(str=13, dex=12) | {"con": {"value": 12, "proficient": 0}},
        "attributes": {"hp": points, "ac": {"calc": "default"}},
        "traits": {"size": "med"},
        "details": {"cr": 0.125},
    }
    items = [dnd5e_armor("Chain Shirt", "medium", 13, dex=2), dnd5e_armor("Shield", "shield", 2)]
    derived = {
        **under("system.attributes.ac", value=16, armor=13, dex=1, shield=2, bonus=0),
        "system.attributes.prof": 2,
        "system.abilities.con.save.value": 1,
    }
    return actor("Guard", "npc", system, items, derived)


def unknown_thief():
    items = [item("Club", "weapon"), item("Sap", "weapon")]
    return actor("Thief", "character", {"vigour": {"value": 20, "max": 20}}, items)


def unknown_guard(hp):
    items = [item("Chain Mail", "gear"), item("Shield", "gear")]
    return actor("Guard", "npc", {"vigour": {"value": hp, "max": hp}}, items)


UNKNOWN_FACTS = {"attacker.thief_level": 5, "attacker.strength": 16, "victim.all_in_ac": 4}
"""What the GM must tell the prompt in the unknown system."""

WORLDS = {
    world.system: world
    for world in (
        World("ars", {"systemVariant": "2"}, "system.attributes.hp.value", ars_thief, ars_guard),
        World("ose", {"ascendingAC": False}, "system.hp.value", ose_thief, ose_guard),
        World("hyp3e", {}, "system.hp.value", hyp3e_thief, hyp3e_guard),
        World("basicfantasyrpg", {}, "system.hitPoints.value", basic_thief, basic_guard),
        World(
            "swords-wizardry", {"useAscendingAC": False}, "system.hp.value", wizardry_thief, wizardry_guard
        ),
        World("adnd2e", {}, "system.attributes.hp.value", adnd2e_thief, adnd2e_guard),
        World("dnd5e", {}, "system.attributes.hp.value", dnd5e_thief, dnd5e_guard),
        World(UNKNOWN, {}, "system.vigour.value", unknown_thief, unknown_guard),
    )
}

KNOWN = [system for system in WORLDS if system != UNKNOWN]
