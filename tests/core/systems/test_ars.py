"""What is read from ARS characters: their effects, their skills and their choice of weapon."""

import json
from copy import deepcopy

import pytest

from mugging.actors import exports
from mugging.actors.facts import ActorFacts
from mugging.actors.report import Report
from mugging.systems.ars import Ars
from tests.support.actors import (
    WORLDS,
    Actor,
    ars_armor,
    ars_class,
    ars_effect,
    ars_item,
    ars_save_effect,
    ars_skill,
    ars_unarmed,
    ars_weapon,
    as_in_ars_2023,
)
from tests.support.encounters import Ambush, change, document
from tests.support.goods import ars_pack, thing
from tests.support.more_actors import needs_more_actors, real_actor
from tests.support.scenarios import call

ARS = WORLDS["ars"]


def export(data):
    return call(op="export", text=json.dumps(data), system="ars")


def thief(*items, effects=()):
    data = document(ARS.thief(), live=False)
    return data | {"items": [*data["items"], *items], "effects": list(effects)}


def under_effects(*effects, **request):
    """A live thief and guard, who both have these effects."""
    ambush = Ambush("ars", **request)
    for each in (ambush.thief, ambush.guard):
        each["changes"] = [
            {"key": made["key"], "value": made["value"], "adds": made["mode"] == 2}
            for effect in effects
            for made in effect["changes"]
        ]
    return ambush


def told(ambush, key, **more):
    row = ambush.facts(**more)[key]
    return row["value"], row["source"], row["note"]


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        ({}, (18, "read", None)),
        ({"attack.value": "2"}, (16, "derived", "with_effects")),
        ({"attack.value": "-1", "attack.melee": "+3", "attack.ranged": "5"}, (16, "derived", "with_effects")),
        ({"attack.value": "1d4", "attack.melee": "1"}, (17, "assumed", "effect")),
    ],
)
def test_effects_on_melee_attacks_change_thac0(effects, expected):
    made = [ars_effect(key, value) for key, value in effects.items()]
    assert told(under_effects(*made), "attacker.thac0") == expected
    assert export(thief(effects=made))["attacker"]["thac0"] == expected[0]


@pytest.mark.parametrize("has_matrix", [True, False])
@pytest.mark.parametrize(("variant", "stored"), [("0", 18), ("2", 18), ("2", 20)])
def test_an_effect_on_attacks_counts_wherever_thac0_comes_from(variant, stored, has_matrix):
    def thac0(*effects):
        ambush = under_effects(*effects)
        ambush.settings["systemVariant"] = variant
        change(ambush.thief, {"attributes.thaco.value": stored})
        ambush.thief["matrixSlice"] = ambush.thief["matrixSlice"] if has_matrix else None
        return told(ambush, "attacker.thac0")[:2]

    plain, _ = thac0()
    assert thac0(ars_effect("attack.value", "2")) == (plain - 2, "derived")
    assert thac0(ars_effect("attack.value", "@rank.levels.max")) == (plain, "assumed")


def test_effects_on_damage_are_added_to_any_weapon_and_outlast_a_correction_of_its_plus():
    effects = [ars_effect(f"damage.{key}", "1") for key in ("value", "melee", "ranged")]
    assert told(under_effects(*effects), "weapon.magic_damage") == (2, "derived", "with_effects")
    assert under_effects(*effects).values("weapon.magic_damage", given={"weapon.magic": 1}) == (3,)
    improvised = under_effects(*effects, weapon=None, improvised="Cudgel")
    assert told(improvised, "weapon.magic_damage") == (2, "derived", "with_effects")
    rolled = under_effects(ars_effect("damage.value", "1d6"))
    assert told(rolled, "weapon.magic_damage") == (0, "assumed", "effect")


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        ([ars_save_effect("all", "2"), ars_save_effect("paralyzation", "-1")], (13, "derived")),
        ([ars_save_effect("all", 2), ars_effect("saves.all", "+1")], (11, "derived")),
        ([ars_save_effect("petrification", "4"), ars_save_effect("poison", "4")], (14, "read")),
        ([ars_save_effect("all", "1", "fire, cold"), ars_save_effect("all", "@x", "ASB")], (14, "read")),
        ([ars_save_effect("all", "@abilities.wis.magic"), ars_save_effect("all", "2")], (12, "assumed")),
        ([ars_effect("saves.all", '{"formula": "2"', mode=0)], (14, "assumed")),
        ([ars_effect("saves.all", "[" * 5000, mode=0)], (14, "assumed")),
    ],
)
def test_effects_on_saves_count_unless_they_are_only_against_some_attacks(effects, expected):
    assert told(under_effects(*effects, ruleset="noah"), "victim.save_paralysis")[:2] == expected


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        ([ars_effect("ac.base", "6", mode=3)], (6, 0)),
        ([ars_effect("ac.base", "9", mode=3), ars_effect("ac.value", "1")], (8, 1)),
        ([ars_effect("ac.value", "1"), ars_effect("ac.rear.value", "2")], (8, 2)),
        ([ars_effect("ac.front.base", "2", mode=3), ars_effect("ac.ranged.value", "2")], (8, 0)),
        ([ars_effect("formula.ac.value", "@rank.levels.max", mode=5)], (8, None)),
    ],
)
def test_an_export_has_the_effects_on_ac_that_count_from_behind(effects, expected):
    victim = export(thief(effects=effects))["victim"]
    assert (victim["armor_ac"], victim["protection"]) == expected


