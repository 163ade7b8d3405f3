"""What each adapter reads from the constructed actors."""

from fractions import Fraction

import pytest

from tests.support import actors
from tests.support.actors import KNOWN, SAP, UNKNOWN, WORLDS, item
from tests.support.encounters import ABSENT, FLAGS, Ambush, change, put

RULESETS = FLAGS["rulesets"]
live_or_not = pytest.mark.parametrize("live", [True, False], ids=["live", "derived values absent"])


def everything(ambush, section):
    rows = {key: row for ruleset in RULESETS for key, row in ambush.facts(ruleset=ruleset).items()}
    return {key.partition(".")[2]: row["value"] for key, row in rows.items() if key.startswith(section)}


def pick(facts, names):
    return tuple(facts[name] for name in names.split())


def needs(ambush, **more):
    """The lowest d20 that hits, as the odds give it."""
    return Fraction(ambush.read(**more)["odds"]["chances"]["miss"]) * 20 + 1


THIEVES = {  # THAC0, Strength to hit, Strength damage
    "ars": (18, 0, 1),
    "ose": (17, 2, 2),
    "hyp3e": (17, 1, 1),
    "basicfantasyrpg": (17, 2, 2),
    "swords-wizardry": (18, 0, 0),
    "adnd2e": (18, 0, 1),
    "dnd5e": (17, 3, 3),
}

PARTS = "armor_ac natural_ac shield protection dex_adjustment system_shock save_paralysis save_petrification"
GUARDS = {
    "ars": (5, 10, 1, 0, 0, 70, 14, 15),
    "ose": (5, 9, 1, 0, 0, 70, 14, 14),
    "hyp3e": (5, 9, 1, 0, 0, 75, 16, 16),
    "basicfantasyrpg": (5, 9, 1, 0, 0, 70, 14, 14),
    "swords-wizardry": (5, 9, 1, 0, 0, 70, 17, 17),
    "adnd2e": (5, 10, 1, 0, 0, 70, 14, 15),
    "dnd5e": (7, 10, 2, 0, -1, 80, 14, 14),
    UNKNOWN: (5, 10, 1, 0, 0, 70, 14, 15),
}
CHARACTERS = {
    "ars": (8, 10, 0, 0, -2, 90, 12, 11),
    "ose": (7, 9, 0, 0, -2, 90, 11, 11),
    "hyp3e": (7, 9, 0, 0, -1, 85, 14, 14),
    "basicfantasyrpg": (7, 9, 0, 0, -2, 90, 12, 12),
    "swords-wizardry": (7, 9, 0, 0, -1, 90, 11, 11),
    "adnd2e": (8, 10, 0, 0, -2, 90, 12, 11),
    "dnd5e": (9, 10, 0, 0, -3, 90, 13, 13),
}


@live_or_not
@pytest.mark.parametrize("system", KNOWN)
def test_a_thief_is_read_by_their_own_systems_tables(system, live):
    facts = everything(Ambush(system, live=live), "attacker")
    assert pick(facts, "thief_level strength backstab_multiplier size") == (5, 16, 3, "M")
    assert pick(facts, "thac0 strength_hit strength_damage") == THIEVES[system]


@live_or_not
@pytest.mark.parametrize("system", WORLDS)
def test_a_guard_in_chain_mail_is_read(system, live):
    facts = everything(Ambush(system, live=live), "victim")
    assert pick(facts, "hp size helmet") == (12, "M", False)
    assert pick(facts, PARTS) == GUARDS[system]


@live_or_not
@pytest.mark.parametrize("system", KNOWN)
def test_a_character_is_read_as_a_victim(system, live):
    facts = everything(Ambush(system, live=live).mug_the_thief(), "victim")
    assert pick(facts, "hp constitution level") == (20, 15, 5)
    assert pick(facts, PARTS) == CHARACTERS[system]


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("system", KNOWN)
def test_complete_sheets_can_be_approved_with_one_click(system, ruleset):
    assert Ambush(system).read(ruleset=ruleset)["ready"]


@pytest.mark.parametrize("system", ["ars", "dnd5e"])
def test_where_a_system_stores_everything_only_the_helmet_is_assumed(system):
    facts = Ambush(system).facts(alertness="unaware")
    assert [key for key, row in facts.items() if row["source"] == "assumed"] == ["victim.helmet"]


