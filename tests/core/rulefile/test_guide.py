"""A rule file in words for players."""

import re
from random import Random

import pytest

from mugging.formulas.vocabulary import NAMES
from mugging.messages import TRANSLATED, catalogue
from mugging.rulefile.guide import guide
from mugging.rulefile.loader import examine
from mugging.rulefile.phrases import in_english
from mugging.rulesets import RULESETS, text_of_ruleset
from tests.support.rule_files import DAMAGE, OWN, SAVE, random_rule, rule
from tests.support.scenarios import call


def steps(text):
    return [in_english(step) for step in guide(text)["steps"]]


def test_players_are_told_which_rolls_a_secret_hands_to_the_gm():
    by_level = {"dice": "1d4 if level > thief_level else 1d6"}
    told = steps(rule(DAMAGE | by_level, SAVE | by_level, SAVE))
    assert told[0].endswith(
        "The GM makes this roll for the thief, as it would give away something about the victim."
    )
    assert "If the thief is an NPC, the GM makes this roll for the victim" in told[1]
    assert "GM" not in told[2] + told[3]


def test_kerrys_check_is_told_with_its_own_names_spelt_out():
    assert steps(text_of_ruleset("kerry"))[2] == (
        "Knockout check. The thief rolls (1d4+4 if the weapon is a sap, and otherwise the weapon's damage "
        "dice) × (the backstab multiplier + the GM's multiplier bonus) + Strength and magic bonuses. "
        "It passes if it is at least the hit points that the victim has left. "
        "If it passes, the victim is knocked out; if it fails, the victim stays up."
    )


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("20 - (3 - 1)", "20 − (3 − 1)"),
        ("(20 - 3) * 2", "(20 − 3) × 2"),
        ("+5 + -2", "5 + (−2)"),
        ("10 + 9 // 2", "10 + (9 ÷ 2, rounded down)"),
        ("abs(-3)", "−3, ignoring its sign"),
        ("max(1, 2, 3)", "the higher of (the higher of 1 and 2) and 3"),
        (
            "5 if not (helmet or sap) else 6",
            "5 if the victim wears no helmet and the weapon is not a sap",
        ),
        ("5 if 1 < 2 <= 3 else 6", "5 if 1 is less than 2 and 2 is at most 3, and otherwise 6"),
    ],
)
def test_a_formula_keeps_its_meaning_in_words(formula, words):
    assert f"at least {words}" in steps(rule(SAVE | {"at_least": formula}))[0]


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("2-7", "(1d6+1)"),
        ("1d4 - 1", "(1d4−1)"),
        ("2-8 if sap else 3", "(2d4 if the weapon is a sap, and otherwise 3)"),
    ],
)
def test_dice_are_told_as_dice_even_when_typed_as_a_range(dice, words):
    assert f"The damage is {words}" in steps(rule(DAMAGE | {"dice": dice}))[0]


def test_a_long_name_of_the_files_own_is_explained_once_and_then_used():
    told = steps(rule(SAVE | {"let": {"Big Sum": "1 + 2 + 3 + 4 + 5"}, "at_least": "big_sum * 2"}))[0]
    assert "Here, “Big Sum” is 1 + 2 + 3 + 4 + 5." in told
    assert "at least “Big Sum” × 2." in told


def test_it_says_who_decides_what_happens_at_0_hit_points():
    kerry, noah = (guide(text_of_ruleset(each))["at_zero"] for each in ("kerry", "noah"))
    assert in_english(kerry["default"]) == "At 0 hit points: Spared at 1 hit point."
    assert "game system's own rule" in in_english(kerry["game_system"])
    assert "game system's own rule" in in_english(noah["default"])
    assert in_english(noah["dead"]) == "At 0 hit points: Dead."
    assert guide(text_of_ruleset("thiefs_handbook"))["at_zero"] == {}


def test_any_valid_file_is_told_without_a_name_from_a_formula():
    texts = [*OWN.values(), *(random_rule(Random(seed)) for seed in range(150))]
    valid = [text for text in texts if not isinstance(examine(text), list)]
    assert len(valid) > 50
    for text in valid:
        found = call(op="guide", ruleset={"text": text})["guide"]
        told = " ".join(map(in_english, [*found["steps"], *found["conditions"].values()]))
        assert set(re.findall(r"\w+_\w+", told)).isdisjoint(NAMES), told


def test_every_name_has_plain_words_and_each_built_in_description_can_be_translated():
    words = catalogue(TRANSLATED)
    assert {key.removeprefix("term.") for key in words if key.startswith("term.")} == set(NAMES)
    for ruleset in RULESETS:
        assert examine(text_of_ruleset(ruleset))[1].description == words[f"about.{ruleset}"]


def test_names_that_build_on_each_other_do_not_make_a_guide_grow_out_of_bounds():
    names = {"n0": "level"} | {f"n{n}": f"{'-' * 20}n{n - 1}" for n in range(1, 20)}
    assert len(steps(rule(SAVE | {"let": names, "at_least": "n19"}))[0]) < 3000


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_says_whether_the_gms_multiplier_bonus_counts(ruleset):
    described = guide(text_of_ruleset(ruleset))
    is_named = "the GM's multiplier bonus" in in_english(described["steps"])
    assert described["uses_multiplier_bonus"] is is_named is (ruleset == "kerry")
