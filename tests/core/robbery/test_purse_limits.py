"""The limits of a purse and of its roll, and what is stored once it is rolled."""

import pytest

from tests.support.encounters import put
from tests.support.heists import robbing_a_monster


def with_purse(text):
    heist = robbing_a_monster("swords-wizardry")
    put(heist.victim, "flags.mugging.purseDice.text", text)
    return heist


@pytest.mark.parametrize(
    ("typed", "ending"),
    [
        ("3d6 ep", "The coins here are pp, gp, sp, cp"),
        ("1000000001 gp", "is too high; the most is 1000000000"),
        ("0-0 gp", "The coins here are pp, gp, sp, cp"),
    ],
)
def test_a_refused_purse_says_what_is_allowed(typed, ending):
    assert with_purse(typed).send("search")["error"]["message"].endswith(ending)


@pytest.mark.parametrize(
    ("typed", "shown"), [("1000000000 gp", "1000000000"), ("(1d6+1) x 2 gp", "(1d6+1)×2")]
)
def test_a_purse_at_the_edge_of_what_is_allowed_is_shown_as_it_will_be_counted(typed, shown):
    assert [each["dice"] for each in with_purse(typed).search()["finds"]] == [[shown]]


def test_an_impossible_roll_is_refused_with_its_dice_its_coin_and_its_range():
    heist = with_purse("3d6 sp")
    error = heist.send("rob", take="coins", rolls=[19], approvals=heist.approvals())["error"]
    assert error["field"] == "rolls"
    assert error["message"].endswith(
        "19 cannot be rolled on 3d6 (sp); give the sum of the faces, from 3 to 18"
    )


def test_a_rolled_purse_is_stored_with_its_version():
    heist = with_purse("3d6 sp")
    heist.rob({}, rolls=[11])
    assert heist.victim["flags"]["mugging"]["purse"] == {"version": 1, "rolled": True, "coins": {"sp": 11}}


@pytest.mark.parametrize(
    ("typed", "dice"), [("2 gp plus 3 sp", ["2", "3"]), ("1d4 gp,1,200 sp", ["1d4", "1200"])]
)
def test_handfuls_may_be_joined_by_plus_or_by_a_bare_comma(typed, dice):
    assert [each["dice"][0] for each in with_purse(typed).search()["finds"]] == dice


def test_a_comma_that_does_not_mark_thousands_is_refused():
    assert with_purse("1,2000 gp").send("search")["error"]["code"] == "purse"


def test_the_sheets_words_on_treasure_are_cut_short_for_the_hint():
    heist = with_purse("")
    put(heist.victim, "system.treasure.gems", "a pearl, " * 100)
    assert len(heist.search()["treasure"]) == 500