@pytest.mark.parametrize("system", WORLDS)
def test_a_sap_is_suggested_by_its_name(system):
    row = Ambush(system, weapon=SAP).facts()["weapon.kind"]
    assert (row["value"], row["source"]) == ("sap", "assumed")


def test_the_development_build_of_ose_is_read_like_ose():
    assert Ambush("ose").read(system="ose-dev") == Ambush("ose").read()


def test_each_system_has_its_own_round_length():
    seconds = [FLAGS["systems"][system]["round_seconds"] for system in KNOWN]
    assert seconds == [60, 10, 10, 10, 60, 60, 6]


# Each row: the system, its settings, the guard's paths for an AC, and whether a d20 total hits that AC.
ATTACKS = {
    "ars": ("ars", {}, lambda ac: {"attributes.ac.value": ac}, lambda d20, ac: d20 >= 18 - ac),
    "ose": ("ose", {}, lambda ac: {"ac.value": ac}, lambda d20, ac: d20 + 2 + ac >= 17),
    "ose ascending": (
        "ose",
        {"ascendingAC": True},
        lambda ac: {"aac.value": ac + 12},
        lambda d20, ac: d20 + 2 + 2 >= ac + 12,
    ),
    "hyp3e": ("hyp3e", {}, lambda ac: {"ac.value": ac}, lambda d20, ac: d20 + 3 + 1 >= 20 - ac),
    "basicfantasyrpg": (
        "basicfantasyrpg",
        {},
        lambda ac: {"armorClass.value": ac + 14},
        lambda d20, ac: d20 + 3 + 2 >= ac + 14,
    ),
    "swords-wizardry": ("swords-wizardry", {}, lambda ac: {"ac.value": ac}, lambda d20, ac: d20 >= 18 - ac),
    "swords-wizardry ascending": (
        "swords-wizardry",
        {"useAscendingAC": True},
        lambda ac: {"aac.value": ac + 12},
        lambda d20, ac: d20 + 1 >= ac + 12,
    ),
    "adnd2e": ("adnd2e", {}, lambda ac: {"attributes.ac.value": ac}, lambda d20, ac: d20 >= 18 - ac),
    "dnd5e": (
        "dnd5e",
        {},
        lambda ac: {"attributes.ac": {"calc": "flat", "flat": ac + 14}, "abilities.dex.value": 10},
        lambda d20, ac: d20 + 3 + 3 >= ac + 14,
    ),
}


@pytest.mark.parametrize("ac", range(-2, 10))
@pytest.mark.parametrize("attack", ATTACKS)
def test_the_d20_needed_is_the_systems_own(attack, ac):
    system, settings, paths, hits = ATTACKS[attack]
    ambush = Ambush(system, live=False)
    ambush.settings |= settings
    ambush.guard["items"] = []
    change(ambush.guard, paths(ac))
    own = next(d20 for d20 in range(2, 21) if d20 == 20 or hits(d20, ac))
    assert needs(ambush, given={"situation_modifier": -4, "victim.shield": 0}) == own


MATRIX = {  # From AC -10 to 10.
    1: [26, 25, 24, 23, 22, 21, 20, 20, 20, 20, 20, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11],
    5: [24, 23, 22, 21, 20, 20, 20, 20, 20, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9],
    12: [21, 20, 20, 20, 20, 20, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6],
    21: [20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0],
}


@pytest.mark.parametrize("live", [True, False], ids=["the sheet's row", "the thief's table"])
@pytest.mark.parametrize("level", MATRIX)
def test_osric_hits_by_the_matrix_with_its_repeated_twenties(level, live):
    ambush = Ambush("ars", live=False)
    ambush.settings["systemVariant"] = "0"
    ambush.thief["items"][0] = actors.ars_class("Fighter" if live else "Thief", level)
    if live:
        ambush.thief["matrixSlice"] = MATRIX[level]
    for ac, cell in zip(range(-10, 11), MATRIX[level], strict=True):
        given = {"victim.armor_ac": ac, "situation_modifier": 3}
        assert needs(ambush, given=given) == max(cell - 4 - 3, 2)


def test_a_thac0_from_the_gm_beats_the_matrix():
    ambush = Ambush("ars")
    ambush.settings["systemVariant"] = "1"
    row = ambush.facts(given={"attacker.thac0": 12, "victim.armor_ac": -4})["attacker.thac0"]
    assert (row["value"], row["sheet"]) == (12, 16)


