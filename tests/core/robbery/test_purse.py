"""A monster's purse: the dice that a GM types, and their one roll."""

import pytest

from tests.support.actors import UNKNOWN, WORLDS
from tests.support.encounters import put
from tests.support.goods import Heist, thing, what_is_left


def with_purse(text, system="hyp3e"):
    heist = Heist(system, WORLDS[system].thief().data, WORLDS[system].guard(5).data | {"items": []})
    put(heist.victim, "flags.mugging.purseDice.text", text)
    return heist


def dice_of(heist):
    return {each["coin"]: each["dice"] for each in heist.search()["finds"]}


@pytest.mark.parametrize(
    "typed",
    [
        "3d6 sp",
        "3D6SP",
        " 3d6  sp. ",
        "3d6 silver",
        "3d6 Silver Pieces",
        "(3d6) sp",
        "(3d6 sp)",
        "3-18 sp",
        "3d6\u00a0sp",
        "\uff13d6 sp",
    ],
)
def test_a_purse_reads_the_same_however_it_is_typed(typed):
    assert dice_of(with_purse(typed)) == {"sp": ["3d6"]}


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("2d4 x 10 gp and 5 silver", {"gp": ["2d4×10"], "sp": ["5"]}),
        ("(1d6+1)*100 cp; d4 pp", {"pp": ["1d4"], "cp": ["(1d6+1)×100"]}),
        ("1,200 gp + 1d4 gp", {"gp": ["1200", "1d4"]}),
        ("50 + (1d6 x 10) gp", {"gp": ["50", "1d6×10"]}),
        ("50 + 1d6 x 10 gp", {"gp": ["50", "1d6×10"]}),
        ("1d6x10+50 gp", {"gp": ["1d6×10", "50"]}),
        ("1d6+1 x 10 gp", {"gp": ["(1d6+1)×10"]}),
        ("10 × (1d4 + 1d6) gp", {"gp": ["1d4×10", "1d6×10"]}),
        ("100-600 gp", {"gp": ["1d6×100"]}),
        ("10–60 sp, 2,000-8,000 cp", {"sp": ["1d6×10"], "cp": ["2d4×1000"]}),
        ("1d4 + 10-60 gp", {"gp": ["1d4", "1d6×10"]}),
        ("5-30 gp, 1-100 sp", {"gp": ["5d6"], "sp": ["1d100"]}),
        ("d% cp, 2D% x 10 sp", {"sp": ["2d100×10"], "cp": ["1d100"]}),
        ("", {}),
    ],
)
def test_a_purse_may_have_several_coins_and_multipliers(typed, dice):
    assert dice_of(with_purse(typed)) == dice


@pytest.mark.parametrize(
    ("typed", "system", "code"),
    [
        ("3d6", "hyp3e", "purse"),
        ("a few coppers", "hyp3e", "purse"),
        ("3d6 sp and a gem", "hyp3e", "purse"),
        ("1d6 x 1d4 gp", "hyp3e", "purse"),
        ("(1d6 x 10 gp", "hyp3e", "purse"),
        ("(1d6 gp) x 10", "hyp3e", "purse"),
        ("100 - 1d6 gp", "hyp3e", "purse"),
        ("2 3 gp", "hyp3e", "purse"),
        ("60-10 gp", "hyp3e", "purse"),
        ("0-0 gp", "hyp3e", "purse"),
        ("3d6 ep", "swords-wizardry", "purse"),
        ("99999999999 gp", "hyp3e", "too_high"),
    ],
)
def test_a_purse_that_cannot_be_read_is_refused_with_what_was_typed(typed, system, code):
    error = with_purse(typed, system).send("search")["error"]
    assert (error["code"], typed in error["message"]) == (code, True)


def test_a_purse_is_rolled_once_and_then_kept():
    heist = with_purse("3d6 sp, 4 gp, 1d4-2 x 10 cp")
    assert heist.send("rob", take="coins", approvals=heist.approvals())["dice"] == ["3d6", "1d4"]
    heist.rob({}, rolls=[11, 1])
    assert heist.finds == {"gp": 4, "sp": 11}
    assert heist.rob({":purse-sp": 5})["goods"] == [{"coin": "sp", "name": "", "count": 5}]
    put(heist.victim, "flags.mugging.purseDice.text", "9d6 pp")
    heist.rob("coins")
    assert heist.finds == {}
    assert heist.thief["system"]["money"] == {"gp": {"value": "4"}, "sp": {"value": "11"}}


def test_a_roll_that_the_dice_cannot_give_is_refused():
    heist = with_purse("3d6 sp")
    reply = heist.send("rob", take="coins", rolls=[19], approvals=heist.approvals())
    assert reply["error"]["code"] == "impossible_roll"


def test_a_purse_that_is_typed_after_the_approval_is_not_rolled_until_the_next():
    heist = with_purse("")
    heist.victim["items"].append(thing("hyp3e", "Rope"))
    approvals = what_is_left(heist.rob({}))
    put(heist.victim, "flags.mugging.purseDice.text", "3d6 sp")
    assert heist.rob("coins", approvals=approvals)["goods"] == []
    assert dice_of(heist)["sp"] == ["3d6"]


def test_where_a_monsters_sheet_has_coins_its_purse_is_kept_apart_so_that_no_token_inherits_it():
    heist = with_purse("1d6 sp", "ars")
    put(heist.victim, "system.currency.sp", "7")
    heist.rob({}, rolls=[2])
    assert heist.victim["system"]["currency"]["sp"] == "7"
    assert heist.rob("coins")["goods"] == [{"coin": "sp", "name": "", "count": 9}]


def test_neither_a_character_nor_anyone_in_an_unknown_system_has_a_purse():
    character, stranger = with_purse("3d6 sp"), with_purse("3d6 sp", UNKNOWN)
    character.victim["type"] = "character"
    replies = [heist.search() for heist in (character, stranger)]
    assert [(each["finds"], each["can_have_purse"], each["moves_coins"]) for each in replies] == [
        ([], False, True),
        ([], False, False),
    ]


@pytest.mark.parametrize(
    ("system", "path", "value", "hint"),
    [
        ("ars", "treasureType", "M, Q", "M, Q"),
        ("hyp3e", "treasure", "J", "J"),
        ("basicfantasyrpg", "treasureType.value", "R each", "R each"),
        ("swords-wizardry", "treasure.gems", "a pearl", "a pearl"),
        ("adnd2e", "details.treasureType", "K", "K"),
        ("ose", "details.treasure.table", "@UUID[RollTable.x]{Type U}", "@UUID[RollTable.x]{Type U}"),
        ("dnd5e", "details.treasure.value", ["armaments", "individual"], "armaments, individual"),
    ],
)
def test_the_sheets_words_on_treasure_are_given_as_a_hint(system, path, value, hint):
    heist = with_purse("", system)
    put(heist.victim, f"system.{path}", value)
    assert heist.search()["treasure"] == hint
