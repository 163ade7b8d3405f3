"""What the module is told to write, so that it stays right if a sheet changes before the write."""

import json

import pytest

from tests.support.actors import UNKNOWN, item
from tests.support.encounters import put
from tests.support.goods import ARROWS, BACKPACK, DAGGER, POUCH, RING, named
from tests.support.heists import robbing_a_character
from tests.support.scenarios import call


def added(changes):
    return {(edit["item"], edit["path"]): edit["add"] for edit in changes["edits"]}


@pytest.mark.parametrize("thiefs", [0, 4])
def test_each_count_says_how_much_it_changes_so_that_a_coin_spent_meanwhile_stays_spent(thiefs):
    heist = robbing_a_character("dnd5e")
    put(heist.thief, "system.currency.gp", thiefs)
    robbed = heist.rob({":gp": 12, ARROWS: 5})
    gold, arrows = (None, "system.currency.gp"), (ARROWS, "system.quantity")
    assert added(robbed["transfer"]["to_taker"]) == {gold: 12}
    assert added(robbed["transfer"]["to_giver"]) == {gold: -12, arrows: -5}
    assert added(robbed["reversal"]["to_taker"]) == {gold: 12, arrows: 5}
    assert added(robbed["reversal"]["to_giver"]) == {gold: -12}


def test_a_containers_list_is_replaced_and_not_added_to():
    robbed = robbing_a_character("ose").rob({RING: 1})
    assert robbed["transfer"]["to_giver"]["edits"] == [
        {"item": POUCH, "path": "system.itemIds", "value": [], "add": None}
    ]


def test_a_stack_is_to_be_deleted_only_while_it_holds_what_was_taken():
    heist = robbing_a_character(UNKNOWN)
    heist.victim["items"].append(lamp := item("Lamp", "gear"))
    robbed = heist.rob({ARROWS: 20, lamp["_id"]: 1})
    assert robbed["transfer"]["to_giver"]["departures"] == [
        {"id": ARROWS, "values": [{"path": "system.quantity", "value": 20}]},
        {"id": lamp["_id"], "values": []},
    ]


def test_an_ars_container_names_its_contents_by_their_place_on_the_new_owner():
    heist = robbing_a_character("ars")
    heist.thief["name"] = "Alice"
    heist.rob({BACKPACK: 1})
    [entry] = named(heist.thief, "Pouch")["system"]["itemList"]
    assert entry["uuid"] == f"Actor.Alice.Item.{named(heist.thief, 'Ring')['_id']}"


def test_an_approved_find_that_was_already_gone_cannot_be_taken_when_it_comes_back():
    heist = robbing_a_character("dnd5e")
    approvals, dagger = heist.approvals(), named(heist.victim, "Dagger")
    heist.victim["items"].remove(dagger)
    [left] = heist.rob({}, approvals=approvals)["left"]
    heist.victim["items"].append(dagger)
    assert heist.rob({DAGGER: 1}, approvals=[left["approved"]])["goods"] == []


def test_a_whole_count_is_stored_with_no_decimal_point():
    counts = [{"add": 5, "value": 9, "now": 4}, {"add": 0.5, "value": 2, "now": 1.5}]
    assert json.dumps(call(op="recount", counts=counts)["values"]) == "[9, 2]"


def test_a_count_that_has_fallen_too_low_is_refused_with_both_numbers():
    error = call(op="recount", counts=[{"add": -5, "value": 0, "now": 4}])["error"]
    assert error["message"] == "the sheet now holds only 4 of the 5 to be moved"


def test_an_approval_for_fewer_than_none_is_refused():
    reply = robbing_a_character("dnd5e").send("rob", take="coins", approvals=[[{"key": ":gp", "count": -5}]])
    assert reply["error"]["code"] == "too_low"


def test_an_item_is_found_unless_the_request_says_that_it_is_hidden():
    victim = {"items": [{"id": "rope", "name": "Rope", "type": "item"}]}
    [find] = call(op="search", system="ose", unknown="?", victim=victim)["finds"]
    assert find["hidden"] is False
