"""Published compendium actors and items, each against its own stat block."""

import json

import pytest

from tests.support.actors import WORLDS
from tests.support.encounters import change, document
from tests.support.goods import Heist, packing
from tests.support.samples import ACTOR_FILES, load, needs_samples, samples
from tests.support.scenarios import call
from tests.support.standin.sources import find

pytestmark = needs_samples

OTHER_ITEMS = ("armor-", "item-", "equipment-", "feature-", "ability-", "consumable-", "container-")

# Hit points, AC as its system prints it, the bare head's descending AC, size, level, save, THAC0.
ACTORS = {
    "ose/monster-bandit": (4, 6, 9, "M", 1, 13, 19),
    "ose/monster-brigand-a": (4, 6, 9, "M", 1, 14, 19),
    "ose/monster-earth-elemental": (72, -2, -2, "H", 16, 4, 8),
    "ose/monster-giant-centipede": (2, 9, 9, "T", 0, 16, 19),
    "ose/monster-green-slime": (9, 19, 19, "S", 2, 14, 18),
    "ose/monster-red-dragon": (45, -1, -1, "H", 10, 8, 11),
    "ose/monster-skeleton": (4, 7, 7, "M", 1, 14, 19),
    "ose/monster-goblin": (3, 6, 9, "S", 0, 16, 19),
    "ose/monster-halfling": (3, 7, 9, "S", 0, 10, 19),
    "ose/monster-hill-giant": (36, 4, 4, "L", 8, 10, 12),
    "ose/monster-kobold": (2, 7, 9, "S", 0, 16, 19),
    "ose/monster-noble": (13, 2, 9, "M", 3, 14, 17),
    "ose/monster-normal-human": (2, 9, 9, "M", 0, 16, 19),
    "ose/monster-ogre": (19, 5, 5, "L", 4, 12, 15),
    "ose/monster-pixie": (4, 3, 3, "T", 1, 13, 19),
    "ose/monster-trader": (4, 6, 9, "M", 1, 14, 19),
    "ose/monster-veteran-hd3": (13, 2, 9, "M", 3, 14, 17),
    "ose/monster-wererat": (13, 7, 7, "M", 3, 14, 17),
    "basicfantasyrpg/monster-caveman": ("2d8", 12, 9, "M", 2, 14, 18),
    "basicfantasyrpg/monster-gnome": ("1d8", 15, 9, "S", 1, 10, 19),
    "basicfantasyrpg/monster-gnome-sergeant": ("3d8", 15, 9, "S", 3, 10, 17),
    "basicfantasyrpg/monster-goblin": ("1d8-1", 14, 9, "S", 0, 14, 19),
    "basicfantasyrpg/monster-hill-giant": ("8d8", 15, 7, "H", 8, 12, 12),
    "basicfantasyrpg/monster-hobgoblin": ("1d8", 14, 9, "M", 1, 14, 19),
    "basicfantasyrpg/monster-kobold": ("1d4", 13, 9, "S", 0, 15, 19),
    "basicfantasyrpg/monster-ogre": ("4d8+1", 15, 8, "L", 4, 13, 16),
    "basicfantasyrpg/monster-orc": ("1d8", 14, 9, "M", 1, 14, 19),
    "basicfantasyrpg/monster-pixie": ("1d8", 17, 3, "S", 1, None, 19),
    "basicfantasyrpg/monster-wererat": ("3d8", 13, 7, "M", 3, 14, 17),
    "swords-wizardry/npc-bandit": ("1d8", 7, 9, "M", 1, 17, 18),
    "swords-wizardry/npc-goblin": ("1d6", 6, 9, "S", 0, 18, 19),
    "swords-wizardry/npc-hill-giant": ("8d8+2", 4, 4, "H", 8, 8, 11),
    "swords-wizardry/npc-human-sergeant-at-arms": ("3d8", 5, 9, "M", 3, 14, 16),
    "swords-wizardry/npc-human-soldier": ("1d8", 7, 9, "M", 1, 17, 18),
    "swords-wizardry/npc-normal-human": ("1d6", 9, 9, "M", 0, 18, 19),
    "swords-wizardry/npc-ogre": ("4d8+1", 5, 5, "L", 4, 13, 15),
    "dnd5e/character-riswynn-dwarf-rogue": (11, 13, 10, "M", 1, 12, 18),
    "dnd5e/npc-bandit": (11, 12, 10, "M", 2, 14, 18),
    "dnd5e/npc-commoner": (4, 10, 10, "M", 1, 15, 18),
    "dnd5e/npc-goblin": (7, 15, 10, "S", 2, 15, 18),
    "dnd5e/npc-guard": (11, 16, 10, "M", 2, 14, 18),
    "dnd5e/npc-hill-giant": (105, 13, 7, "H", 10, 11, 17),
    "dnd5e/npc-ogre": (59, 11, 10, "L", 7, 12, 18),
    "dnd5e/npc-sprite": (2, 15, 10, "T", 0, 15, 18),
    "dnd5e/npc-spy": (27, 12, 10, "M", 6, 15, 18),
    "dnd5e/npc-thug": (32, 11, 10, "M", 5, 13, 18),
    "dnd5e/npc-specter": (22, 12, 10, "M", 5, 15, 18),
    "dnd5e/npc2024-guard": (11, 16, 10, "M", 2, 14, 18),
    "dnd5e/npc2024-mage": (81, 15, 7, "M", 18, 15, 17),
    "dnd5e/npc2024-priest": (38, 13, 10, "M", 7, 14, 18),
    "dnd5e/character2024-krusk": (12, 18, 10, "M", 1, 13, 18),
    "dnd5e/character2024-merric": (14, 14, 8, "M", 1, 11, 18),
    "dnd5e/character2024-riswynn": (11, 14, 10, "M", 1, 13, 18),
}
IMMUNE = {
    "ose/monster-earth-elemental": "assumed",
    "ose/monster-green-slime": "assumed",
    "ose/monster-skeleton": "assumed",
    "dnd5e/npc-specter": "read",
}
PARTLY_KNOWN = ("hill-giant", "red-dragon", "normal-human", "sergeant-at-arms")
"""These names hold a word that no list has, so without a creature type their immunity is a guess."""

