"""What a search turns up, and what it keeps secret."""

import json

import pytest

from tests.support.actors import KNOWN, UNKNOWN, item
from tests.support.encounters import put
from tests.support.goods import (
    ALIAS,
    BACKPACK,
    COINS,
    FORMS,
    PACKED,
    POUCH,
    RING,
    ROPE,
    TRUE_NAME,
    UNIDENTIFIED,
    WAND,
    named,
    packing,
    thing,
)
from tests.support.heists import robbing_a_character, robbing_a_monster

WITH_SECRETS = [system for system in KNOWN if FORMS[system].secret]


@pytest.mark.parametrize("system", KNOWN)
def test_coins_and_gear_are_found_and_claws_spells_and_classes_are_not(system):
    form = FORMS[system]
    expected = COINS | {"Dagger": 1, "Arrows": 20, "Rope": 1, "Ring": 1}
    expected |= {"Backpack": 1, "Pouch": 1} if form.container else {}
    expected |= {UNIDENTIFIED if system == "adnd2e" else ALIAS: 1} if form.secret else {}
    assert robbing_a_character(system).finds == expected


def test_in_an_unknown_system_gear_is_known_by_its_type_or_weight():
    heist = robbing_a_character(UNKNOWN)
    heist.victim["items"] += [
        item("Lamp", "thing", weight=1),
        item("Dodge", "feat", weight=0),
        item("Elf", "kin"),
    ]
    assert heist.finds == COINS | {"Dagger": 1, "Arrows": 20, "Rope": 1, "Ring": 1, "Lamp": 1}


def test_in_an_unknown_system_an_unidentified_item_is_listed_neutrally_and_moves_as_it_is():
    heist = robbing_a_monster(UNKNOWN, thing(UNKNOWN, TRUE_NAME, identified=False))
    assert [each["name"] for each in heist.rob()["goods"]] == [UNIDENTIFIED]
    assert named(heist.thief, TRUE_NAME)["system"] == {"quantity": 1, "identified": False}


def test_a_container_is_listed_just_before_its_contents():
    finds = [
        each
        for each in robbing_a_character("dnd5e").search()["finds"]
        if each["inside"] or each["key"] == BACKPACK
    ]
    assert [(each["key"], each["inside"]) for each in finds] == [
        (BACKPACK, None),
        (ROPE, BACKPACK),
        (POUCH, BACKPACK),
        (RING, POUCH),
    ]


@pytest.mark.parametrize("system", ["ose", "adnd2e"])
@pytest.mark.parametrize(
    ("name", "kind", "cost", "doubtful"),
    [
        ("Bite", "weapon", 0, []),
        ("2 x Claws", "weapon", 0, []),
        ("Attack", "weapon", 0, [True]),
        ("Flame Tongue", "weapon", 0, [True]),
        ("Thick hide", "armor", 0, [True]),
        ("Hide Armor", "armor", 0, [False]),
        ("Short sword", "weapon", 0, [False]),
        ("Dragon Fang", "weapon", 500, [False]),
        ("Dragon Fang", "weapon", 101, [False]),
        ("Dragon Fang", "weapon", 100, [True]),
        ("Bite", "weapon", 7, [True]),
        ("Song", "weapon", 7, [True]),
        ("Hide", "armor", 7, [False]),
        ("weapon or fist", "weapon", 0, [True]),
        ("Bite/Sword", "weapon", 0, [True]),
        ("Bite or claw", "weapon", 0, []),
        ("Club or rock", "weapon", 0, [False]),
    ],
)
def test_a_monsters_weapon_is_body_or_gear_by_its_name_or_else_left_to_the_gm(
    system, name, kind, cost, doubtful
):
    price = {"cost" if system == "ose" else "cost.value": cost}
    finds = robbing_a_monster(system, thing(system, name, kind, **price)).search()["finds"]
    assert [each["doubtful"] for each in finds] == doubtful