def with_gear():
    def ring(name, bonus, state):
        return ars_armor(name, "other", 0, state=state, effects=[ars_save_effect("all", bonus)])

    training = ars_item("Drill", "skill", "carried", [ars_effect("attack.value", "1")])
    rings = [ring("Worn", "2", "equipped"), ring("Spare", "4", "carried"), ring("At home", "8", "nocarried")]
    return Actor(thief(training, *rings), ARS.thief().derived)


@pytest.mark.parametrize("shape", [lambda actor: actor, as_in_ars_2023], ids=["2025", "2023"])
def test_an_items_effect_counts_once_and_only_while_it_is_in_use(shape):
    reply = export(shape(with_gear()).data)
    assert (reply["victim"]["save_paralysis"], reply["attacker"]["thac0"]) == (10, 17)


def test_an_effect_that_an_item_cast_is_no_copy_of_the_items_own():
    data = with_gear().data
    origins = [each["_id"] for each in data["items"] if each["name"] in ("Worn", "Spare")]
    data["effects"] = [ars_effect("attack.value", "1") | {"origin": f"Actor.a.Item.{id}"} for id in origins]
    reply = export(data)
    assert (reply["victim"]["save_paralysis"], reply["attacker"]["thac0"]) == (10, 15)


@pytest.mark.parametrize("live", [True, False])
@pytest.mark.parametrize("ruleset", ["kerry", "noah"])
def test_sheets_of_2023_give_the_same_prompt(ruleset, live):
    old = Ambush("ars", live=live, ruleset=ruleset)
    old.thief, old.guard = (
        document(as_in_ars_2023(each), live=live) for each in (ARS.thief(), ARS.guard(12))
    )
    assert old.read() == Ambush("ars", live=live, ruleset=ruleset).read()


SWORD = ars_weapon("Sword, Short", "1d6", "1d8", "piercing", state="carried")
BOW = ars_weapon("Bow, Short", "", "", "piercing")
MACE_AT_HOME = ars_weapon("Mace", "1d6+1", "1d6", state="nocarried")
STONES = ars_weapon("River pebble", "1d4", "1d4", attributes={"type": "Ammunition"})
CURSED = ars_weapon("Cursed Mace", "1d6", "1d6", attributes={"type": "No-Drop"})
HEADBUTT = ars_weapon("Headbutt", "1d3", "1d3", attributes={"type": "No-Drop"})


@pytest.mark.parametrize(
    ("weapons", "fittest"),
    [
        ([*ars_unarmed(), HEADBUTT, ars_weapon("Punch", "1d2", "1d2"), STONES, BOW, SWORD], "Sword, Short"),
        ([*ars_unarmed(), BOW], "Bow, Short"),
        ([MACE_AT_HOME, ars_weapon("Hammer", "1d4", "1d4", quantity=0), SWORD], "Sword, Short"),
        ([*ars_unarmed(), SWORD, CURSED], "Cursed Mace"),
        ([MACE_AT_HOME, *ars_unarmed()], "Brawl"),
        ([MACE_AT_HOME], None),
    ],
)
def test_the_fittest_weapon_is_a_real_one_that_is_carried(weapons, fittest):
    reply = export(thief() | {"items": [ars_class("Thief", 5), *weapons]})
    place = reply["fittest_weapon"]
    assert (None if place is None else reply["weapons"][place]["name"]) == fittest