def test_the_thiefs_matrix_is_only_a_guess_for_another_class():
    ambush = Ambush("ars", live=False)
    ambush.settings["systemVariant"] = "0"
    ambush.thief["items"].append(actors.ars_class("Fighter", 4))
    assert ambush.facts()["attacker.thac0"]["source"] == "assumed"


@pytest.mark.parametrize(("variant", "expected"), [("0", (6, 91)), ("1", (6, 91)), ("2", (7, 90))])
def test_ars_uses_the_tables_of_its_edition(variant, expected):
    ambush = Ambush("ars", live=False).mug_the_thief()
    ambush.settings["systemVariant"] = variant
    change(ambush.thief, {"abilities.str.value": 19})
    assert ambush.values("attacker.strength_damage", "victim.system_shock", ruleset="noah") == expected


@pytest.mark.parametrize(
    ("score", "percent", "expected"), [(18, 76, ("18/76", 4)), (18, 100, ("18/00", 6)), (17, 76, (17, 1))]
)
@pytest.mark.parametrize(
    ("system", "keys"), [("ars", ("value", "percent")), ("adnd2e", ("score", "exceptional"))]
)
def test_exceptional_strength_counts_only_at_18(system, keys, score, percent, expected):
    ambush = Ambush(system, live=False)
    change(ambush.thief, {"abilities.str": dict(zip(keys, (score, percent), strict=True))})
    assert ambush.values("attacker.strength", "attacker.strength_damage") == expected


def ose_class(key, level):
    return item(key.title(), "class", key=key, level=level)


def with_classes(system, classes, *, live=False):
    ambush = Ambush(system, live=live)
    if isinstance(classes, dict):
        change(ambush.thief, classes)
    else:
        ambush.thief["items"] = [each for each in ambush.thief["items"] if each["type"] != "class"] + classes
    return ambush


@pytest.mark.parametrize(
    ("system", "classes", "level"),
    [
        ("ars", [actors.ars_class("Fighter", 7), actors.ars_class("Thief", 3)], 3),
        ("ars", [actors.ars_class("Fighter", 7)], 0),
        ("ars", [item("Thief", "class", advancement={"0": {}, "1": {}})], 2),
        ("ars", [actors.ars_class("Thief", 5, active=False), actors.ars_class("Mage", 5)], 0),
        ("ars", [actors.ars_class("Thief", 5, active=False), actors.ars_class("Mage", 6)], 5),
        ("ars", [], None),
        ("ose", [ose_class("fighter", 7), ose_class("thief", 3)], 3),
        ("ose", [ose_class("fighter", 7)], 0),
        ("ose", {"details.class": "Fighter/Thief", "details.level": "4/6"}, 6),
        ("ose", {"details.class": "Thief 3 / Magic-User 7", "details.level": 7}, 3),
        ("ose", {"details.class": " THIEF "}, 5),
        ("ose", {"details.class": "Voleuse"}, 5),
        ("ose", {"details.class": "Cleric"}, 0),
        ("ose", {"details.class": ""}, None),
        ("ose", {"details.level": "high"}, None),
        ("hyp3e", {"details.class": "Purloiner"}, 5),
        ("hyp3e", {"details.class": "Fighter"}, 0),
        ("basicfantasyrpg", {"class.value": "Magic-User/Thief"}, 5),
        ("basicfantasyrpg", {"class.value": "Fighter"}, 0),
        ("swords-wizardry", {"class": "Assassin"}, 5),
        ("swords-wizardry", {"class": "Monk"}, 0),
        ("adnd2e", [item("Mage", "class", chassisId="mage", xp=0, hpRolls=[4])], 0),
        ("adnd2e", [item("Thief", "class", chassisId="thief", xp=439_999)], 11),
        ("dnd5e", [item("Bard", "class", identifier="bard", levels=9)], 0),
        (
            "dnd5e",
            [
                item("Bard", "class", identifier="bard", levels=9),
                item("R", "class", identifier="rogue", levels=2),
            ],
            2,
        ),
    ],
)
def test_the_thief_level_is_that_of_the_thief_class_alone(system, classes, level):
    assert with_classes(system, classes).values("attacker.thief_level") == (level,)


