"""The work of a robbery grows only as fast as the inventories do, and they have limits."""

import sys

import pytest

from mugging.robbery.requests import MAX_APPROVED
from mugging.sheets.limits import MOST
from tests.support.costly import giving_back, hoard, robbery
from tests.support.scenarios import call


def calls_made(request):
    """How many functions are called to answer `request`, once it has been answered before."""
    assert call(**request)["ok"]
    events = []
    sys.setprofile(lambda _frame, event, _argument: events.append(event))
    try:
        call(**request)
    finally:
        sys.setprofile(None)
    return events.count("call") + events.count("c_call")


@pytest.mark.parametrize(
    ("system", "shape"), [("ars", "bag"), ("ose", "bag"), ("ars", "coins"), ("dnd5e", "coins")]
)
@pytest.mark.parametrize("undo", [False, True], ids=["rob", "give back"])
def test_four_times_the_loot_takes_about_four_times_the_work(system, shape, undo):
    def work(count):
        own = [item | {"id": f"own{item['id']}"} for item in hoard(system, "loose", count)["items"]]
        rob = robbery(system, hoard(system, shape, count), thief=own)
        return calls_made(giving_back(rob) if undo else rob)

    assert work(120) < 4.2 * work(30)


def test_more_approvals_do_not_each_search_the_victim_again():
    victim = hoard("ose", "loose", 50)
    one, twenty = (calls_made(robbery("ose", victim, count, take="coins")) for count in (1, 20))
    assert twenty < 2 * one


def test_a_bag_comes_back_whole_if_its_contents_are_returned_first():
    request = giving_back(robbery("ose", hoard("ose", "bag", 4)))
    request["loot"]["items"].reverse()
    reply = call(**request)
    inside = {find["key"]: find["inside"] for find in reply["left"][0]["finds"]}
    assert (inside, reply["missing"]) == ({"0": None, "1": "0", "2": "0", "3": "0"}, [])


def search(victim):
    return call(op="search", system="dnd5e", victim=victim, unknown="?")


def test_containers_may_be_twenty_deep():
    assert len(search(hoard("dnd5e", "nested", MOST["depth"] + 1))["finds"]) == MOST["depth"] + 1
    error = search(hoard("dnd5e", "nested", MOST["depth"] + 2))["error"]
    assert "21 containers one inside another" in error["message"]


def test_thousands_of_places_for_coins_are_refused():
    victim = hoard("dnd5e", "coins", MOST["heaps"] // 2 + 1)
    for item in victim["items"]:
        item["values"]["system.currency.sp"] = 0
    assert "2502 places for coins" in search(victim)["error"]["message"]


def test_a_robbery_that_would_leave_the_thief_too_large_to_undo_it_is_refused():
    own = [{"id": f"own{number}", "name": "x" * 100} for number in range(MOST["letters"] // 100)]
    error = call(**robbery("ose", hoard("ose", "loose", 1), thief=own))["error"]
    assert "would then have 60007 characters in" in error["message"]


def test_a_robbery_never_leaves_the_thief_with_too_many_weapons_to_mug_again():
    swords = [{"id": f"own{number}", "name": "Sword", "type": "weapon"} for number in range(MOST["weapons"])]
    victim = {"type": "character", "items": [swords[0] | {"id": "0"}]}
    assert call(**robbery("ose", victim, thief=swords[1:]))["ok"]
    assert "would then have 251 weapons" in call(**robbery("ose", victim, thief=swords))["error"]["message"]


def test_approvals_are_limited_together():
    request = robbery("ose", hoard("ose", "loose", 1))
    error = call(**request | {"approvals": [[{"key": "0"}] * (MAX_APPROVED // 2 + 1)] * 2})["error"]
    assert (error["code"], error["field"]) == ("too_many", "approvals")


def test_only_the_oldest_precedents_are_forgotten_when_there_are_too_many():
    about = {"op": "search", "system": "ose", "victim": hoard("ose", "loose", 1), "unknown": "?"}
    same = {"carried": call(**about)["carried"], "approved": [{"key": "0", "count": 1}]}
    huge = {"carried": {"digest": "", "counts": [{"key": "other"}] * MAX_APPROVED}, "approved": []}
    assert call(**about, precedents=[huge, same])["precedent"] == same["approved"]
    assert call(**about, precedents=[same, huge])["precedent"] is None