def test_the_mug_dialog_is_told_the_fittest_weapon_and_those_that_are_not_carried():
    ambush = Ambush("ars")

    def ranked(*weapons):
        ambush.thief["items"] = list(weapons)
        reply = call(op="weapons", system="ars", sheet=ambush.sheet(ambush.thief))
        return reply["fittest"], reply["not_carried"]

    assert ranked(MACE_AT_HOME, BOW, SWORD) == (SWORD["_id"], [MACE_AT_HOME["_id"]])
    assert ranked(MACE_AT_HOME) == (None, [MACE_AT_HOME["_id"]])


def test_the_gm_may_still_pick_a_weapon_that_is_not_carried():
    actor = Report(json.dumps(thief(MACE_AT_HOME)), "ars")
    assert actor.weapon(MACE_AT_HOME["_id"]).item.name == "Mace"


def test_bare_hands_are_no_sap_or_club():
    assert {each["kind"] for each in export(thief() | {"items": ars_unarmed()})["weapons"]} == {"other"}


def modifying(name, kind, state, value):
    return ars_item(
        name, kind, state, attributes={"skillmods": [{"name": "move quietly", "value": value}, 7]}
    )


QUIET = ars_skill("Move Quietly", "40")


def quiet(**features):
    return QUIET | {"system": QUIET["system"] | {"features": QUIET["system"]["features"] | features}}


@pytest.mark.parametrize(
    ("items", "effects", "chance"),
    [
        ([QUIET], {}, 40),
        ([ars_skill("Move Silently", 40, ability=5, armor=-20, formula="-3")], {}, 28),
        (
            [QUIET, modifying("Elf", "race", "carried", 5), modifying("Mail", "armor", "equipped", "-15")],
            {},
            30,
        ),
        ([QUIET, modifying("Boots", "item", "carried", 30)], {}, 40),
        ([QUIET], {"skill.move-quietly": "10", "skill.move-silently": "20", "check.value": "1"}, 51),
        ([ars_skill("Move Quietly", "10", armor=-40)], {}, 0),
        ([QUIET], {"skill.move-quietly": "@rank.levels.max"}, None),
        ([ars_skill("Move Quietly", "15 + 5 * @rank.levels.thief")], {}, None),
        ([quiet(type="ascending")], {}, None),
        ([quiet(ability="dex")], {}, None),
    ],
)
def test_move_quietly_is_added_up_as_the_system_does_or_else_asked_for(items, effects, chance):
    ambush = under_effects(*(ars_effect(key, value) for key, value in effects.items()))
    ambush.thief["items"] += items
    assert ambush.read()["move_silently"]["value"] == chance


@pytest.mark.parametrize(
    "container",
    [
        thing("ars", "Saddlebags", "container", **{"location.state": "nocarried"}),
        thing("ars", "Club (thrown)", "weapon", 0),
    ],
    ids=["in something that is not carried", "the melee entry of one that is used up"],
)
def test_a_weapon_that_is_not_on_the_person_is_never_the_fittest(container):
    items = [*ars_pack(deepcopy(container), thing("ars", "Club", "weapon")), thing("ars", "Dagger", "weapon")]
    game = Ars({})
    thief = ActorFacts(game, exports.sheet(WORLDS["ars"].thief().data | {"items": items}, game))
    assert thief.weapon().item.name == "Dagger"


@needs_more_actors
def test_the_real_gnome_reads_to_his_sheet():
    reply = export(real_actor("ars-2025-thief"))
    attacker, victim = reply["attacker"], reply["victim"]
    # THAC0 is 16, and 1 worse for his load. The blindfold that would add 2 is not carried.
    assert [attacker[key] for key in ("thief_level", "strength", "thac0")] == [9, 8, 17]
    # The ring gives 2. The bonuses of his armour and shield are only against some attacks.
    assert [victim[key] for key in ("save_paralysis", "save_petrification")] == [9, 8]
    parts = ("hp", "armor_ac", "shield", "protection", "dex_adjustment", "level", "system_shock")
    assert [victim[key] for key in parts] == [48, 7, 2, 0, -3, 9, 99]
    assert reply["weapons"][reply["fittest_weapon"]]["name"] == "Dagger +2 (Melee)"
    doubtful = [key for key, source in reply["sources"].items() if source != "read" and "weapons" not in key]
    assert sorted(doubtful) == ["victim.aware", "victim.head_reachable", "victim.helmet", "victim.in_combat"]


@needs_more_actors
def test_the_real_gnome_moves_quietly_and_hits_by_the_matrix_at_his_own_table():
    game = Ars({"systemVariant": "0"})
    gnome = ActorFacts(game, exports.sheet(real_actor("ars-2025-thief"), game))
    assert (gnome.attacker["move_silently"], gnome.thac0_against(5)) == (60, 17)
