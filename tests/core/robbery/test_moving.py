"""Goods arrive properly, come back on Undo, and are never made or lost."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.actors import KNOWN, UNKNOWN, WORLDS, item
from tests.support.encounters import get, put
from tests.support.goods import (
    ALIAS,
    ARROWS,
    BACKPACK,
    COINS,
    DAGGER,
    FORMS,
    PACKED,
    POUCH,
    RING,
    TRUE_NAME,
    UNIDENTIFIED,
    WAND,
    Heist,
    named,
    packing,
    stocked,
    thing,
    transfer,
    what_is_left,
)
from tests.support.scenarios import call

WITH_CONTAINERS = [system for system in KNOWN if FORMS[system].container]


def heist_in(system, *, by_monster=False):
    world = WORLDS[system]
    thief = world.guard(5) if by_monster else world.thief()
    return Heist(system, thief.data | {"items": []}, stocked(system, world.thief()).data)


@pytest.mark.parametrize("system", FORMS)
@pytest.mark.parametrize("by_monster", [False, True])
def test_taking_everything_leaves_only_what_cannot_be_carried_and_undo_returns_it(system, by_monster):
    heist = heist_in(system, by_monster=by_monster)
    before, packed = heist.wealths, packing(system, heist.victim)
    robbed = heist.rob()
    got, left = heist.wealths
    assert (got + left, robbed["left"][0]["finds"], robbed["short"]) == (before[1], [], False)
    assert set(left) - {"Thief", "Rogue"} == {"Claw", "Sleep"}
    assert packing(system, heist.thief) == packed == (PACKED if FORMS[system].container else {})

    assert heist.give_back(robbed)["missing"] == []
    assert (heist.wealths, packing(system, heist.victim)) == (before, packed)
    assert named(heist.victim, "Dagger") == named(heist_in(system).victim, "Dagger")


@pytest.mark.parametrize(
    ("system", "path", "value"),
    [
        ("hyp3e", "money.gp.value", "12"),
        ("basicfantasyrpg", "money.gp.value", 12),
        ("swords-wizardry", "treasure.gp", 12),
        ("adnd2e", "currency.gp", 12),
        ("dnd5e", "currency.gp", 12),
    ],
)
def test_coins_go_where_the_system_keeps_them(system, path, value):
    heist = heist_in(system)
    heist.rob("coins")
    assert (get(heist.thief, f"system.{path}"), heist.thief["items"]) == (value, [])


def test_in_ose_coins_join_the_thiefs_own_heap_or_make_one_that_the_system_knows():
    heist = heist_in("ose")
    heist.thief["items"].append(thing("ose", "Gold Coins", count=3, treasure=True))
    heist.rob("coins")
    assert [(each["name"], each["system"]) for each in heist.thief["items"]] == [
        ("Gold Coins", {"quantity": {"value": 15}, "treasure": True}),
        ("[00.10] Silver (sp)", {"quantity": {"value": 30}, "treasure": True, "cost": 0.1, "weight": 1}),
    ]


@pytest.mark.parametrize("system", ["ose", "hyp3e", "basicfantasyrpg", "adnd2e"])
def test_a_monster_with_no_place_for_coins_puts_them_in_its_purse(system):
    heist = heist_in(system, by_monster=True)
    heist.rob("coins")
    assert heist.thief["flags"]["mugging"]["purse"] == {"version": 1, "coins": COINS}


@pytest.mark.parametrize(
    ("system", "values"),
    [
        ("ars", {"location.state": "carried"}),
        ("dnd5e", {"equipped": False, "attuned": False}),
        *((system, {"equipped": False}) for system in ("ose", "hyp3e", "adnd2e", UNKNOWN)),
    ],
)
def test_gear_arrives_unequipped_and_unattuned(system, values):
    heist = heist_in(system)
    heist.rob({DAGGER: 1})
    assert {path: get(named(heist.thief, "Dagger"), f"system.{path}") for path in values} == values


@pytest.mark.parametrize(("system", "name"), [("hyp3e", ALIAS), ("adnd2e", UNIDENTIFIED)])
def test_where_players_see_the_stored_name_an_unidentified_item_arrives_under_another(system, name):
    heist = heist_in(system)
    heist.rob({WAND: 1})
    onward = Heist(system, heist_in(system).thief, heist.thief)
    onward.rob()
    assert [each["name"] for each in onward.thief["items"]] == [name]
    assert onward.wealths[0] == {TRUE_NAME: 1}


@pytest.mark.parametrize("system", FORMS)
def test_part_of_a_stack_splits_it_and_undo_puts_it_back_on_the_stack(system):
    heist = heist_in(system)
    robbed = heist.rob({ARROWS: 5})
    assert [each["Arrows"] for each in heist.wealths] == [5, 15]
    heist.give_back(robbed)
    assert (heist.thief["items"], heist.victim["items"]) == ([], heist_in(system).victim["items"])


@pytest.mark.parametrize("system", WITH_CONTAINERS)
def test_a_container_brings_its_contents_and_what_is_taken_out_of_one_arrives_loose(system):
    pouch, ring = heist_in(system), heist_in(system)
    pouch.rob({POUCH: 1})
    ring.rob({RING: 1})
    assert (packing(system, pouch.thief), packing(system, pouch.victim)) == (
        {"Ring": "Pouch"},
        {"Rope": "Backpack"},
    )
    assert (packing(system, ring.thief), ring.wealths[0]) == ({}, {"Ring": 1})
    assert packing(system, ring.victim) == {"Rope": "Backpack", "Pouch": "Backpack"}


def test_coins_in_a_container_are_part_of_the_purse_and_stay_with_the_victim_if_struck_off():
    taken, kept = heist_in("dnd5e"), heist_in("dnd5e")
    for heist in (taken, kept):
        put(named(heist.victim, "Pouch"), "system.currency.gp", 100)
    robbed = taken.rob("coins")
    assert taken.wealths[0] == {"gp": 112, "sp": 30}
    taken.give_back(robbed)
    assert named(taken.victim, "Pouch")["system"]["currency"] == {"gp": 100}
    robbed = kept.rob({BACKPACK: 1}, but=[f"{POUCH}:gp"])
    assert [each["gp"] for each in kept.wealths] == [0, 112]
    for _ in range(2):
        robbed = kept.rob("coins", approvals=what_is_left(robbed))
        assert [each["gp"] for each in kept.wealths] == [12, 100]


def test_what_one_thief_takes_leaves_every_approvals_list_and_undo_brings_it_back():
    heist = heist_in("ars")
    robbed = heist.rob({ARROWS: 15}, approvals=[*heist.approvals(), [{"key": ARROWS, "count": 8}]])

    def arrows(reply):
        return [find["count"] for each in reply["left"] for find in each["finds"] if find["key"] == ARROWS]

    assert (arrows(robbed), arrows(heist.give_back(robbed))) == ([5, 5], [20, 8])


def test_undo_adds_to_a_stack_that_has_since_been_used_up():
    heist = heist_in("ars")
    robbed = heist.rob({ARROWS: 1})
    put(named(heist.victim, "Arrows"), "system.quantity", 0)
    heist.give_back(robbed)
    assert heist.wealths[1]["Arrows"] == 1


@pytest.mark.parametrize("system", FORMS)
@pytest.mark.parametrize("count", [5, 20])
def test_undo_returns_only_its_share_of_a_stack_that_has_grown(system, count):
    heist = heist_in(system)
    robbed = heist.rob({ARROWS: count})
    put(named(heist.thief, "Arrows"), f"system.{FORMS[system].quantity}", count + 7)
    assert heist.give_back(robbed)["missing"] == []
    assert [each["Arrows"] for each in heist.wealths] == [7, 20]


def test_undo_returns_an_emptied_stack_empty():
    heist = heist_in("ars")
    robbed = heist.rob({ARROWS: 20})
    put(named(heist.thief, "Arrows"), "system.quantity", 0)
    assert heist.give_back(robbed)["missing"] == [{"coin": None, "name": "Arrows", "count": 20}]
    assert (heist.thief["items"], named(heist.victim, "Arrows")["system"]["quantity"]) == ([], 0)


@pytest.mark.parametrize(
    ("system", "path", "carried", "away"),
    [
        ("ars", "location.state", "carried", "nocarried"),
        ("hyp3e", "inStorage", False, True),
        (UNKNOWN, "stashed", False, True),
    ],
)
def test_what_the_thief_has_since_put_away_comes_back_carried(system, path, carried, away):
    heist = heist_in(system)
    put(named(heist.victim, "Arrows"), f"system.{path}", carried)
    robbed = heist.rob({ARROWS: 20})
    put(named(heist.thief, "Arrows"), f"system.{path}", away)
    heist.give_back(robbed)
    assert heist.finds["Arrows"] == 20


@pytest.mark.parametrize(("kind", "through"), [("npc", "asGear"), ("character", None)])
def test_a_dnd5e_monsters_item_is_handed_over_as_gear_and_comes_back_as_it_is(kind, through):
    heist = heist_in("dnd5e", by_monster=True)
    heist.victim["type"] = kind
    robbed = heist.rob({DAGGER: 1})
    returned = heist.give_back(robbed)
    to_thief = robbed["transfer"]["to_taker"], returned["reversal"]["to_taker"]
    to_victim = robbed["reversal"]["to_taker"], returned["transfer"]["to_taker"]
    ways = [each.get("through") for side in (*to_thief, *to_victim) for each in side["arrivals"]]
    assert ways == [through, through, None, None]


def test_a_robbery_may_fill_the_thief_up_to_the_limit_of_items_but_is_refused_beyond_it():
    heist = heist_in("dnd5e")
    heist.thief["items"] = [item(f"{number}x", "loot") for number in range(1999)]
    error = heist.send("rob", take=[{"key": POUCH, "count": 1}], approvals=heist.approvals())["error"]
    assert error["code"] == "too_much_to_carry"
    assert "would then have 2001 items, and Mugging reads at most 2000" in error["message"]
    assert heist.give_back(heist.rob({DAGGER: 1}))["missing"] == []


def test_asking_for_more_than_is_there_takes_what_there_is_and_says_so():
    robbed = heist_in("ars").rob({ARROWS: 25, "gone": 1})
    assert (robbed["goods"], robbed["short"]) == ([{"coin": None, "name": "Arrows", "count": 20}], True)


def test_undo_returns_what_the_thief_still_has_and_names_the_rest():
    heist = heist_in("ars")
    robbed = heist.rob()
    put(named(heist.thief, "Gold Coins"), "system.quantity", 5)
    heist.thief["items"].remove(named(heist.thief, "Silver Coins"))
    put(named(heist.thief, "Arrows"), "system.quantity", 8)
    heist.thief["items"].remove(named(heist.thief, "Dagger"))
    missing = heist.give_back(robbed)["missing"]
    assert {each["coin"] or each["name"]: each["count"] for each in missing} == {
        "gp": 7,
        "sp": 30,
        "Dagger": 1,
        "Arrows": 12,
    }
    assert (heist.wealths[0], heist.finds["gp"], heist.finds["Arrows"]) == ({}, 5, 8)


def test_undo_leaves_the_thief_what_she_has_since_put_in_the_stolen_pack():
    heist = heist_in("dnd5e")
    robbed = heist.rob({BACKPACK: 1})
    pack = named(heist.thief, "Backpack")
    put(pack, "system.currency.pp", 3)
    heist.thief["items"].append(thing("dnd5e", "Diary", container=pack["_id"]))
    heist.give_back(robbed)
    assert (heist.wealths[0], packing("dnd5e", heist.thief)) == ({"Diary": 1, "pp": 3}, {})
    assert heist.wealths[1] == heist_in("dnd5e").wealths[1]


def test_undo_does_not_overwrite_an_item_that_has_come_back_under_its_old_id():
    heist = heist_in(UNKNOWN)
    robbed = heist.rob({DAGGER: 1})
    heist.victim["items"].append(item("Dagger", "weapon"))
    heist.give_back(robbed)
    assert heist.wealths[1]["Dagger"] == 2


def test_a_thief_whose_sheet_has_words_for_coins_is_refused_with_those_words():
    heist = heist_in("hyp3e")
    put(heist.thief, "system.money.gp.value", "about 40")
    error = heist.send("rob", take="coins", approvals=heist.approvals())["error"]
    assert (error["code"], "about 40" in error["message"]) == ("not_a_count", True)


def test_a_count_is_worked_out_again_from_what_the_sheet_holds_now():
    counts = [
        {"add": 5, "value": 9, "now": 1.5},
        {"add": -5, "value": "0", "now": "1,005"},
        {"add": 2, "value": 2},
    ]
    assert call(op="recount", counts=counts)["values"] == [6.5, "1000", 2]
    assert call(op="recount", counts=[{"add": -5, "value": 0, "now": 4}])["error"]["code"] == "too_few_left"


@given(st.sampled_from(list(FORMS)), st.booleans(), st.data())
def test_any_robberies_undone_in_any_order_make_and_lose_nothing(system, by_monster, data):
    heist = heist_in(system, by_monster=by_monster)
    before, robberies = heist.wealths, []
    for _ in range(3):
        keys = st.sampled_from([each["key"] for each in heist.search()["finds"]] or ["gone"])
        wanted, struck = data.draw(st.dictionaries(keys, st.integers(1, 31))), data.draw(st.sets(keys))
        robberies.append(heist.rob(wanted, but=struck))
        assert sum(heist.wealths, Counter()) == before[1]
        packing(system, heist.thief), packing(system, heist.victim)
    for robbed in data.draw(st.permutations(robberies)):
        assert heist.give_back(robbed)["missing"] == []
        packing(system, heist.thief), packing(system, heist.victim)
    assert heist.wealths == before


@given(st.sampled_from(list(FORMS)), st.data())
def test_any_robbery_can_be_rolled_back(system, data):
    heist = heist_in(system)
    before = heist.wealths, packing(system, heist.victim)
    keys = st.sampled_from([each["key"] for each in heist.search()["finds"]])
    robbed = heist.rob(data.draw(st.dictionaries(keys, st.integers(1, 31))))
    transfer(robbed["reversal"], heist.thief, heist.victim)
    assert (heist.wealths, packing(system, heist.victim)) == before
