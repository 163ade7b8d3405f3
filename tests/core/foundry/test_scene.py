"""The facts that come from the tokens and not from the sheets, and the reason that the GM sees for each."""

import pytest

from tests.support.encounters import Ambush


def explained(row):
    return row["value"], row["source"], row["note"]


@pytest.mark.parametrize(
    ("alertness", "in_tracker", "aware", "in_combat"),
    [
        (None, False, (False, "assumed", "unmarked"), (False, "derived", "no_tracker")),
        (None, True, (False, "assumed", "unmarked"), (True, "assumed", "tracker")),
        ("unaware", True, (False, "derived", "marked"), (False, "derived", "marked")),
        ("alert", False, (True, "derived", "marked"), (False, "derived", "no_tracker")),
    ],
)
def test_the_prompt_says_why_a_victim_is_aware_or_in_combat(alertness, in_tracker, aware, in_combat):
    facts = Ambush("ars").facts(alertness=alertness, in_tracker=in_tracker)
    assert (explained(facts["victim.aware"]), explained(facts["victim.in_combat"])) == (aware, in_combat)


def test_a_sleeper_is_unaware_and_out_of_combat_whatever_the_mark_and_the_tracker_say():
    ambush = Ambush("ose", alertness="alert", in_tracker=True)
    ambush.guard["statuses"] = ["sleep"]
    facts = ambush.facts()
    for key in ("victim.aware", "victim.in_combat"):
        assert explained(facts[key]) == (False, "derived", "helpless")


@pytest.mark.parametrize(
    ("thief", "victim", "reachable"),
    [("M", "L", True), ("S", "L", False), ("M", "H", False), ("L", "H", True)],
)
def test_a_head_is_guessed_to_be_out_of_reach_from_two_sizes_below(thief, victim, reachable):
    facts = Ambush("ars", ruleset="noah").facts(given={"attacker.size": thief, "victim.size": victim})
    source = "derived" if reachable else "assumed"
    assert explained(facts["victim.head_reachable"]) == (reachable, source, "size")


@pytest.mark.parametrize("reachable", [True, False])
def test_the_gm_may_overrule_the_sizes_and_still_sees_what_they_suggest(reachable):
    prompt = Ambush("ars", ruleset="noah").read(
        given={"victim.size": "H", "victim.head_reachable": reachable}
    )
    [row] = [row for row in prompt["facts"] if row["key"] == "victim.head_reachable"]
    assert (row["value"], row["source"], row["sheet"]) == (reachable, "given", False)
    assert ("head_access" in prompt["odds"]["blocked_by"]) is not reachable


@pytest.mark.parametrize("role", ["thief", "guard"])
def test_a_size_that_cannot_be_read_is_asked_for_and_raises_no_doubt_about_the_head(role):
    ambush = Ambush("ars", ruleset="noah")
    getattr(ambush, role)["system"]["attributes"]["size"] = "?"
    assert ambush.read()["missing"] == ["attacker.size" if role == "thief" else "victim.size"]
    assert ambush.values("victim.head_reachable") == (True,)


@pytest.mark.parametrize(
    ("rolls", "result", "mark"),
    [
        ({"attack": 1}, "miss", "alert"),
        ({"shock": 1, "paralysis": 20}, "standing", "alert"),
        ({"shock": 100, "paralysis": 1}, "knocked_out", None),
    ],
)
def test_a_victim_who_stays_on_their_feet_is_marked_alert(rolls, result, mark):
    outcome, writes = Ambush("ars", ruleset="noah").strike(rolls)
    assert (outcome["result"], writes["alertness"]) == (result, mark)
