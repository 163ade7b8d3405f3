"""A rule file's words say what it does: none that a change has made false, and none that is a raw formula."""

import pytest

from mugging import MuggingError, read_rules, resolve
from mugging.api import ruleset_of
from mugging.rulefile.phrases import in_english
from mugging.rulesets import RULESETS, text_of_ruleset
from tests.support.languages import WORDS
from tests.support.paths import ROOT
from tests.support.rule_files import CHANCE, DAMAGE, KNOCKOUT, SAVE, rule, told
from tests.support.scenarios import call, data, scenario

KERRY = text_of_ruleset("kerry")
ADDED_SAVE = (
    '[[step]]\nkind = "check"\nby = "victim"\ndice = "1d20"\nat_least = 10\n\n[[step]]\nkind = "knockout"'
)


def with_a_save(text):
    return text.replace('[[step]]\nkind = "knockout"', ADDED_SAVE)


def descriptions(text):
    """What the guide, `mug rules check` and a stored rule get."""
    rules = call(op="check_rules", text=text)["rules"]
    guide = call(op="guide", ruleset={"text": text})["guide"]
    return {guide["description"], rules["explanation"][1], rules["description"]}


@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_copy_keeps_its_description_in_any_language_only_until_it_does_something_else(ruleset, language):
    english, own = (WORDS[code][f"about.{ruleset}"] for code in ("en", language))
    copy = text_of_ruleset(ruleset).replace(english, own).replace("\nname = ", "\n# Ours\nname = ", 1)
    assert descriptions(copy) == {own}
    kills = copy.replace(f'at_zero = "{ruleset_of(ruleset).at_zero}"', 'at_zero = "dead"')
    assert descriptions(kills) == descriptions(with_a_save(copy)) == {""}


def test_an_authors_own_description_always_stays():
    text = with_a_save(KERRY).replace("It never kills.", "It allows a save.")
    assert [each.endswith("It allows a save.") for each in descriptions(text)] == [True]


def lines(text, rolls, **victim):
    return told(resolve(scenario(ruleset={"text": text}, weapon="club", victim=victim), rolls))


def test_a_check_that_a_save_now_follows_does_not_announce_a_knockout():
    stands = lines(with_a_save(KERRY), [20, 1, 6, 20], hp=5)
    assert [line for line in stands if " knockout" in line] == []
    assert [line for line in stands if "for the backstab" in line]
    assert lines(with_a_save(KERRY), [20, 1, 1], hp=50)[-1].endswith("no knockout.")


def test_a_copy_that_an_earlier_release_made_keeps_its_lines_only_while_they_are_true():
    text = (ROOT / "core/mugging/rulesets/released/combat_and_tactics-0.2.0.toml").read_text()
    assert lines(text, [20, 6, 9], hp=5)[-2].endswith("a knockout without a roll.")
    changed = lines(with_a_save(text).replace("blow // 4", "blow // 2"), [20, 6, 20], hp=5)
    assert [line for line in changed if " knockout" in line or "quarter" in line] == []


HUMANOID = {"humanoid": {"about": "victim", "label": "Humanoid", "default": True}}


@pytest.mark.parametrize(
    ("code", "formula", "met", "broken"),
    [
        (
            "not_too_tough",
            "hp > 50",
            "The victim's hit points are at most 50",
            "The victim's hit points are more than 50.",
        ),
        (
            "own",
            "helmet and not helpless",
            "The victim wears no helmet or the victim is helpless",
            "The victim wears a helmet and the victim is not helpless.",
        ),
        ("own", "not humanoid", "The answer to “Humanoid” is yes", "The answer to “Humanoid” is no."),
        (
            "immune",
            "strength < 9",
            "The thief's Strength is at least 9",
            "The thief's Strength is less than 9.",
        ),
        ("size", "not sap", "The weapon is a sap", "The weapon is not a sap."),
    ],
)
def test_a_condition_with_no_words_of_its_own_says_what_its_formula_does(code, formula, met, broken):
    text = rule(conditions={code: formula}, values=HUMANOID)
    wording = call(op="odds", scenario=data(ruleset={"text": text}))["odds"]["wording"]
    assert (wording[f"condition.{code}"], wording[f"step.broken.{code}"]) == (met, broken)
    guide = call(op="guide", ruleset={"text": text})["guide"]
    assert in_english(guide["conditions"][code]) == f"When t{broken[1:]}"


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (
            {"passes_when": "blow >= hp"},
            "failed, as the damage (3) is less than the victim's hit points (9).",
        ),
        (
            {"let": {"hard": "blow > 2"}, "fails_when": "not hard"},
            "passed, as the damage (3) is more than 2.",
        ),
        (
            {"let": {"big_sum": "1 + 2 + 3 + 4 + blow"}, "passes_when": "1 < big_sum < 9"},
            "failed, as 1 is at least “big sum” (13) or “big sum” (13) is at least 9.",
        ),
        (
            {"let": {"odd": "blow == 1 or blow == 5 or blow == 7"}, "passes_when": "odd"},
            "failed, as it is not true that “odd”.",
        ),
        (
            {"passes_when": "1 < 1 + 2 + 3 + 4 + blow < 9"},
            "failed, as 1 is at least 1 + 2 + 3 + 4 + the damage (3) or that number is at least 9.",
        ),
        (
            {"passes_when": "sap and (helmet or aware) and blow > 3"},
            "failed, as the weapon is not a sap or (the victim wears no helmet and the victim is unaware)"
            " or the damage (3) is at most 3.",
        ),
    ],
)
def test_a_check_with_no_roll_gives_its_reason_in_words(step, reason):
    text = rule(DAMAGE, {"kind": "check", "by": "thief"} | step)
    assert f"Knockout check: {reason}" in lines(text, [3, *[4] * reason.startswith("passed")], hp=9)


