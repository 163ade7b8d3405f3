"""Several rule files in one request."""

import pytest

from mugging.rulesets import RULESETS
from tests.support.rule_files import OWN
from tests.support.scenarios import call, data

HEAVY, SLEEP = ({"text": OWN[name]} for name in ("heavy-hand", "save-or-sleep"))
PAIR = {
    "thieves": [{"values": {"weapon.name": "club"}}],
    "victims": [{"values": {"victim.hp": 20, "victim.level": 12}}],
}


def names(wordings):
    return {id: words[f"ruleset.{id}"] for id, words in wordings.items() if id not in RULESETS}


def compared(others, ruleset="kerry", op="compare"):
    odds = call(op=op, scenario=data(ruleset=ruleset), others=others)["odds"]
    return names({id: each.get("wording") for id, each in odds.items()})


@pytest.mark.parametrize(("id", "given"), [("file", {}), ("mine", {"id": "mine"})])
def test_two_files_with_one_id_or_none_are_both_listed(id, given):
    others, expected = [HEAVY | given, SLEEP | given], {id: "Heavy hand", f"{id} 2": "Save or sleep"}
    assert compared(others) == compared(others, op="review") == expected
    assert list(call(op="chart", scenario=data(), others=others)["death"]) == [*RULESETS, *expected]
    roster = call(op="roster", others=others, **PAIR)
    assert names(roster["wording"]) == expected
    assert list(roster["victims"][0]["prospects"][0]) == [*RULESETS, *expected]


def test_the_scenarios_own_file_keeps_its_id_and_is_listed_once():
    for others in ([HEAVY], [HEAVY, SLEEP], [HEAVY, HEAVY]):
        assert compared(others, SLEEP) == {"file": "Save or sleep", "file 2": "Heavy hand"}


def test_a_numbered_file_does_not_take_the_id_of_another():
    found = compared([HEAVY, SLEEP, HEAVY | {"id": "file 2"}])
    assert found == {"file": "Heavy hand", "file 3": "Save or sleep", "file 2": "Heavy hand"}


def test_a_roster_may_waive_a_rule_files_own_condition():
    replies = (call(op="roster", others=[HEAVY], waive=waive, **PAIR) for waive in ([], ["too_mighty"]))
    barred = [each["victims"][0]["prospects"][0]["file"]["barred_by"] for each in replies]
    assert barred == [["too_mighty"], []]