def test_adnd2e_reads_a_live_multi_class_and_a_dormant_thief():
    classes = [{"chassisId": "fighter", "level": 4}, {"chassisId": "thief", "level": 6}]
    ambush = with_classes("adnd2e", {"classes": classes}, live=True)
    assert ambush.values("attacker.thief_level") == (6,)
    change(ambush.thief, {"multiclass.dualClass": {"dormantChassisId": "thief", "surpassed": False}})
    assert ambush.values("attacker.thief_level") == (0,)


def test_a_stat_block_is_a_thief_only_by_suggestion():
    ambush = Ambush("ose", weapon=None, improvised="Cudgel")
    ambush.thief = Ambush("ose").guard
    change(ambush.thief, {"hp.hd": "3d8"})
    assert ambush.values("attacker.thief_level") == (0,)
    ambush.thief["items"].append(item("Back-stab", "ability"))
    row = ambush.facts()["attacker.thief_level"]
    assert (row["value"], row["source"]) == (3, "assumed")


@pytest.mark.parametrize(("live", "expected"), [(True, (17, 11)), (False, (14, 10))])
def test_ose_class_items_give_thac0_and_saves_when_the_sheets_own_are_stale(live, expected):
    ambush = with_classes("ose", [ose_class("fighter", 7), ose_class("thief", 3)], live=live).mug_the_thief()
    assert ambush.values("attacker.thac0", "victim.save_paralysis", ruleset="noah") == expected


def test_a_new_ars_sheets_twenties_give_way_to_the_tables():
    ambush = Ambush("ars", live=False)
    change(ambush.thief, {"attributes.thaco.value": 20})
    change(ambush.guard, {"saves.paralyzation.value": 20, "hitdice": "4+1"})
    facts = ambush.facts(ruleset="noah")
    assert facts["attacker.thac0"]["value"] == 18
    assert pick(facts["victim.save_paralysis"], "value source") == (13, "assumed")


@pytest.mark.parametrize(
    ("gear", "expected"),
    [
        ([actors.ars_armor("Ring", "ring", 0, 2), actors.ars_armor("Ring B", "ring", 0, 1)], (8, 2)),
        ([actors.ars_armor("Cloak", "cloak", 0, 1)], (8, 1)),
        ([actors.ars_armor("Ring", "ring", 0, 2), actors.ars_armor("Chain +1", "armor", 5, 1)], (4, 0)),
        ([actors.ars_armor("Plate", "armor", 3, state="carried")], (8, 0)),
    ],
)
def test_ars_armor_stacks_by_the_systems_rules(gear, expected):
    ambush = Ambush("ars", live=False).mug_the_thief()
    ambush.guard["items"] += gear
    assert ambush.values("victim.armor_ac", "victim.protection") == expected


def test_ars_takes_magic_protection_from_its_own_rear_ac():
    ambush = Ambush("ars")
    change(ambush.guard, {"armorClass.rear": 2})
    assert ambush.values("victim.armor_ac", "victim.protection") == (5, 3)


def test_an_ars_monsters_own_ac_is_split():
    ambush = Ambush("ars", live=False)
    ambush.guard |= {"name": "Ogre", "items": []}
    change(ambush.guard, {"attributes.ac.value": 5})
    assert ambush.values("victim.all_in_ac", "victim.armor_worn", "victim.natural_ac") == (5, False, 5)


def test_a_helmet_entered_as_ose_armor_does_not_replace_the_suit():
    ambush = Ambush("ose").mug_the_thief()
    ambush.guard["items"].insert(0, actors.ose_armor("Helmet", "light", 9))
    assert ambush.values("victim.armor_ac", "victim.helmet") == (7, True)


def test_a_hyperborean_ring_protects_from_behind_and_a_shield_does_not():
    ambush = Ambush("hyp3e", live=False).mug_the_thief()
    ambush.guard["items"] += [
        item("Ring", "shield", type="passive", ac=1, equipped=True),
        item("Old Shield", "armor", type="shield", ac=2, equipped=True),
    ]
    assert pick(everything(ambush, "victim"), "all_in_ac armor_ac shield protection") == (3, 7, 2, 1)