def test_comparisons_within_comparisons_do_not_make_the_words_grow_out_of_bounds():
    formula = "sap"
    for _ in range(10):
        formula = f"1<(1 if {formula} else 2)<3"
    assert max(map(len, ruleset_of(read_rules(rule(conditions={"deep": formula}))).wording.values())) < 1000


@pytest.mark.parametrize(
    ("step", "field"),
    [
        (CHANCE | {"at_most": "min(1,5 * strength, 75)"}, "at_most"),
        (CHANCE | {"plus": "abs(max(min(level, 2), 1,000))"}, "plus"),
        (CHANCE | {"let": {"a": "min(level,2,5)"}}, "let.a"),
        (CHANCE | {"dice": "1d4 if min(1,5, level) > 0 else 1d6"}, "dice"),
    ],
)
def test_a_decimal_comma_is_a_mistake_but_a_stored_rule_that_has_one_still_plays(step, field):
    text = rule(step)
    with pytest.raises(MuggingError, match=rf"step\.1\.{field}: .* has a comma between digits"):
        read_rules(text)
    assert [each["code"] for each in call(op="check_rules", text=text)["faults"]] == ["formula_comma"]
    assert call(op="check_rules", text=text, stored=True)["rules"]["name"] == "Test"
    assert call(op="guide", ruleset={"text": text})["ok"]
    spaced = text.replace(",", ", ")
    assert (
        len({str(call(op="odds", scenario=data(ruleset={"text": each}))["odds"]) for each in (text, spaced)})
        == 1
    )


@pytest.mark.parametrize(
    "formula", ["min(1,5)", "min(1, 5, 9)", "min(thac0,5,level)", "max(min(1,5), 2, level)"]
)
def test_a_comma_that_can_only_part_two_arguments_is_no_mistake(formula):
    assert call(op="check_rules", text=rule(SAVE | {"plus": formula}))["faults"] == []


def test_a_mistake_in_a_key_hides_none_in_a_formula():
    text = rule(
        DAMAGE | {"dise": 1, "real": "half"},
        SAVE | {"by": "nobody", "plus": "nerve + levle", "wording": {"passed": " ", "failed": "{x}"}},
        KNOCKOUT | {"unit": "days", "dice": "2x4"},
        name=" ",
        values={"nerve": {"about": "cat", "label": "Nerve"}},
    )
    assert {each["field"] for each in call(op="check_rules", text=text)["faults"]} == {
        *("name", "values.nerve.about", "values.nerve.min", "values.nerve.max", "step.1.dise", "step.1.real"),
        *("step.2.by", "step.2.plus", "step.2.wording.passed", "step.2.wording.failed"),
        *("step.3.unit", "step.3.dice"),
    }


@pytest.mark.parametrize(
    ("text", "field"),
    [
        (rule({"kind": "damage", "dise": "1d4"}), "step.1.dise"),
        (rule(values={"luck": {"about": "thief", "label": "Luck", "mn": 1, "max": 9}}), "values.luck.mn"),
    ],
)
def test_a_misspelt_key_is_one_mistake_and_not_also_a_missing_one(text, field):
    assert [each["field"] for each in call(op="check_rules", text=text)["faults"]] == [field]
