"""Temporary damage on a sheet: what the prompt shows, and what a blow stores."""

from tests.support.encounters import Ambush

EARLIER = {"blow": "first", "points": 5, "heals_every": 1, "waited": 0}


def bruised(hp, rounds_passed=0, ruleset="combat_and_tactics"):
    ambush = Ambush("ars", hp, ruleset=ruleset)
    ambush.guard["temporary_damage"] = {"shares": [EARLIER], "rounds_passed": rounds_passed}
    return ambush


def struck(ambush, attack=20, **more):
    totals = {"attack": ("1d20", attack), "damage": ("1d6", 3), "sap_chance": ("1d100", 100)}
    rolls = [{"name": name, "dice": dice, "total": total} for name, (dice, total) in totals.items()]
    return ambush.send("strike", rolls=rolls, blow_id="second", **more)


def shares_in(reply):
    return [(share["blow"], share["points"]) for share in reply["temporary_damage"]["shares"]]


def test_the_prompt_shows_what_has_not_healed_and_counts_it_in_the_odds():
    fresh, older = bruised(7).read(), bruised(7, rounds_passed=3)
    row = older.facts()["victim.temporary_damage"]
    assert (row["value"], row["source"], row["keepable"]) == (2, "read", False)
    assert fresh["odds"]["chances"] != older.read()["odds"]["chances"]


def test_a_rule_set_that_has_no_use_for_it_does_not_show_it():
    assert "victim.temporary_damage" not in bruised(7, ruleset="kerry").facts()


def test_a_blow_adds_its_share_after_what_is_left_of_the_earlier_ones():
    reply = struck(bruised(30, rounds_passed=3))
    added = reply["outcome"]["temporary_damage"] - 2
    assert shares_in(reply) == [("first", 2), ("second", added)]
    assert added > 0


def test_a_miss_stores_nothing_unless_the_gm_corrected_the_total():
    assert "temporary_damage" not in struck(bruised(30), attack=1)
    assert shares_in(struck(bruised(30), attack=1, given={"victim.temporary_damage": "1"})) == [("first", 1)]