@pytest.mark.parametrize(
    ("method", "gear", "expected"),
    [
        ("default", [actors.dnd5e_armor("Plate", "heavy", 18)], (2, 10, 0)),
        ("default", [actors.dnd5e_armor("Half Plate", "medium", 15, dex=2)], (5, 10, -2)),
        ("mage", [], (7, 7, -3)),
        ("unarmoredBarb", [], (8, 8, -3)),
    ],
)
def test_dnd5e_armor_limits_dexterity_and_what_is_not_worn_guards_the_head(method, gear, expected):
    ambush = Ambush("dnd5e", live=False).mug_the_thief()
    ambush.guard["items"][-1:] = gear
    change(ambush.guard, {"attributes.ac.calc": method})
    assert ambush.values("victim.armor_ac", "victim.natural_ac", "victim.dex_adjustment") == expected


def test_a_dnd5e_save_holds_proficiency_and_bonuses():
    ambush = Ambush("dnd5e", live=False, ruleset="noah").mug_the_thief()
    change(ambush.guard, {"abilities.con.proficient": 1, "bonuses.abilities.save": "+1"})
    assert ambush.values("victim.save_paralysis") == (15 - 2 - 3 - 1,)


def test_a_dnd5e_score_past_25_keeps_its_own_modifier():
    ambush = Ambush("dnd5e")
    change(ambush.thief, {"abilities.str.value": 30})
    assert ambush.values("attacker.strength", "attacker.strength_hit") == (25, 10)


@pytest.mark.parametrize(
    ("system", "weapon", "expected"),
    [
        ("ars", actors.ars_weapon("Mace", "1d6+1", "1d6", plus=2), ("blunt", "1d6+1", 2, 2)),
        ("ars", actors.ars_weapon("Long Sword", "1d8", "1d12", "slashing"), ("hilt", "1d8", 0, 0)),
        ("ars", actors.ars_weapon("Glaive", "1d6", "1d10", "slashing"), ("other", "1d6", 0, 0)),
        ("ars", actors.ars_weapon("Mace +1", "2-7", "1-6"), ("blunt", "1d6+1", 1, 1)),
        ("ose", actors.ose_weapon("Streitkolben", "1D6", bonus=1), ("blunt", "1d6", 1, 1)),
        ("ose", actors.ose_weapon("Mace +3", "1d8+3", bonus=3), ("blunt", "1d8", 3, 3)),
        ("ose", actors.ose_weapon("Mace +2", "1d6+2"), ("blunt", "1d6", 2, 2)),
        ("ose", actors.ose_weapon("Cursed Mace", "1d6-1", bonus=-1), ("blunt", "1d6", -1, -1)),
        ("ose", actors.ose_weapon("Heavy Mace", "1d6+1", bonus=2), ("blunt", "1d6+1", 2, 2)),
        ("basicfantasyrpg", actors.basic_weapon("Mace", "1d8+1", bonus=1), ("blunt", "1d8", 1, 1)),
        ("basicfantasyrpg", actors.basic_weapon("Mace", "1d8", bonus=1), ("blunt", "1d8", 1, 0)),
        ("swords-wizardry", actors.wizardry_weapon("Mace", "1d6+2 + @damage.v", "2"), ("blunt", "1d6", 2, 2)),
        ("dnd5e", actors.dnd5e_weapon("Mace", 6, plus="1"), ("blunt", "1d6", 1, 1)),
        ("dnd5e", actors.dnd5e_weapon("Unarmed Strike", 4), ("other", "1d4", 0, 0)),
        (UNKNOWN, item("Rusty shortsword −1", "weapon"), ("hilt", "1d6", -1, -1)),
    ],
)
def test_a_weapons_magic_is_kept_apart_from_its_dice(system, weapon, expected):
    ambush = Ambush(system, weapon=weapon["_id"])
    ambush.thief["items"].append(weapon)
    assert ambush.values("weapon.kind", "weapon.damage", "weapon.magic", "weapon.magic_damage") == expected


def test_ose_can_keep_a_weapons_bonus_off_its_damage():
    ambush = Ambush("ose")
    ambush.settings["ignoreAttackBonusOnDamageRoll"] = True
    change(ambush.club, {"bonus": 2})
    assert ambush.values("weapon.magic", "weapon.magic_damage") == (2, 0)
    change(ambush.club, {"damage": "1d4+2"})
    assert ambush.values("weapon.damage", "weapon.magic_damage") == ("1d4", 2)