# Their first attack has no dice.
WITHOUT_DAMAGE = ("ose/monster-green-slime", "dnd5e/character2024-merric")
SHIELDS = {
    "basicfantasyrpg/monster-goblin": 1,
    "basicfantasyrpg/monster-hobgoblin": 1,
    "dnd5e/npc-goblin": 2,
    "dnd5e/npc-guard": 2,
    "dnd5e/npc2024-guard": 2,
    "dnd5e/character2024-krusk": 2,
}
WEAPONS = {
    "ose/weapon-club": ("blunt", "1d4", 0),
    "ose/weapon-dagger": ("hilt", "1d4", 0),
    "ose/weapon-mace": ("blunt", "1d6", 0),
    "ose/weapon-magic-mace-1": ("blunt", "1d6", 1),
    "ose/weapon-magic-sword-3": ("hilt", "1d8", 3),
    "ose/weapon-polearm": ("other", "1d10", 0),
    "ose/weapon-sling": ("other", "1d4", 0),
    "ose/weapon-staff": ("blunt", "1d4", 0),
    "ose/weapon-sword": ("hilt", "1d8", 0),
    "ose/weapon-war-hammer": ("blunt", "1d6", 0),
    "basicfantasyrpg/weapon-club": ("blunt", "1d4", 0),
    "basicfantasyrpg/weapon-cudgel": ("blunt", "1d4", 0),
    "basicfantasyrpg/weapon-dagger": ("hilt", "1d4", 0),
    "basicfantasyrpg/weapon-longsword": ("hilt", "1d8", 0),
    "basicfantasyrpg/weapon-mace": ("blunt", "1d8", 0),
    "basicfantasyrpg/weapon-warhammer": ("blunt", "1d6", 0),
    "swords-wizardry/weapon-club": ("blunt", "1d4", 0),
    "swords-wizardry/weapon-dagger": ("hilt", "1d4", 0),
    "swords-wizardry/weapon-mace-heavy": ("blunt", "1d6", 0),
    "dnd5e/weapon-club": ("blunt", "1d4", 0),
    "dnd5e/weapon-dagger": ("hilt", "1d4", 0),
    "dnd5e/weapon-light-hammer": ("blunt", "1d4", 0),
    "dnd5e/weapon-mace": ("blunt", "1d6", 0),
}


def export(data):
    return call(op="export", text=json.dumps(data))


def carrying(*names, **values):
    """The constructed thief of the items' system, with only these items, all equipped."""
    data = document(WORLDS[names[0].split("/")[0]].thief(), live=False)
    data["items"] = [load(name) for name in names]
    for item in data["items"]:
        item.get("system", item.get("data"))["equipped"] = True
    change(data, values)
    return export(data)


def test_every_sample_actor_and_weapon_is_checked():
    assert (samples(*ACTOR_FILES), samples("weapon-")) == (set(ACTORS), set(WEAPONS))
    rest = samples("") - samples(*ACTOR_FILES, "weapon-", *OTHER_ITEMS, "LICENSE", "NOTICE", "SOURCES")
    assert rest == {"ars/template-2023.08.06"}


@pytest.mark.parametrize("name", ACTORS)
def test_an_actor_reads_to_its_stat_block_or_names_what_is_missing(name):
    reply = export(load(name))
    victim, system = reply["victim"], name.split("/")[0]
    body = min(victim["armor_ac"], victim["natural_ac"])
    whole_ac = body - victim["shield"] - victim["protection"] + victim["dex_adjustment"]
    printed_ac = whole_ac if system in ("ose", "swords-wizardry") else 20 - whole_ac
    rest = [victim[key] for key in ("natural_ac", "size", "level", "save_paralysis")]
    assert (victim["hp"], printed_ac, *rest, reply["attacker"]["thac0"]) == ACTORS[name]
    assert (reply["system"], victim["shield"], victim["helmet"]) == (system, SHIELDS.get(name, 0), False)
    source = IMMUNE.get(name, "assumed" if name.endswith(PARTLY_KNOWN) and system != "dnd5e" else "read")
    assert (victim["immune"], reply["sources"]["victim.immune"]) == (name in IMMUNE, source)

    missing = {key for key, source in reply["sources"].items() if source == "missing"}
    no_dice = {"weapons.0.damage", "weapons.0.damage_large"} if name in WITHOUT_DAMAGE else set()
    assert missing == {f"victim.{key}" for key, value in victim.items() if value is None} | no_dice


