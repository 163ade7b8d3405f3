"""The work of the odds: it is counted beforehand, and large dice take a shorter way where there is one."""

from random import Random

import pytest

from mugging import Scenario, odds
from mugging.rules import odds as counting
from mugging.rules.odds import work_of
from mugging.rules.work import STEP_WORK
from mugging.rulesets import RULESETS
from tests.support import peer
from tests.support.costly import BY_HP_LEFT, COSTLY_RULE, WEAPON_DAMAGE, heavy
from tests.support.rule_files import ATTACK, OWN, SAVE, random_rule, rule
from tests.support.scenarios import scenario

SHAPES = {
    "the blow, then the hit points left": rule(
        ATTACK,
        WEAPON_DAMAGE | {"real": "blow // 2"},
        SAVE | {"at_least": "blow - real_damage", "if_passed": "next", "if_failed": "knocked_out"},
        SAVE | {"at_least": "shock_now // 10 + hp_left"},
        SAVE,
    ),
    "the hit points left, then the blow": rule(
        WEAPON_DAMAGE, SAVE | {"at_least": "hp_left"}, SAVE | {"at_least": "blow"}
    ),
    "both in one check, through a let": rule(
        WEAPON_DAMAGE, SAVE | {"let": {"a": "hp"}, "at_least": "a - blow"}
    ),
    "damage that reads the hit points": rule(WEAPON_DAMAGE | {"real": "min(blow, hp - 1)"}, SAVE),
    "an attack that reads them": rule(ATTACK | {"bonus": "hp"}, WEAPON_DAMAGE, SAVE),
    "multiplied damage": rule(WEAPON_DAMAGE | {"times": 7}, SAVE | {"at_least": "hp_left"}),
    "no check": rule(WEAPON_DAMAGE),
    "no damage": rule(SAVE | {"at_least": "hp"}),
    **OWN,
}


@pytest.mark.parametrize("zero_hp", ["con_check", "deaths_door", "dead", "spare"])
def test_the_shorter_way_gives_the_same_odds_under_any_rule(zero_hp, monkeypatch):
    texts = [*SHAPES.values(), *(random_rule(Random(f"{zero_hp} {seed}")) for seed in range(25))]
    parts = {"weapon": {"kind": "blunt", "damage": "3d6"}, "victim": {"hp": "3d6-4"}}
    cases = [
        scenario(ruleset=choice, options={"zero_hp": zero_hp}, **parts)
        for choice in (*RULESETS, *({"text": text} for text in texts))
    ]
    monkeypatch.setattr(counting, "_shared_total", lambda *_: [])
    monkeypatch.setattr(counting, "_halves", lambda *_: None)
    one_by_one = [odds(case) for case in cases]
    monkeypatch.setattr(counting, "_halves", lambda steps, *_: steps.halves)
    assert [odds(case) for case in cases] == one_by_one


def test_large_dice_get_the_odds_that_icepool_gives():
    case = Scenario.read(heavy("3d20", "3d20", ruleset="noah"))
    assert odds(case).chances == peer.chances(case)


@pytest.mark.parametrize("ruleset", ["noah", {"text": BY_HP_LEFT}], ids=["noah", "hit points left"])
def test_the_largest_dice_need_only_a_few_steps_for_each_total(ruleset, steps_taken):
    odds(Scenario.read(heavy(ruleset=ruleset)))
    assert 381 < steps_taken() < 20 * 381


@pytest.mark.parametrize("dice", [("1d6", 9), ("1d6", "4d8"), ("3d20", "2d20")], ids=str)
def test_the_count_is_never_less_than_the_steps_that_are_then_taken(dice, steps_taken):
    for choice in (*RULESETS, *({"text": text} for text in (*SHAPES.values(), BY_HP_LEFT, COSTLY_RULE))):
        case, before = Scenario.read(heavy(*dice, ruleset=choice)), steps_taken()
        odds(case)
        assert 0 < (steps_taken() - before) * STEP_WORK <= work_of(case.rules())


def test_a_long_condition_on_hit_points_is_counted_for_each_roll_of_the_hit_dice():
    def work(condition):
        return work_of(
            Scenario.read(heavy(ruleset={"text": rule(SAVE, conditions={"odd": condition})})).rules()
        )

    assert work("hp + hp + hp + hp + hp > 9") - work("hp > 9") >= 8 * 381