@pytest.mark.parametrize(
    ("stored", "plus"),
    [
        ({"attunement": "required", "attuned": False}, 0),
        ({"attunement": 1}, 0),
        ({"attunement": "required", "attuned": True, "properties": ["mgc"]}, 2),
        ({"attunement": "optional", "attuned": False}, 2),
        ({"properties": ["lgt"]}, 0),
    ],
)
def test_a_dnd5e_weapons_plus_counts_only_when_the_system_counts_it(stored, plus):
    ambush = Ambush("dnd5e")
    ambush.club["name"] = "Club +2" if "attunement" in stored else "Club"
    change(ambush.club, {"magicalBonus": "2"} | stored)
    assert ambush.values("weapon.magic", "weapon.magic_damage") == (plus, plus)


def test_a_live_dnd5e_shield_already_holds_its_plus():
    ambush = Ambush("dnd5e")
    change(ambush.guard["items"][1], {"armor.value": 5, "armor.magicalBonus": 3})
    change(ambush.guard, {"attributes.ac.value": 19})
    assert ambush.values("victim.shield", "victim.armor_ac") == (5, 7)


@pytest.mark.parametrize(("flat", "armor_ac", "source"), [(14, 7, "read"), (17, 4, "assumed")])
def test_dnd5e_armor_leaves_the_head_bare_even_if_its_ac_is_called_natural(flat, armor_ac, source):
    ambush = Ambush("dnd5e", live=False)
    ambush.guard["items"].pop()
    change(ambush.guard, {"attributes.ac": {"calc": "natural", "flat": flat}})
    assert ambush.values("victim.armor_ac", "victim.natural_ac") == (armor_ac, 10)
    assert ambush.facts()["victim.armor_worn"]["source"] == source


@pytest.mark.parametrize(("suit", "behind"), [(3, 3), (5, 4), (8, 4), (10, 5), (None, 5)])
def test_an_adnd2e_races_hide_guards_the_head_and_adds_to_poor_armor(suit, behind):
    ambush = Ambush("adnd2e").mug_the_thief()
    worn = [item("Suit", "armor", baseAc=suit, equipped=True)] if suit else []
    ambush.guard["items"][-1:] = [*worn, item("Lizard Man", "race", naturalAc=5)]
    change(ambush.guard, {"attributes.ac.rearAttack": behind})
    assert ambush.values("victim.armor_ac", "victim.natural_ac", "victim.protection") == (behind, 5, 0)


@pytest.mark.parametrize(
    ("race", "natural_ac"),
    [
        (item("Lizard Man", "race"), None),
        (item("Troll", "race", naturalAc=None), 10),
        (item("Elf", "race"), 10),
    ],
)
def test_the_gm_is_asked_for_a_hide_that_an_adnd2e_race_does_not_state(race, natural_ac):
    ambush = Ambush("adnd2e").mug_the_thief()
    ambush.guard["items"].append(race)
    assert ambush.values("victim.natural_ac") == (natural_ac,)


def test_an_adnd2e_characters_size_is_their_races():
    ambush = Ambush("adnd2e")
    ambush.thief["items"].append(item("Burrower", "race", size="small"))
    facts = ambush.mug_the_thief().facts()
    assert {pick(facts[f"{who}.size"], "value source") for who in ("attacker", "victim")} == {("S", "read")}


@pytest.mark.parametrize(
    ("system", "dice"),
    [
        ("basicfantasyrpg", {"hitDice": {"number": 1.0, "size": "d8", "mod": -1}}),
        ("adnd2e", {"hd": {"count": 1.0, "dieType": 4.0}}),
    ],
)
def test_hit_dice_stored_as_a_decimal_read_as_whole_ones_do(system, dice):
    ambush = Ambush(system, ruleset="thiefs_handbook")
    change(ambush.guard, dice)
    assert ambush.values("victim.level") == (0,)


