from random import Random

import pytest

from mugging import MuggingError, RollNeededError, resolve
from mugging.documents import read_scenario
from mugging.messages import word
from tests.core.scenarios import EXAMPLES, rolls_of, scenario


def told(outcome):
    return "\n".join(word(f"step.{step['code']}", step["values"]) for step in outcome.steps)


@pytest.mark.parametrize(
    ("name", "numbers", "arithmetic"),
    [
        ("bob", ("standing", 2, 19, None), ["[3 × (3 + 1)] + 0 = 12", "21 − 2 = 19", "12 < 19"]),
        ("hamish", ("knocked_out", 11, 57, 7), ["[8 × (5 + 1)] + 10 = 58", "68 − 11 = 57", "58 ≥ 57"]),
        ("eorl-1", ("standing", 4, 12, None), ["90% − 4 × 10% = 50%. Rolled 43, passed"]),
        ("eorl-2", ("standing", 1, 11, None), ["= 80%. Rolled 97, failed", "needs 12. Rolled 14, saved"]),
        ("eorl-3", ("standing", 17, -6, None), ["90% − 17 × 10% = -80%", "15 − 6 = 9. Rolled 3, passed"]),
        (
            "eorl-4",
            ("knocked_out", 3, -9, 7),
            ["50% − 3 × 10% = 20%. Rolled 72", "Rolled 5, failed", "bleed"],
        ),
    ],
)
def test_the_worked_examples_give_the_sources_own_numbers(name, numbers, arithmetic):
    path = EXAMPLES / f"{name}.toml"
    outcome = resolve(read_scenario(path.read_text()), rolls_of(path))
    assert (outcome.result, outcome.damage, outcome.hp_after, outcome.rounds) == numbers
    assert [text for text in arithmetic if text not in told(outcome)] == []


def test_the_handbooks_ogre_needs_17_and_stands():
    ogre = {"hp": 20, "size": "L", "level": 4, "save_petrification": 12}
    outcome = resolve(scenario(ruleset="thiefs_handbook", attacker={"thief_level": 9}, victim=ogre), [15, 19])
    assert (outcome.result, outcome.damage) == ("standing", 0)
    assert "= 17. Rolled 19, saved" in told(outcome)


def test_a_natural_1_misses_and_a_natural_20_hits():
    assert resolve(scenario(situation_modifier=50), [1]).result == "miss"
    assert resolve(scenario(situation_modifier=-50), [19]).result == "miss"
    assert resolve(scenario(situation_modifier=-50), [20, 1, 1]).result == "standing"


def test_a_weak_thief_never_heals_the_victim():
    outcome = resolve(scenario(attacker={"strength": 1}), [20, 1, 1])
    assert outcome.damage == 1
    assert "at least 1" in told(outcome)


@pytest.mark.parametrize(
    ("options", "magic", "expected"),
    [
        ({"zero_hp": "dead"}, 0, ("dead", 0)),
        ({}, 9, ("dying", -9)),
        ({}, 10, ("dead", -10)),
        ({"dead_at": -3}, 3, ("dead", -3)),
        ({"zero_hp": "spare"}, 30, ("knocked_out", 1)),
    ],
)
def test_a_blow_that_leaves_nothing_follows_the_zero_hp_option(options, magic, expected):
    case = scenario(weapon={"name": "club", "magic_damage": magic}, victim={"hp": 3}, options=options)
    outcome = resolve(case, [20, 3], rng=Random(1))
    assert (outcome.result, outcome.hp_after) == expected


def test_an_ineligible_mugging_rolls_nothing_and_lists_every_broken_condition():
    case = scenario(attacker={"thief_level": 0, "size": "T"}, victim={"helmet": True, "hp": 0})
    outcome = resolve(case)
    assert (outcome.result, outcome.damage) == ("ineligible", 0)
    assert outcome.blocked_by == ["already_down", "helmet", "not_thief", "size"]


def test_a_waiver_is_recorded_only_where_it_was_needed_and_changes_no_number():
    waived = resolve(scenario(victim={"helmet": True}, waive=["helmet", "aware", "head_access"]), [15, 2, 3])
    plain = resolve(scenario(), [15, 2, 3])
    assert waived.steps == [{"code": "waived.helmet", "values": {}, "audience": "gm"}, *plain.steps]


def test_too_few_rolls_names_the_next_die_and_whose_it_is():
    with pytest.raises(RollNeededError, match=r"1d100 \(shock\)") as caught:
        resolve(scenario(ruleset="noah"), [15, 1])
    assert caught.value.need.by == "victim"


@pytest.mark.parametrize(
    ("rolls", "message"),
    [
        ([21], r"rolls\.0: 21 cannot be rolled on 1d20"),
        ([15, 0], r"rolls\.1: 0 cannot be rolled on 1d3"),
        ([True], "cannot be rolled"),
        ([1, 2], "2 given, but the mugging ends after 1"),
    ],
)
def test_an_impossible_or_left_over_roll_is_an_error(rolls, message):
    with pytest.raises(MuggingError, match=message):
        resolve(scenario(), rolls)
