"""What is guessed from names, items and descriptions, and that its source says so."""

import pytest

from tests.support import actors
from tests.support.actors import UNKNOWN, item
from tests.support.encounters import Ambush, change


def guess(ambush, key, **more):
    row = ambush.facts(**more)[key]
    assert row["source"] == "assumed"
    return row["value"]


def monster(name="Stranger", lore=""):
    ambush = Ambush("ose")
    ambush.guard["name"] = name
    change(ambush.guard, {"details.biography": lore})
    return ambush


@pytest.mark.parametrize(
    ("name", "kind", "magic"),
    [
        ("BLACKJACK +4", "sap", 4),
        ("Sapphire Dagger", "hilt", 0),
        ("Footman’s Mace, + 2", "blunt", 2),
        ("War Hammer", "blunt", 0),
        ("Two-handed sword", "hilt", 0),
        ("Staff sling", "other", 0),
        ("Battleaxe -1, cursed", "other", -1),
        ("Club 2d4+1", "blunt", 0),
        ("Frying pan", "blunt", 0),
        *[(name, "other", 0) for name in ("Polearm", "Pole arm", "Glaive-guisarme", "Hammer, lucern")],
        *[(name, "other", 0) for name in ("Longbow", "Crossbow, heavy", "Throwing Axes", "Bow of the Mace")],
        *[(name, "blunt", 0) for name in ("Rainbow Mace", "Claw hammer", "Axe handle", "Mace of the Bow")],
        ("Giant Weapon (Club)", "blunt", 0),
        ("Throwing knives", "hilt", 0),
        ("Épée, short sword", "hilt", 0),
    ],
)
def test_an_improvised_weapon_is_guessed_from_its_name(name, kind, magic):
    ambush = Ambush("ars", weapon=None, improvised=name)
    assert (guess(ambush, "weapon.kind"), guess(ambush, "weapon.magic")) == (kind, magic)


@pytest.mark.parametrize(
    ("name", "dice"),
    [("Sword, short", "1d6"), ("Broadsword", "2d4"), ("Mace, horseman’s", "1d6"), ("Morning star", None)],
)
def test_a_weapons_name_suggests_the_dice_of_the_most_exact_match(name, dice):
    assert Ambush("ars", weapon=None, improvised=name, ruleset="noah").values("weapon.damage") == (dice,)


def test_the_gm_sets_the_dice_of_a_weapon_that_no_table_knows():
    ambush = Ambush("ars", weapon=None, improvised="Frying pan", ruleset="noah")
    assert ambush.read()["missing"] == ["weapon.damage"]
    facts = ambush.facts(given={"weapon.damage": "D4 + 1"})
    assert (facts["weapon.damage_large"]["value"], facts["weapon.damage"]["lasting"]) == ("1d4+1", False)


def test_accepting_a_weapons_guessed_damage_keeps_what_was_guessed_against_large_victims():
    ambush = Ambush(UNKNOWN, ruleset="noah")
    ambush.club["name"] = "Long sword"
    keys = "weapon.damage", "weapon.damage_large"
    damage, large = (ambush.facts()[key] for key in keys)
    for accepted, source in ([damage], "assumed"), ([damage, large], "remembered"):
        ambush.club["remembered"] = [
            {key: row[key] for key in ("name", "value", "evidence")} for row in accepted
        ]
        assert (ambush.values(*keys), ambush.facts()[keys[1]]["source"]) == (("1d8", "1d12"), source)
    ambush.club["remembered"] = {"damage": "1d4"}
    assert ambush.values(*keys) == ("1d4", "1d4")


@pytest.mark.parametrize(
    ("name", "kind", "helmet"),
    [
        ("Great Helm", "gear", True),
        ("helmet, open-faced", "gear", True),
        ("Helmsman's whistle", "gear", False),
        ("Scroll of the Iron Helm", "gear", False),
        ("Helm of the Ancients", "spell", False),
    ],
)
def test_a_helmet_is_guessed_from_gear_in_any_system(name, kind, helmet):
    ambush = Ambush(UNKNOWN)
    ambush.guard["items"].append(item(name, kind))
    assert guess(ambush, "victim.helmet") is helmet


@pytest.mark.parametrize(("state", "helmet"), [("equipped", True), ("carried", False)])
def test_a_helmet_in_the_pack_is_not_on_the_head(state, helmet):
    ambush = Ambush("ars")
    ambush.guard["items"].append(actors.ars_armor("Helmet", "other", 0, state=state))
    assert guess(ambush, "victim.helmet") is helmet


