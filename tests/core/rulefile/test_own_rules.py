"""Rules that a table might write, played and counted."""

import pickle
from fractions import Fraction
from random import Random

import pytest

from mugging import MuggingError, RollNeededError, odds, read_rules, resolve
from mugging.messages import word
from mugging.rulefile.loader import load
from mugging.rulesets import RULESETS, text_of_ruleset
from tests.support import peer
from tests.support.rule_files import ATTACK, CHANCE, DAMAGE, KNOCKOUT, OWN, SAVE, rule, told
from tests.support.scenarios import scenario, under

WEAPON = {"kind": "damage", "dice": "weapon_damage"}
QUARTER = WEAPON | {"plus": "strength_damage", "real": "blow // 4"}
SHAPES = {
    "a percentage of Strength": (
        rule(ATTACK, DAMAGE | {"dice": "1d2"}, CHANCE | {"at_most": "5 * strength"}),
        Fraction(11, 20) * Fraction(50, 100),
    ),
    "a capped percentage of the blow": (
        rule(
            ATTACK | {"bonus": -8},
            QUARTER,
            CHANCE | {"at_most": "min(10 * blow, 80) if helpless else min(5 * blow, 40)"},
        ),
        Fraction(3, 20) * Fraction(5 + 10 + 15 + 20 + 25 + 30, 600),
    ),
    "half damage against hit points": (
        rule(
            ATTACK | {"bonus": -4},
            WEAPON | {"divide_by": 2, "real": "blow // 2"},
            {"kind": "check", "by": "victim", "fails_when": "hp - blow < 0"},
            at_zero="spare",
        ),
        Fraction(7, 20) * Fraction(1, 6),
    ),
    "a save alone, helped by a helmet": (rule(SAVE | {"plus": "3 if helmet else 0"}), Fraction(13, 20)),
    "a save after a quarter of the damage": (
        rule(ATTACK | {"bonus": -8}, QUARTER, SAVE),
        Fraction(3, 20) * Fraction(13, 20),
    ),
    "a backstab against hit dice": (
        rule(
            WEAPON | {"times": "backstab_multiplier", "real": 0},
            {"kind": "check", "by": "thief", "passes_when": "blow > 8 * level"},
        ),
        Fraction(2, 6),
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_of_rule_has_the_odds_worked_out_by_hand(shape):
    text, chance = SHAPES[shape]
    assert odds(under(text, victim={"hp": 2 if "half" in shape else 20})).chances["knocked_out"] == chance


@pytest.mark.parametrize("name", OWN)
@pytest.mark.parametrize("hp", [1, 3, 20])
@pytest.mark.parametrize("zero_hp", [None, "con_check", "spare"])
def test_the_example_rules_have_the_same_odds_as_in_icepool(name, hp, zero_hp):
    victim = {"hp": hp, "level": 2, "helmet": hp == 3}
    case = under(OWN[name], attacker={"thief_level": 7}, victim=victim, options={"zero_hp": zero_hp})
    assert odds(case).chances == peer.chances(case, peer.OWN_RULES[name])


@pytest.mark.parametrize(("dexterity", "save_death", "aiming"), [(18, 9, 1), (3, 20, 0), (25, 1, 3)])
def test_the_example_with_own_values_has_the_same_odds_as_in_icepool(dexterity, save_death, aiming):
    values = {"dexterity": dexterity, "save_death": save_death, "aiming": aiming}
    case = under(OWN["patient-stalker"], victim={"hp": 3, "armor_ac": 2}, values=values)
    assert odds(case).chances == peer.chances(case, peer.patient_stalker)


def test_a_rule_whose_author_words_nothing_has_a_readable_transcript():
    outcome = resolve(under(OWN["save-or-sleep"], attacker={"thief_level": 5}), [15, 3, 9, 7])
    assert told(outcome, ["all", "victim"]) == [
        "To hit: 15 on the d20 + 4 in modifiers = 19, a hit.",
        "Damage: 3 on 1d4.",
        "Hit points: 20 − 3 damage = 17.",
        "Save vs paralysis needs 14 or more. Rolled 9 on 1d20 − 2 in modifiers = 7, failed.",
        "Duration: 7 on 2d6. Out for 7 turns.",
    ]
    assert (outcome.duration, outcome.rounds) == ("7 turns", 70)


def test_a_threshold_and_divided_damage_show_their_arithmetic():
    outcome = resolve(under(SHAPES["half damage against hit points"][0], victim={"hp": 2}), [20, 5])
    assert told(outcome)[2:] == [
        "Damage: (5 on 1d6) ÷ 2 = 2.",
        "Of that, 1 is real and 1 temporary.",
        "Hit points: 2 − 1 damage = 1.",
        "Saving throw: passed, as the victim's hit points (2) − the damage (2) is at least 0.",
    ]
    assert outcome.duration is None


@pytest.mark.parametrize(
    ("knockout", "rolls", "duration", "rounds"),
    [
        ({}, [5], "5 rounds", 5),
        ({"plus": "thief_level"}, [5], "6 rounds", 6),
        ({"plus": -9}, [5], "1 round", 1),
        ({"dice": 1, "unit": "turn"}, [], "1 turn", 10),
        ({"times": 10, "unit": "minutes"}, [5], "50 minutes", 50),
        ({"unit": "Hours", "wording": {"rolled": "Snores for {duration}."}}, [2], "2 hours", 120),
    ],
)
def test_a_duration_is_told_in_its_unit_and_timed_in_rounds(knockout, rolls, duration, rounds):
    outcome = resolve(under(rule(KNOCKOUT | knockout)), rolls)
    assert (outcome.duration, outcome.rounds) == (duration, rounds)
    assert [(step["code"], duration in told(outcome)[0]) for step in outcome.steps] == [("duration", True)]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_copy_of_a_built_in_file_plays_the_same_and_stays_translatable(ruleset):
    assert load(text_of_ruleset(ruleset)).name == word(f"ruleset.{ruleset}")
    copy = read_rules(text_of_ruleset(ruleset) + "# My copy\n")
    for seed in range(60):
        parts = {"victim": {"hp": 1 + seed % 9}, "attacker": {"strength": 10 + seed % 10}}
        outcome = resolve(scenario(ruleset=copy, **parts), rng=Random(seed))
        assert outcome == resolve(scenario(ruleset=ruleset, **parts), rng=Random(seed))
        assert [step for step in outcome.steps if "text" in step] == []
        for count in range(len(outcome.rolls)):
            with pytest.raises(RollNeededError) as caught:
                resolve(scenario(ruleset=copy, **parts), outcome.rolls[:count])
            assert not hasattr(caught.value.need, "label")


def test_only_the_lines_that_a_gm_rewords_are_stored_as_text_and_it_stays_text():
    text = text_of_ruleset("kerry").replace("a knockout.", "<b>$& %s</b> good night.").replace("3d4", "2d4")
    outcome = resolve(under(text, victim={"hp": 8}), [15, 2, 3, 8])
    assert [step["text"] for step in outcome.steps if "text" in step] == [
        "9 reaches the 6 hp left: <b>$& %s</b> good night."
    ]
    assert told(outcome)[-1] == "Out for 2d4 = 8 rounds."


def test_a_public_line_has_a_form_without_the_thiefs_dice():
    outcome = resolve(under(rule(DAMAGE | {"plus": 2}, CHANCE | {"plus": -5})), [3, 90])
    assert [step.get("totals_text") for step in outcome.steps if step["audience"] == "all"] == [
        "Damage: 5.",
        "Knockout check: 85.",
    ]


BY_LEVEL = "1d4 if level > 5 else 1d20"


@pytest.mark.parametrize(
    ("steps", "by", "secrets"),
    [
        ([CHANCE], "attacker", ("attacker",)),
        ([CHANCE | {"plus": "-level", "at_most": "hp"}], "attacker", ("attacker",)),
        ([CHANCE | {"dice": "1d4 if helmet else 1d20"}], "attacker", ("attacker",)),
        ([CHANCE | {"dice": BY_LEVEL}], "gm", ("attacker", "victim")),
        (
            [CHANCE | {"let": {"big": "level > 5"}, "dice": "2 if big else 1d20"}],
            "gm",
            ("attacker", "victim"),
        ),
        ([CHANCE | {"passes_when": "hp < 5"}], "gm", ("attacker", "victim")),
        ([CHANCE | {"fails_when": "immune"}], "gm", ("attacker", "victim")),
        ([DAMAGE | {"dice": BY_LEVEL}], "gm", ("attacker", "victim")),
        ([DAMAGE | {"dice": 1}, CHANCE | {"passes_when": "blow > hp"}], "attacker", ("attacker",)),
        (
            [DAMAGE | {"dice": 1, "plus": "-shield"}, CHANCE | {"passes_when": "blow > hp"}],
            "gm",
            ("attacker", "victim"),
        ),
        ([SAVE | {"dice": BY_LEVEL, "plus": "-thief_level"}], "victim", ("victim",)),
        ([SAVE | {"dice": "1d12 if sap else 1d20"}], "victim", ("attacker", "victim")),
        ([SAVE | {"fails_when": "strength > 17"}], "victim", ("attacker", "victim")),
        ([KNOCKOUT], "gm", ()),
        ([KNOCKOUT | {"plus": "thief_level - level"}], "gm", ("attacker", "victim")),
    ],
)
def test_a_roll_names_its_secrets_and_the_gm_rolls_the_thiefs_dice_if_the_victims_choose_them(
    steps, by, secrets
):
    with pytest.raises(RollNeededError) as caught:
        resolve(under(rule(*steps)), [])
    assert (caught.value.need.by, caught.value.need.secrets) == (by, secrets)


def test_a_line_whose_arithmetic_uses_a_secret_number_is_kept_from_other_players():
    steps = (ATTACK | {"bonus": "-level"}, DAMAGE | {"plus": "-shield"}, CHANCE | {"plus": "blow"})
    outcome = resolve(under(rule(*steps, KNOCKOUT | {"plus": "25 - constitution"})), [20, 1, 1, 2])
    assert (outcome.result, told(outcome, ["all"])) == ("knocked_out", [])


@pytest.mark.parametrize(("real", "damage"), [("blow - 9", 0), ("blow + 9", 3)])
def test_real_damage_never_heals_and_is_never_more_than_the_blow(real, damage):
    assert resolve(under(rule(DAMAGE | {"real": real})), [3, 2]).damage == damage


def test_a_rule_has_the_weapon_and_immune_conditions_unless_it_turns_them_off():
    parts = {"victim": {"immune": True, "aware": True}, "weapon": {"kind": "other", "damage": 1}}
    assert odds(under(rule(), **parts)).blocked_by == ["immune", "weapon"]
    assert odds(under(rule(conditions={"immune": False, "aware": "yes"}), **parts)).blocked_by == [
        "aware",
        "weapon",
    ]


def test_a_condition_of_ones_own_bars_the_mugging_in_its_own_words_until_it_is_waived():
    text = rule(conditions={"too tough": "hp > 10", "helmet": {"broken": "Clang."}})
    barred = resolve(under(text, victim={"helmet": True}))
    assert told(barred) == ["Clang.", "The victim's hit points are more than 10."]
    waived = resolve(under(text, waive=["Too Tough"]), [5])
    assert told(waived)[0] == "Waived: The victim's hit points are more than 10."
    with pytest.raises(MuggingError, match="waive: 'too_tough' is not one of"):
        scenario(waive=["too_tough"])


def test_a_scenario_with_a_rule_file_survives_json_and_pickling():
    case = under(OWN["heavy-hand"])
    assert scenario(**case.model_dump(mode="json")) == pickle.loads(pickle.dumps(case)) == case
