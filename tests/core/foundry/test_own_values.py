"""The prompt asks for a rule file's own values, and remembers those of the thief and the victim."""

import pytest

from tests.support.encounters import Ambush
from tests.support.own_values import DECLARED, asking

KNACK, SAVE, HUMANOID, AIMING = (f"values.own.{name}" for name in DECLARED)


def under(text, id="own"):
    return {"ruleset": {"id": id, "text": text}}


def remember(document, row, value, where="remembered"):
    stored = {"name": row["name"], "value": value, "evidence": row["evidence"]}
    document[where] = [*document.get(where, []), stored]


@pytest.fixture
def ambush():
    return Ambush("ars", alertness="unaware", **under(asking()))


@pytest.fixture
def answered(ambush):
    rows = ambush.facts()
    remember(ambush.thief, rows[KNACK], 1)
    remember(ambush.guard, rows[SAVE], 14)
    remember(ambush.guard, rows[HUMANOID], True)
    return ambush


def reasons(reply):
    return {each["code"]: each["facts"] for each in reply["not_routine"]}


def test_a_value_with_no_default_is_missing_and_a_victims_default_is_a_guess(ambush):
    reply, rows = ambush.read(), ambush.facts()
    assert (reply["missing"], reply["ready"]) == ([KNACK, SAVE], False)
    assert reasons(reply) == {"missing": [KNACK, SAVE], "guessed": [HUMANOID]}
    shown = ("section", "label", "range", "control", "value", "lasting")
    assert [tuple(map(rows[key].get, shown)) for key in (KNACK, SAVE, HUMANOID, AIMING)] == [
        ("attacker", "Knack", [-3, 3], "text", None, True),
        ("victim", "Save vs death", [1, 20], "text", None, True),
        ("victim", "Humanoid", None, "checkbox", True, True),
        ("attacker", "Rounds spent aiming", [0, 3], "text", 0, False),
    ]
    assert (
        ambush.send("strike")["error"]["message"]
        == f"{KNACK}: this is required; the rule set asks for “Knack”"
    )


def test_once_answered_a_request_is_routine_and_the_blow_uses_the_answers(answered):
    assert reasons(answered.read()) == {}
    outcome, _ = answered.strike({"damage": 1, "check_3": 13}, given={AIMING: "2"})
    assert outcome["result"] == "knocked_out"
    assert outcome["steps"][0]["values"]["rules"] == "+5"


def test_a_blows_value_is_never_remembered_and_with_no_default_is_never_routine(answered):
    remember(answered.thief, answered.facts()[AIMING], 3)
    assert answered.values(AIMING) == (0,)
    required = under(asking(aiming={"about": "blow", "label": "Aiming", "min": 0, "max": 3}))
    assert reasons(answered.read(**required)) == {"each_blow": [AIMING]}
    assert answered.read(**required, given={"values.aiming": 0})["ready"]


def test_another_rule_set_that_uses_the_same_names_asks_afresh(answered):
    other = under(asking(), id="other") | {"given": {AIMING: 3, SAVE: 5}}
    assert answered.values(*(f"values.other.{name}" for name in DECLARED), **other) == (None, None, True, 0)
    assert answered.read(ruleset="kerry", given={AIMING: 3})["ready"]


def test_an_answer_outlives_a_new_label_range_or_default_that_it_still_fits(answered):
    edited = asking(save_death=DECLARED["save_death"] | {"label": "Death save", "max": 14, "default": 9})
    assert answered.values(SAVE, **under(edited)) == (14,)


def test_an_answer_that_an_edited_rule_no_longer_allows_is_asked_again_despite_a_default(answered):
    edited = under(asking(save_death=DECLARED["save_death"] | {"max": 10, "default": 9}))
    assert answered.read(**edited)["missing"] == [SAVE]
    assert answered.facts(**edited)[SAVE]["unreadable"] == "14"


def test_an_answer_is_dropped_when_its_value_changes_its_kind_or_whom_it_is_about(answered):
    answered.guard["remembered"] += answered.thief["remembered"]
    about_the_victim = asking(knack=DECLARED["knack"] | {"about": "victim"})
    assert answered.read(**under(about_the_victim))["missing"] == [KNACK]
    yes_or_no = asking(knack={"about": "thief", "label": "Knack", "default": False})
    reply = answered.read(**under(yes_or_no.replace("knack + 2", "(1 if knack else 0) + 2")))
    assert (reply["scenario"]["values"]["knack"], reasons(reply)) == (False, {"guessed": [KNACK]})


def test_one_tokens_answer_beats_its_actors_even_if_it_no_longer_fits(answered):
    remember(answered.guard, answered.facts()[SAVE], 18, "remembered_on_token")
    assert answered.values(SAVE) == (18,)
    assert answered.read(**under(asking(save_death=DECLARED["save_death"] | {"max": 15})))["missing"] == [
        SAVE
    ]


def test_a_condition_on_a_victims_value_is_kept_from_the_player(answered):
    assert answered.read(given={HUMANOID: False})["obstacles"] == [
        {"code": "anatomy", "facts": [HUMANOID], "causes": [], "secret": True}
    ]


def test_a_mistyped_name_is_refused(answered):
    assert answered.send("read", given={"values.aimng": 1})["error"]["code"] == "unknown_key"


def test_a_killed_victim_is_spared_with_the_answers_that_the_blow_had(answered):
    answered.hp = 1
    rolls = [{"name": "attack", "dice": "1d20", "total": 20}, {"name": "damage", "dice": "1d4", "total": 4}]
    struck = answered.send("strike", rolls=rolls, given={AIMING: 2})
    answered.store(struck["writes"])
    answered.guard["remembered"] = []
    rolls.append({"name": "duration", "dice": "2d4", "total": 5})
    spared = answered.send("spare", scenario=struck["if_spared"], earlier=struck["writes"], rolls=rolls)
    assert spared["outcome"]["result"] == "knocked_out"
    assert spared["outcome"]["steps"][0] == struck["outcome"]["steps"][0]
