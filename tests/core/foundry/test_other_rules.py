"""Which rule sets would allow a mugging, and whether asking for one is routine."""

import pytest

from mugging.rulesets import RULESETS
from tests.support.encounters import Ambush
from tests.support.rule_files import SAVE, rule


def allowing(ambush, **request):
    return [each for each in RULESETS if ambush.send("allows", ruleset=each, **request)["allowed"]]


def test_only_combat_and_tactics_lets_someone_who_is_no_thief_strike():
    fighter = {"attacker.thief_level": 0}
    assert allowing(Ambush("ars"), given=fighter) == ["combat_and_tactics"]
    assert allowing(Ambush("ars"), given=fighter, waive=["not_thief"]) == list(RULESETS)


def test_no_rule_set_allows_a_blow_at_someone_who_is_down():
    assert allowing(Ambush("ars"), given={"victim.unconscious": True}) == []


@pytest.mark.parametrize("fact", ["aware", "helmet", "immune", "in_combat", "head_reachable"])
def test_a_rule_set_is_offered_just_when_its_prompt_could_be_approved(fact):
    ambush, given = Ambush("ars"), {f"victim.{fact}": fact != "head_reachable"}
    ready = [each for each in RULESETS if ambush.read(ruleset=each, given=given)["ready"]]
    assert allowing(ambush, given=given) == ready != list(RULESETS)


@pytest.mark.parametrize(
    ("condition", "waive", "allowed"),
    [("aware", [], True), ("years > 90", [], False), ("years > 90", ["own"], True)],
)
def test_a_missing_value_counts_against_a_rule_set_only_if_a_condition_needs_it(condition, waive, allowed):
    years = {"about": "victim", "label": "Age", "min": 1, "max": 99}
    text = rule(SAVE | {"at_least": "years"}, conditions={"own": condition}, values={"years": years})
    ambush, request = Ambush("ars"), {"ruleset": {"text": text}, "waive": waive}
    assert ambush.read(**request)["missing"] == ["values.file.years"]
    assert ambush.send("allows", **request)["allowed"] is allowed


def test_no_rule_set_is_offered_for_a_victim_whose_hit_points_are_unknown():
    ambush = Ambush("ars")
    request = {"ruleset": {"text": rule(SAVE, conditions={"own": "hp > 50"})}}
    assert ambush.send("allows", **request)["allowed"]
    ambush.hp = None
    ambush.guard["system"]["hitdice"] = ""
    assert ambush.read(**request)["missing"] == ["victim.hp"]
    assert not ambush.send("allows", **request)["allowed"]


def test_asking_for_an_unusual_rule_set_is_not_routine():
    ambush = Ambush("ars", alertness="unaware", given={"victim.helmet": False})
    assert ambush.read()["routine"]
    assert ambush.read(unusual_rules=True)["not_routine"] == [{"code": "unusual_rules", "facts": []}]
