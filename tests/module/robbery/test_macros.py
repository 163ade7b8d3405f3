"""`api.rob` and its hooks."""

import pytest

from tests.support.goods import COINS, RING
from tests.support.party import told
from tests.support.robbing import Marks

LISTEN = """(allows) => {
    globalThis.heard = [];
    for (const hook of ["preRob", "robbed"])
        Hooks.on(`mugging.${hook}`, ({thief, victim, actor, goods}) => {
            heard.push([hook, thief.name, victim.name, actor.name, goods]);
            return allows;
        });
}"""
PURSE = [{"coin": coin, "name": "", "count": count} for coin, count in COINS.items()]


@pytest.fixture
def marks(gather):
    return Marks(gather())


@pytest.mark.parametrize(
    ("allows", "hooks", "gold"), [(True, ["preRob", "robbed"], 12), (False, ["preRob"], 0)]
)
def test_the_goods_move_on_approval_unless_a_hook_cancels(marks, allows, hooks, gold):
    party = marks.party
    party.gm.eval(LISTEN, allows)
    marks.knock_out()
    assert marks.ask("coins") == marks.world.messages[0]["_id"]
    assert marks.wealth(party.thief)["gp"] == 0
    marks.approve()
    assert party.gm.eval("heard") == [[hook, "Shadow", "Merchant", "Merchant", PURSE] for hook in hooks]
    assert marks.wealth(party.thief)["gp"] == gold


def test_a_call_that_makes_no_sense_is_explained_and_asks_nothing(marks):
    party = marks.party
    marks.knock_out()
    assert [marks.ask("purse"), marks.ask("coins", thief=party.rogue), party.requests] == [None, None, []]
    assert told(party.player) == [
        'Say what to take: "coins" or "everything".',
        "You can only mug or rob with a token that you own.",
    ]


@pytest.mark.parametrize("thief", ["thief", "rogue"])
def test_a_request_that_a_player_writes_by_hand_takes_nothing_without_approval(marks, thief):
    party = marks.party
    marks.knock_out()
    goods = marks.wealth(marks.merchant)
    request = {"version": 1, "thief": getattr(party, thief).uuid, "victim": marks.merchant.uuid}
    request["take"] = [{"key": RING, "count": 1}]
    party.player.eval("(robbery) => void ChatMessage.create({flags: {mugging: {robbery}}})", request)
    marks.world.settle()
    assert (marks.wealth(marks.merchant), party.requests, len(party.announcements)) == (goods, [], 1)