@pytest.mark.parametrize(
    ("name", "weight", "ticked"),
    [("Song", 0, {"Song": True}), ("Claw", 0, {}), ("Claw", 0.5, {"Claw": True})],
)
def test_a_characters_weapon_is_gear_unless_it_is_named_like_a_claw_and_weighs_nothing(name, weight, ticked):
    heist = robbing_a_character("ose")
    heist.victim["items"] = [thing("ose", name, "weapon", weight=weight)]
    assert heist.ticked == ticked


@pytest.mark.parametrize(("price", "is_ticked"), [("1,500 gp", True), ("60 gp", False), ("", False)])
def test_a_price_is_read_from_text(price, is_ticked):
    fang = thing("basicfantasyrpg", "Doombringer", "weapon", **{"price.value": price})
    assert robbing_a_monster("basicfantasyrpg", fang).ticked == {"Doombringer": is_ticked}


def test_in_dnd5e_what_is_marked_as_gear_is_found_and_a_bite_is_not_whatever_their_types():
    heist = robbing_a_monster(
        "dnd5e",
        thing("dnd5e", "Bite", "weapon", **{"type.value": "simpleM", "price.value": 0}),
        thing("dnd5e", "Hooked Claw", "weapon", properties=["gear"], **{"type.value": "natural"}),
        thing("dnd5e", "Life Drain", "weapon", properties=["mgc"], **{"type.value": "natural"}),
        thing("dnd5e", "Rock", "weapon", **{"type.value": "simpleR"}),
    )
    assert heist.ticked == {"Hooked Claw": True, "Rock": False}


@pytest.mark.parametrize(
    ("system", "path", "value"),
    [("ars", "location.state", "nocarried"), ("hyp3e", "inStorage", True)],
)
def test_what_is_kept_elsewhere_is_not_found_nor_is_anything_in_it(system, path, value):
    heist = robbing_a_character(system)
    carried = heist.finds.keys() - {"Backpack", *PACKED}
    put(named(heist.victim, "Backpack"), f"system.{path}", value)
    assert heist.finds.keys() == carried


@pytest.mark.parametrize("system", WITH_SECRETS)
def test_the_picture_of_an_unidentified_item_is_not_shown(system):
    heist = robbing_a_character(system)
    for each in heist.victim["items"]:
        each["img"] = f"{each['_id']}.webp"
    for finds in (heist.search()["finds"], heist.rob({})["left"][0]["finds"]):
        pictures = {each["key"]: each["img"] for each in finds}
        assert (pictures[WAND], pictures[ROPE]) == (None, f"{ROPE}.webp")


@pytest.mark.parametrize(("name", "cost"), [("50 gp", 0), ("Gold (500 gp)", 500), ("Gold", 500)])
def test_in_ose_a_treasure_that_is_named_like_a_coin_but_is_worth_more_moves_as_gear(name, cost):
    heist = robbing_a_monster("ose", thing("ose", name, treasure=True, cost=cost))
    assert heist.rob()["goods"] == [{"coin": None, "name": name, "count": 1}]


def test_natural_armour_and_what_ars_marks_as_no_drop_stay_on_the_monster():
    hide, seal = (
        thing("ars", "Natural Armor", "armor"),
        thing("ars", "Seal", **{"attributes.type": "No-Drop"}),
    )
    assert robbing_a_monster("ars", hide, seal).finds == {}


@pytest.mark.parametrize(
    ("system", "kind", "count"),
    [
        ("dnd5e", "loot", 0),
        ("ose", "item", 0),
        ("ose", "container", 1),
        ("ose", "armor", 1),
        ("ose", "weapon", 0),
        (UNKNOWN, "armor", 1),
        (UNKNOWN, "gear", 0),
        ("ars", "item", 0),
        ("ars", "potion", 0),
    ],
)
def test_a_quantity_of_nought_is_used_up_unless_that_is_the_systems_default(system, kind, count):
    assert robbing_a_monster(system, thing(system, "Flask", kind, 0)).finds.get("Flask", 0) == count


