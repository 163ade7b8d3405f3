"""Robberies in a game system that has no adapter."""

from copy import deepcopy

import pytest

from tests.support.actors import UNKNOWN, item
from tests.support.encounters import get, put
from tests.support.goods import Heist, named, transfer
from tests.support.more_actors import needs_more_actors, real_actor


def someone(*items, kind="Player", **values):
    made = {"name": "Someone", "type": kind, "system": {}, "items": list(items)}
    for path, value in values.items():
        put(made, f"system.{path}", value)
    return made


def robbing(victim, thief=None):
    return Heist(UNKNOWN, thief or someone(), victim)


@pytest.mark.parametrize(
    "path", ["coins.gp", "currency.gp", "coins.gold", "currency.gold", "currency.gp.value", "money.gp.value"]
)
def test_coins_move_between_the_usual_fields_whatever_the_actors_type(path):
    heist = robbing(someone(kind="Adventurer", **{path: 7}), someone(kind="Adventurer", **{path: 2}))
    before = deepcopy((heist.thief, heist.victim))
    assert (heist.finds, heist.search()["moves_coins"]) == ({"gp": 7}, True)
    robbed = heist.rob()
    assert [get(each, f"system.{path}") for each in (heist.thief, heist.victim)] == [9, 0]
    heist.give_back(robbed)
    assert (heist.thief, heist.victim) == before


def test_coins_for_which_the_thief_has_no_field_are_kept_in_a_purse_and_can_be_stolen_back():
    heist = robbing(someone(**{"coins.gp": 7}), someone(kind="NPC"))
    heist.rob()
    back = robbing(heist.thief, heist.victim)
    back.rob()
    assert (heist.thief["system"], back.thief["system"]) == ({}, {"coins": {"gp": 7}})


@pytest.mark.parametrize(
    ("kind", "count", "bank"), [("currency", "carried", "banked"), ("money", "quantity", "quantitybank")]
)
def test_coins_that_are_items_move_and_those_in_the_bank_stay(kind, count, bank):
    heist = robbing(someone(item("Silver", kind, **{count: 40, bank: 500, "worth": 10})))
    before = deepcopy(heist.victim)
    assert (heist.finds, heist.search()["moves_coins"]) == ({"sp": 40}, True)
    robbed = heist.rob("coins")
    after = [named(each, "Silver")["system"] for each in (heist.thief, heist.victim)]
    assert after == [{count: 40, bank: 0, "worth": 10}, {count: 0, bank: 500, "worth": 10}]
    returned = heist.give_back(robbed)
    assert (heist.thief["items"], heist.victim) == ([], before)
    transfer(returned["reversal"], heist.victim, heist.thief)
    assert [named(each, "Silver")["system"] for each in (heist.thief, heist.victim)] == after


def test_money_of_no_known_metal_moves_as_a_stack_and_leaves_the_bank_alone():
    heist = robbing(someone(item("Credits", "currency", carried=40, banked=500)))
    before = deepcopy(heist.victim)
    robbed = heist.rob()
    after = [named(each, "Credits")["system"] for each in (heist.thief, heist.victim)]
    assert after == [{"carried": 40, "banked": 0}, {"carried": 0, "banked": 500}]
    heist.give_back(robbed)
    assert (heist.thief["items"], heist.victim) == ([], before)


def test_a_stack_whose_quantity_has_a_maximum_splits():
    torches = item("Torches", "item", quantity={"value": 6, "max": 6})
    heist = robbing(someone(torches))
    heist.rob({torches["_id"]: 2})
    assert [named(each, "Torches")["system"]["quantity"] for each in (heist.thief, heist.victim)] == [
        {"value": 2, "max": 6},
        {"value": 4, "max": 6},
    ]


def test_gear_of_any_type_arrives_unequipped_and_what_is_stashed_stays_with_its_contents():
    chest = item("Chest", "Basic", stashed=True)
    heist = robbing(
        someone(
            item("Lamp", "Basic", quantity=1, stashed=False),
            item("Emerald", "Gem"),
            item("Mail", "Armor", equipped=True),
            chest,
            item("Deeds", "Basic", quantity=1, containerId=chest["_id"]),
        )
    )
    heist.rob()
    assert {each["name"]: each["system"] for each in heist.thief["items"]} == {
        "Lamp": {"quantity": 1, "stashed": False},
        "Emerald": {},
        "Mail": {"equipped": False},
    }
    assert [each["name"] for each in heist.victim["items"]] == ["Chest", "Deeds"]


def test_a_container_brings_its_contents():
    sack = item("Sack", "container")
    heist = robbing(someone(sack, item("Rope", "item", containerId=sack["_id"])))
    heist.rob({sack["_id"]: 1})
    assert named(heist.thief, "Rope")["system"]["containerId"] == named(heist.thief, "Sack")["_id"]


@needs_more_actors
def test_a_real_shadowdark_character_loses_coins_and_all_gear_and_keeps_spells_and_talents():
    player = real_actor("shadowdark-player")
    heist = Heist("shadowdark", player | {"items": []}, player)
    robbed = heist.rob()
    assert {each["type"] for each in heist.victim["items"]} == {"Spell", "Talent"}
    assert {each["type"] for each in heist.thief["items"]} == {"Basic", "Weapon", "Armor"}
    assert not any(each["system"]["equipped"] for each in heist.thief["items"])
    assert [each["system"]["coins"]["gp"] for each in (heist.thief, heist.victim)] == [20, 0]
    heist.give_back(robbed)
    assert {each["_id"]: each for each in heist.victim["items"]} == {
        each["_id"]: each for each in player["items"]
    }


@needs_more_actors
@pytest.mark.parametrize(
    ("name", "ticked"),
    [
        ("shadowdark-npc", {}),
        ("wwn-monster", {"Bow, Small": True, "Sword, Short": True}),
        ("acks-monster", {"Toxic Spray": False}),
    ],
)
def test_of_a_real_monsters_attacks_only_its_weapons_are_ticked(name, ticked):
    heist = robbing(real_actor(name))
    assert (heist.ticked, heist.search()["moves_coins"]) == (ticked, False)
