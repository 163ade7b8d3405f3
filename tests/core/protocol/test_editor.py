"""Every operation that takes a rule set's id takes a rule file too."""

import json

import pytest

from mugging.rulesets import RULESETS
from tests.support.encounters import Ambush
from tests.support.rule_files import DAMAGE, KNOCKOUT, OWN, SAVE, rule
from tests.support.scenarios import call, data

SLEEP, HEAVY = ({"text": OWN[name]} for name in ("save-or-sleep", "heavy-hand"))


def test_the_built_in_files_are_listed_and_each_passes_the_check():
    listed = call(op="rulesets")["rulesets"]
    assert [each["id"] for each in listed] == list(RULESETS)
    for each in listed:
        reply = call(op="check_rules", text=each["text"])
        assert (reply["faults"], reply["rules"]["name"]) == ([], each["name"])


def test_an_editor_is_given_the_vocabulary_even_for_a_file_with_mistakes():
    vocabulary = call(op="check_rules", text="")["vocabulary"]
    names = {
        each["name"]: (each["kind"], each["secret"], each["after_damage"]) for each in vocabulary["names"]
    }
    assert (names["hp_left"], names["sap"]) == (("number", True, True), ("yes_no", False, False))
    assert (vocabulary["conditions"]["helmet"], "target" in vocabulary["slots"]["check"]) == ("helmet", True)


def test_comparisons_and_charts_put_a_rule_file_after_the_built_in_ones():
    scenario = data(ruleset=HEAVY, victim={"level": 9})
    own = call(op="odds", scenario=scenario)["odds"]
    for op, key in (("compare", "odds"), ("review", "odds"), ("chart", "knocked_out")):
        assert list(call(op=op, scenario=scenario)[key]) == [*RULESETS, "file"]
    assert call(op="compare", scenario=scenario)["odds"]["file"] == own
    assert (own["blocked_by"], own["wording"]["ruleset.file"]) == (["too_mighty"], "Heavy hand")
    assert own["wording"]["condition.too_mighty"] == "Within six levels"


def test_other_rule_files_are_compared_under_their_ids_and_one_with_a_mistake_is_left_out():
    others = [SLEEP | {"id": "a"}, {"id": "b", "text": "?"}, SLEEP | {"id": "noah"}, HEAVY | {"id": "c"}]
    for op, key in (("compare", "odds"), ("review", "odds"), ("chart", "knocked_out")):
        assert list(call(op=op, scenario=data(ruleset=others[0]), others=others)[key]) == [
            *RULESETS,
            "a",
            "c",
        ]


def test_a_scenario_file_may_hold_its_rule_file_but_cannot_be_one():
    assert call(op="scenario", text=json.dumps(data(ruleset=SLEEP)))["scenario"]["ruleset"] == SLEEP
    assert call(op="scenario", text=SLEEP["text"])["error"]["code"] == "is_a_rule_file"


def test_each_die_goes_to_the_right_player_under_the_files_own_label():
    needs = [call(op="resolve", scenario=data(ruleset=SLEEP), rolls=[15, 3, 2][:n])["need"] for n in range(4)]
    assert [(need["by"], need.get("label")) for need in needs] == [
        ("attacker", None),
        ("attacker", None),
        ("victim", "Save vs paralysis"),
        ("gm", "Turns unconscious"),
    ]


def test_the_page_can_strike_and_then_spare_by_a_rule_file():
    blow = call(op="blow", scenario=data(ruleset=SLEEP, victim={"hp": 2}), rolls=[15, 4])
    after = {key: blow[key] for key in ("hit_points", "taken")} | {"hp_after": blow["outcome"]["hp_after"]}
    scenario, rolls = blow["if_spared"]["scenario"], [*blow["if_spared"]["rolls"], 7]
    spared = call(op="spare_blow", scenario=scenario, rolls=rolls, **after)["outcome"]
    assert (blow["outcome"]["result"], spared["hp_after"], spared["rounds"]) == ("dying", 1, 70)


def test_the_prompt_asks_for_exactly_the_facts_that_the_formulas_name():
    text = rule(
        SAVE | {"at_least": "constitution", "let": {"unused": "shield"}}, conditions={"weapon": False}
    )
    prompt = Ambush("ars").read(ruleset={"text": text})
    assert [row["key"] for row in prompt["facts"]] == ["victim.hp", "victim.constitution", "victim.immune"]
    assert (prompt["ready"], prompt["scenario"]["ruleset"]) == (True, {"text": text, "id": "file"})


def roll(name, dice, total):
    return {"name": name, "dice": dice, "total": total}


@pytest.mark.parametrize(
    ("system", "setting", "rounds"),
    [("ars", {}, 20), ("dnd5e", {}, 200), ("ars", {"round_seconds": 7}, 172)],
)
def test_foundry_gets_a_knockout_in_the_rounds_of_its_world(system, setting, rounds):
    ruleset = {"text": rule(KNOCKOUT | {"unit": "turns"})}
    reply = Ambush(system).send("strike", ruleset=ruleset, rolls=[roll("duration", "2d4", 2)], **setting)
    assert reply["outcome"]["rounds"] == rounds
    assert reply["outcome"]["steps"][-1]["values"]["duration"] == "2 turns"


def test_foundry_can_spare_a_victim_by_the_rule_file_that_felled_them():
    ambush, rolls = Ambush("ars", hp=2), [roll("damage", "1d4", 4)]
    struck = ambush.send("strike", ruleset={"text": rule(DAMAGE)}, rolls=rolls)
    ambush.store(struck["writes"])
    rolls.append(roll("duration", "2d4", 5))
    spared = ambush.send("spare", scenario=struck["if_spared"], earlier=struck["writes"], rolls=rolls)
    assert (spared["outcome"]["result"], spared["outcome"]["rounds"]) == ("knocked_out", 5)