@pytest.mark.parametrize(
    ("name", "found"),
    [("GP", "gp"), ("Gold Coins", "gp"), ("[00.10] Silver (sp)", "sp"), ("Gold ring", "Gold ring")],
)
def test_where_coins_are_items_they_are_known_by_their_names(name, found):
    assert robbing_a_monster("ose", thing("ose", name, count=3, treasure=True)).finds == {found: 3}
    assert robbing_a_monster("ars", thing("ars", name, "currency", 3, cost={})).finds == {found: 3}


@pytest.mark.parametrize(
    ("stored", "count"), [("1,200", 1200), (" 7 ", 7), (2.5, 2), ("", 0), ("lots", 0), (-3, 0)]
)
def test_coins_are_counted_as_people_type_them(stored, count):
    heist = robbing_a_character("hyp3e")
    put(heist.victim, "system.money.gp.value", stored)
    assert heist.finds.get("gp", 0) == count


@pytest.mark.parametrize("system", WITH_SECRETS)
def test_only_the_gm_is_told_what_an_unidentified_item_is(system):
    heist = robbing_a_character(system)
    assert [each["true_name"] for each in heist.search()["finds"] if each["true_name"]] == [TRUE_NAME]
    for take in ({}, "everything"):
        robbed = heist.rob(take)
        assert TRUE_NAME not in json.dumps([robbed["left"], robbed["goods"]])


@pytest.mark.parametrize(("system", "path"), [("dnd5e", "unidentified.name"), ("ars", "alias")])
@pytest.mark.parametrize("alias", ["", TRUE_NAME])
def test_an_unidentified_item_with_no_alias_of_its_own_gets_a_neutral_one(system, path, alias):
    heist = robbing_a_monster(system, thing(system, TRUE_NAME, **FORMS[system].secret | {path: alias}))
    assert heist.finds == {UNIDENTIFIED: 1}
    assert {"path": f"system.{path}", "value": UNIDENTIFIED} in (
        heist.rob()["transfer"]["to_taker"]["arrivals"][0]["values"]
    )


def test_an_ars_container_lists_an_unidentified_item_by_its_alias():
    sack = thing("ars", "Sack", "container", itemList=[{"id": RING, "name": TRUE_NAME}, "junk"])
    ring = thing("ars", "Ring", **FORMS["ars"].secret)
    heist = robbing_a_monster("ars", sack, ring)
    heist.rob()
    assert [each["name"] for each in named(heist.thief, "Sack")["system"]["itemList"][1:]] == [ALIAS]


@pytest.mark.parametrize("system", ["dnd5e", "ars", "ose"])
def test_what_is_never_found_or_struck_off_stays_behind_with_all_that_is_in_it(system):
    hidden, struck = robbing_a_character(system), robbing_a_character(system)
    named(hidden.victim, "Pouch")["hidden"] = True
    assert [each["name"] for each in hidden.search()["finds"] if each["hidden"]] == ["Pouch"]
    hidden.rob()
    struck.rob(but=[POUCH])
    for heist in (hidden, struck):
        assert heist.finds == {"Pouch": 1, "Ring": 1}
        assert packing(system, heist.victim) == {"Ring": "Pouch"}
        assert packing(system, heist.thief) == {"Rope": "Backpack"}


def test_containers_that_hold_each_other_or_name_a_lost_one_are_still_found():
    bags = [thing("dnd5e", a, "container", container=item(b, "")["_id"]) for a, b in ("AB", "BA", "CC", "DZ")]
    heist = robbing_a_monster("dnd5e", *bags)
    assert sorted(heist.finds) == list("ABCD")
    heist.rob()
    assert (heist.finds, packing("dnd5e", heist.thief)) == ({}, {"A": "B"})


def test_what_is_inside_something_that_cannot_be_carried_off_is_found_loose():
    gullet = thing("dnd5e", "Gullet", "feat")
    heist = robbing_a_monster("dnd5e", gullet, thing("dnd5e", "Ring", container=gullet["_id"]))
    assert [(each["name"], each["inside"]) for each in heist.search()["finds"]] == [("Ring", None)]
