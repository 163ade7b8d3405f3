import pickle
import re
from random import Random

import pytest

from mugging import MuggingError, RollNeededError, odds, resolve
from mugging.api import read_scenario
from mugging.rules.play import play
from mugging.rules.wording import line_text
from mugging.rulesets import RULESETS
from tests.support.paths import EXAMPLES
from tests.support.rule_files import DAMAGE, KNOCKOUT, rule
from tests.support.scenarios import rolls_of, scenario


def told(outcome):
    return "\n".join(map(line_text, outcome.steps))


@pytest.mark.parametrize(
    ("name", "numbers", "arithmetic"),
    [
        (
            "bob",
            ("standing", 2, 19, None),
            [
                "3 on 1d6, so 3 × (3 for the backstab + 1 bonus) = 12",
                "21 − 2 damage = 19",
                "12 is short of the 19",
            ],
        ),
        (
            "hamish",
            ("knocked_out", 11, 57, 7),
            [
                "(5 for the backstab + 1 bonus) + 10 for Strength and magic = 58",
                "68 − 11 damage = 57",
                "58 reaches the 57",
            ],
        ),
        ("eorl-1", ("standing", 4, 12, None), ["90% − 4 damage × 10% = 50%. Rolled 43, passed"]),
        ("eorl-2", ("standing", 1, 11, None), ["= 80%. Rolled 97, failed", "needs 12. Rolled 14, saved"]),
        (
            "eorl-3",
            ("standing", 17, -6, None),
            ["90% − 17 damage × 10% = −80%", "15 − 6 hp = 9. Rolled 3, passed"],
        ),
        (
            "eorl-4",
            ("knocked_out", 3, -9, 7),
            ["50% − 3 damage × 10% = 20%. Rolled 72", "Rolled 5, failed", "bleed"],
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
        ({"zero_hp": "deaths_door"}, 9, ("dying", -9)),
        ({"zero_hp": "deaths_door"}, 10, ("dead", -10)),
        ({"zero_hp": "deaths_door", "dead_at": -3}, 3, ("dead", -3)),
        ({"zero_hp": "spare"}, 30, ("knocked_out", 1)),
        ({}, 30, ("knocked_out", 1)),
    ],
)
def test_a_blow_that_leaves_nothing_follows_the_zero_hp_option(options, magic, expected):
    case = scenario(weapon={"name": "club", "magic_damage": magic}, victim={"hp": 3}, options=options)
    outcome = resolve(case, [20, 3], rng=Random(1))
    assert (outcome.result, outcome.hp_after) == expected


@pytest.mark.parametrize(
    ("ruleset", "choice", "game_system", "result"),
    [
        ("kerry", "dead", "deaths_door", "dead"),
        ("kerry", None, "dead", "knocked_out"),
        ("kerry", "game_system", "dead", "dead"),
        ("kerry", "game_system", None, "dying"),
        ("noah", "spare", "dead", "knocked_out"),
        ("noah", None, "dead", "dead"),
        ("noah", None, None, "standing"),
        ("noah", "game_system", None, "standing"),
    ],
)
def test_at_zero_the_gm_decides_then_a_rule_set_that_never_kills_then_the_system_then_the_default(
    ruleset, choice, game_system, result
):
    case = scenario(ruleset=ruleset, victim={"hp": 3, "zero_hp": game_system}, options={"zero_hp": choice})
    rolls = {"attack": 20, "damage": 3, "shock": 1, "constitution": 1, "duration": 7}
    assert play(case.rules(), lambda name, dice: rolls[name]).result == result


@pytest.mark.parametrize(("options", "result"), [({}, "dead"), ({"dead_at": -10}, "dying")])
def test_the_dying_die_where_their_game_system_says_unless_the_gm_says_otherwise(options, result):
    victim = {"hp": 1, "zero_hp": "deaths_door", "dead_at": -3}
    assert resolve(scenario(ruleset="noah", victim=victim, options=options), [20, 4]).result == result


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_helpless_victim_is_hit_without_a_roll_and_counts_as_unaware(ruleset):
    case = scenario(ruleset=ruleset, victim={"helpless": True, "aware": True, "in_combat": True})
    outcome = resolve(case, rng=Random(1))
    assert (outcome.blocked_by, outcome.steps[0]["code"]) == ([], "attack.helpless")
    assert odds(case).chances["miss"] == 0


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_immune_victim_bars_the_mugging_until_the_gm_waives_it(ruleset):
    assert resolve(scenario(ruleset=ruleset, victim={"immune": True})).blocked_by == ["immune"]
    assert odds(scenario(ruleset=ruleset, victim={"immune": True}, waive=["immune"])).blocked_by == []


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_thief_who_is_down_cannot_mug_and_that_cannot_be_waived(ruleset):
    assert resolve(scenario(ruleset=ruleset, attacker={"down": True})).blocked_by == ["thief_down"]
    with pytest.raises(MuggingError, match="thief_down cannot be waived"):
        scenario(ruleset=ruleset, waive=["thief_down"])


def test_a_barred_mugging_names_its_broken_condition_whatever_rolls_are_given():
    outcome = resolve(scenario(victim={"helmet": True}), [15, 2, 3])
    assert (outcome.blocked_by, outcome.rolls) == (["helmet"], [])


@pytest.mark.parametrize("rolls", [[15], [21]])
def test_an_error_can_be_sent_to_another_process(rolls):
    with pytest.raises(MuggingError) as caught:
        resolve(scenario(), rolls)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), vars(copy)) == (caught.type, str(caught.value), vars(caught.value))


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


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_line_adds_a_zero_or_writes_a_minus_as_a_hyphen(ruleset):
    thieves = [{"strength": 3}, {"strength": 10}, {"strength": 18}]
    cases = [
        scenario(
            ruleset=ruleset,
            attacker=thief,
            victim={"hp": hp, "natural_ac": -2},
            options={"multiplier_bonus": 0},
        )
        for thief in thieves
        for hp in (2, 20)
    ]
    text = "\n".join(told(resolve(case, rng=Random(seed))) for case in cases for seed in range(60))
    assert "AC −2" in text
    assert re.findall(r"[+−] ?0\b|-\d|\[\[|\]\]|\b1 (?:hit points|rounds)", text) == []


@pytest.mark.parametrize(
    ("damage", "total"),
    [({}, 3), ({"plus": -9}, 1), ({"times": 2, "wording": {"rolled": "Thud: {+blow}, on {dice}."}}, 6)],
)
def test_one_line_says_what_the_damage_came_to_even_if_the_thief_is_secret(damage, total):
    outcome = resolve(scenario(ruleset={"text": rule(DAMAGE | damage | {"real": "blow // 2"})}), [3, 5])
    [line] = [line for line in outcome.steps if "damage_total" in line]
    assert (line["damage_total"], line["totals"]["damage_total"]) == (total, total)


def test_a_damage_line_that_shows_none_of_the_thiefs_numbers_needs_no_stand_in():
    thud = rule(DAMAGE | {"wording": {"rolled": "Thud: {blow}."}})
    line = resolve(scenario(ruleset={"text": thud}), [3, 5]).steps[0]
    assert (line["damage_total"], line["attacker_secret"], "totals" in line) == (3, False, False)


@pytest.mark.parametrize("unit", ["rounds", "turns"])
def test_one_line_says_how_long_a_knockout_lasts(unit):
    outcome = resolve(scenario(ruleset={"text": rule(KNOCKOUT | {"unit": unit})}), [5])
    assert [line["duration"] for line in outcome.steps if "duration" in line] == [{"length": 5, "unit": unit}]
    assert outcome.duration == f"5 {unit}"