@pytest.mark.parametrize(
    ("name", "lore", "size"),
    [
        ("Goblin Archer", "", "S"),
        ("Hobgoblin", "", "M"),
        ("Ogre", "", "L"),
        ("Giant, Hill", "", "H"),
        ("Giant Rat", "", "S"),
        ("Stranger", "<p>Gaunt, 8&ndash;10&rsquo; tall.</p>", "L"),
        ("Ogre", "A runt, 6 feet tall.", "M"),
    ],
)
def test_size_is_guessed_from_a_height_or_else_a_name(name, lore, size):
    assert guess(monster(name, lore), "victim.size") == size


def test_a_characters_size_comes_from_their_race_and_not_their_name():
    ambush = Ambush("basicfantasyrpg")
    ambush.thief["name"] = "Ogre"
    assert guess(ambush, "attacker.size") == "M"
    change(ambush.thief, {"race.value": "Halfling"})
    assert guess(ambush, "attacker.size") == "S"


@pytest.mark.parametrize(
    ("name", "lore", "worn", "shield", "helmet"),
    [
        ("Troll", "", False, 0, False),
        ("Troll", "This one wears chainmail and a helmet.", True, 0, True),
        ("Troll", "Armor Class: 4. It has natural armor.", False, 0, False),
        ("Elemental, Earth", "", False, 0, False),
        ("Giant Sturgeon", "A fish with armour plating.", False, 0, False),
        ("Gribble", "Shaggy predators of the hills.", False, 0, False),
        ("Gribble", "Tribal humanoids of the hills.", True, 0, False),
        ("Watchman", "They carry shields. Their captain has a helm.", True, 1, False),
        ("Watchman", "They never use a shield.", True, 0, False),
    ],
)
def test_a_description_suggests_what_this_creature_wears(name, lore, worn, shield, helmet):
    ambush = monster(name, lore)
    assert [guess(ambush, f"victim.{key}") for key in ("armor_worn", "shield", "helmet")] == [
        worn,
        shield,
        helmet,
    ]


@pytest.mark.parametrize(
    ("gear", "key", "evidence"),
    [
        (item("Shield +1", "armor"), "shield", "2, Shield +1"),
        (item("Cloak of Protection", "item"), "protection", "1, Cloak of Protection"),
        (item("Chain Shirt", "item"), "armor_worn", "True, Chain Shirt"),
        (item("Bite", "weapon"), "armor_worn", "False, Bite"),
        (item("Undead", "ability"), "immune", "True, Undead"),
    ],
)
def test_a_guess_that_rests_on_gear_names_it_as_evidence(gear, key, evidence):
    ambush = monster()
    ambush.guard["items"] = [gear]
    row = ambush.facts()[f"victim.{key}"]
    assert (row["source"], row["note"], row["evidence"]) == ("assumed", "item", evidence)


def test_a_thief_by_backstab_names_the_ability_as_evidence():
    ambush = Ambush("ose", weapon=None, improvised="Sap")
    ambush.thief = monster().guard | {"items": [item("Back-stab", "ability")]}
    assert ambush.facts()["attacker.thief_level"]["evidence"] == "1, Back-stab"


def test_magic_in_the_names_of_gear_is_taken_out_of_a_typed_ac():
    ambush = Ambush("basicfantasyrpg").mug_the_thief()
    ambush.guard["items"] += [item("Shield +1", "armor"), item("Ring of Protection +2", "item")]
    change(ambush.guard, {"armorClass.value": 19})
    assert (guess(ambush, "victim.shield"), guess(ambush, "victim.protection")) == (2, 2)
    assert ambush.values("victim.armor_ac") == (7,)


@pytest.mark.parametrize(
    ("dice", "level"),
    [
        *[("4+1", 4), ("4 + 1", 4), (3, 3), ("3**", 3), ("1+1", 1), ("5-5", 5), ("8d8+2", 8), ("d8", 1)],
        *[(1.0, 1), ("1.0-1", 0), ("2.0d8", 2), ([4], None)],
        *[("1/2", 0), ("½", 0), (0.5, 0), ("1-1", 0), ("1–1", 0), ("1d8-1", 0), ("1D4", 0), ("1-4 hp", 0)],
        *[("45-75 hp", None), ("special", None), ("", None), (None, None)],
    ],
)
def test_a_monsters_level_is_its_hit_dice(dice, level):
    ambush = Ambush("ars", ruleset="thiefs_handbook")
    change(ambush.guard, {"hitdice": dice})
    assert ambush.values("victim.level") == (level,)