def test_the_sample_rogue_is_a_thief_with_two_hilts():
    reply = export(load("dnd5e/character-riswynn-dwarf-rogue"))
    assert (reply["attacker"]["thief_level"], reply["victim"]["constitution"]) == (1, 16)
    kinds = [(weapon["name"], weapon["kind"]) for weapon in reply["weapons"]]
    assert kinds == [("Dagger", "hilt"), ("Shortbow", "other"), ("Rapier", "hilt")]


@pytest.mark.parametrize(("name", "level"), [("riswynn", 1), ("krusk", 0), ("merric", 0)])
def test_of_the_2024_characters_only_the_rogue_is_a_thief(name, level):
    assert export(load(f"dnd5e/character2024-{name}"))["attacker"]["thief_level"] == level


def test_coins_packs_skills_and_poison_change_nothing_about_their_owner():
    harmless = samples("item-gold", "item-silver", "item-platinum", "container-", "consumable-")
    harmless |= samples("ability-", "feature-")
    for name in harmless:
        data = document(WORLDS[name.split("/")[0]].thief(), live=False)
        assert export(data | {"items": [*data["items"], load(name)]}) == export(data), name
    assert len(harmless) == 10


@pytest.mark.parametrize("name", WEAPONS)
def test_a_weapon_reads_to_its_entry(name):
    [weapon] = carrying(name)["weapons"]
    assert (weapon["kind"], weapon["damage"], weapon["magic"]) == WEAPONS[name]
    assert weapon["magic_damage"] == weapon["magic"]


@pytest.mark.parametrize(
    ("names", "typed", "expected"),
    [
        (["ose/armor-leather"], {}, (7, 0, False)),
        (["ose/armor-chainmail", "ose/armor-shield", "ose/item-helm-of-telepathy"], {}, (5, 1, True)),
        (["basicfantasyrpg/armor-leather-armor"], {"armorClass.value": 15}, (7, 0, False)),
        (
            ["basicfantasyrpg/armor-chain-mail", "basicfantasyrpg/armor-shield"],
            {"armorClass.value": 18},
            (5, 1, False),
        ),
        (["swords-wizardry/armor-leather", "swords-wizardry/armor-shield"], {"ac.value": 5}, (7, 1, False)),
        (["dnd5e/equipment-helm-of-telepathy"], {}, (10, 0, True)),
    ],
)
def test_armor_shields_and_helms_are_read_on_a_character(names, typed, expected):
    victim = carrying(*names, **typed)["victim"]
    assert (victim["armor_ac"], victim["shield"], victim["helmet"]) == expected


def test_an_item_on_its_own_is_named_as_one():
    items = samples("weapon-", *OTHER_ITEMS)
    assert {export(load(name))["error"]["message"] for name in items} == {
        "this is an item; export the actor who carries it"
    }


def test_a_new_ars_monster_has_one_hit_die_and_no_real_saves():
    templates = load("ars/template-2023")["Actor"]["templates"]
    reply = export({"name": "New", "type": "npc", "system": templates["base"] | templates["creature"]})
    assert (reply["system"], reply["victim"]["hp"], reply["victim"]["natural_ac"]) == ("ars", "1d8", 10)
    assert (reply["victim"]["save_paralysis"], reply["sources"]["victim.save_paralysis"]) == (14, "assumed")


def heist_on(name):
    system, victim = name.split("/")[0], load(name)
    items = (each for each in victim["items"] if isinstance(each, dict))  # Some packs list only ids.
    victim["items"] = [each | {"system": each.get("system", each.get("data"))} for each in items]
    for each in victim["items"]:  # One sample's item names a container that it does not have.
        if each["system"].get("container") and not find(victim["items"], each["system"]["container"]):
            each["system"]["container"] = None
    return Heist(system, WORLDS[system].thief().data | {"items": []}, victim)


@pytest.mark.parametrize("name", ACTORS)
def test_robbing_an_actor_moves_all_that_is_found_and_undo_brings_it_back(name):
    heist = heist_on(name)
    finds, packed = heist.finds, packing(heist.system, heist.victim)
    robbed = heist.rob()
    assert (heist.finds, Heist(heist.system, heist.victim, heist.thief).finds) == ({}, finds)
    assert packing(heist.system, heist.thief) == packed
    assert heist.give_back(robbed)["missing"] == []
    assert (heist.finds, packing(heist.system, heist.victim), heist.thief["items"]) == (finds, packed, [])