@pytest.mark.parametrize("junk", [ABSENT, None, "", "lots", True, [7], {"value": 7}, 2.5])
@pytest.mark.parametrize(
    ("system", "who", "path", "key"),
    [
        *((system, "guard", WORLDS[system].hp_path, "victim.hp") for system in WORLDS),
        ("ars", "thief", "system.abilities.str.value", "attacker.strength"),
        ("ars", "thief", "system.attributes.thaco.value", "attacker.thac0"),
        ("ars", "guard", "system.attributes.size", "victim.size"),
        ("ars", "guard", "system.attributes.ac.value", "victim.natural_ac"),
        ("ars", "guard", "system.saves.paralyzation.value", "victim.save_paralysis"),
        ("ars", "club", "system.attack.magicBonus", "weapon.magic"),
        ("ose", "guard", "system.saves.paralysis.value", "victim.save_paralysis"),
        ("hyp3e", "guard", "system.saves.death.value", "victim.save_paralysis"),
        ("basicfantasyrpg", "thief", "system.attackBonus.value", "attacker.thac0"),
        ("swords-wizardry", "guard", "system.save.value", "victim.save_paralysis"),
        ("adnd2e", "guard", "system.saves.explicit.ppd", "victim.save_paralysis"),
        ("dnd5e", "guard", "system.abilities.con.value", "victim.constitution"),
    ],
)
def test_a_path_that_is_absent_or_wrongly_typed_is_asked_for(system, who, path, key, junk):
    ambush = Ambush(system, live=False)
    put(getattr(ambush, who), path, junk)
    prompt = ambush.read(ruleset="noah")
    assert (prompt["missing"], prompt["ready"]) == ([key], False)


def test_a_bow_with_an_unknown_name_is_read_as_unfit_because_it_is_a_missile_weapon():
    ambush = Ambush("ose")
    ambush.club["name"] = "Gribble"
    change(ambush.club, {"melee": False, "missile": True, "tags": []})
    assert pick(ambush.facts()["weapon.kind"], "value source") == ("other", "read")


def test_an_adnd2e_npc_with_no_class_is_a_thief_only_by_name_and_saves_at_level_zero():
    ambush = with_classes("adnd2e", [])
    ambush.thief |= {"type": "npc", "name": "Cutpurse"}
    assert pick(ambush.facts()["attacker.thief_level"], "value source") == (1, "assumed")
    assert pick(everything(ambush.mug_the_thief(), "victim"), "level save_paralysis") == (0, 16)


def test_an_adnd2e_character_who_surpasses_their_former_class_is_a_thief_again():
    classes = [{"chassisId": "fighter", "level": 7}, {"chassisId": "thief", "level": 6}]
    dual = {"dormantChassisId": "thief", "surpassed": True}
    ambush = with_classes("adnd2e", {"classes": classes, "multiclass.dualClass": dual}, live=True)
    assert ambush.values("attacker.thief_level") == (6,)


def test_a_new_adnd2e_creatures_saves_of_twenty_give_way_to_the_tables():
    ambush = Ambush("adnd2e", ruleset="noah")
    change(ambush.guard, {"saves.explicit.ppd": 20, "hd.count": 3})
    assert pick(ambush.facts()["victim.save_paralysis"], "value source") == (13, "derived")


def test_an_ars_thac0_of_twenty_stays_for_a_class_that_no_table_knows():
    ambush = with_classes("ars", [actors.ars_class("Thief", 5), actors.ars_class("Psionicist", 5)])
    change(ambush.thief, {"attributes.thaco.value": 20})
    assert ambush.values("attacker.thac0") == (20,)


def test_an_osric_character_with_no_class_is_asked_for_a_thief_level():
    ambush = with_classes("ars", [])
    ambush.settings["systemVariant"] = "0"
    assert "attacker.thief_level" in ambush.read()["missing"]


@pytest.mark.parametrize(("variant", "shock"), [("0", 99), ("1", 100)])
def test_system_shock_stops_at_99_in_osric_alone(variant, shock):
    ambush = Ambush("ars", live=False, ruleset="noah")
    ambush.settings["systemVariant"] = variant
    change(ambush.guard, {"abilities.con.value": 25})
    assert ambush.values("victim.system_shock") == (shock,)


def test_a_dnd5e_weapons_custom_formula_replaces_its_dice():
    ambush = Ambush("dnd5e")
    change(ambush.club, {"damage.base.custom": {"enabled": True, "formula": "2d6 + 1"}})
    assert ambush.values("weapon.damage") == ("2d6+1",)


def test_a_helmet_entered_as_hyperborean_armor_does_not_replace_the_suit():
    ambush = Ambush("hyp3e", live=False).mug_the_thief()
    ambush.guard["items"].append(item("Helmet", "armor", type="light", ac=1, equipped=True))
    assert ambush.values("victim.armor_ac", "victim.helmet") == (7, True)
