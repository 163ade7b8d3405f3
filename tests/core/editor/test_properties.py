"""Any valid file is a valid form that means the same when written back. Each mistake is marked at once."""

import re
import tomllib
from random import Random

import pytest

from mugging import read_rules, resolve
from mugging.editor.layout import layout
from mugging.editor.writer import Writer
from mugging.rulefile.document import MAX_CHARS
from mugging.rulefile.loader import examine
from mugging.rulefile.model import MAX_NAMES
from tests.support.forms import cases, clause, mistakes, odds_under, opened, parts_of, tried
from tests.support.rule_files import KNOCKOUT, SAVE, random_rule, random_yes_no, rule, told

VALUES = {
    "nerve": {"about": "victim", "label": "Nerve {hp} [[0]]", "min": 1, "max": 20},
    "aim": {"about": "blow", "label": "Aim", "min": 0, "max": 3, "default": 1},
    "human": {"about": "victim", "label": "Human", "default": True},
}
NUMBERS = ["hp", "level", "thief_level", "size", "strength", "nerve", "aim"]


def simple_yes_no(rng):
    """A formula of the kind that the menus can say."""
    other = rng.choice([*NUMBERS, "3", "-2", "medium", "level + 2", "aim - 1"])
    compared = f"{rng.choice(NUMBERS)} {rng.choice(['<', '<=', '==', '!=', '>=', '>'])} {other}"
    flags = [f"{rng.choice(['', 'not '])}{flag}" for flag in ("helmet", "human")]
    return rng.choice([" and ", " or "]).join(rng.sample([compared, *flags], rng.randint(1, 3)))


def simple_sum(rng):
    terms = ["2", "2 * level", "thief_level // 2", "aim", "nerve * 3", "(4 if human else -1)", "abs(size)"]
    return "".join(f"{rng.choice('+-')}{term} " for term in rng.sample(terms, rng.randint(1, 4)))


def any_rule(seed):
    """A `random_rule` with values and conditions, whose formulas are spaced and cased as people type them."""
    rng = Random(seed)
    head = tomllib.loads(random_rule(rng))
    steps = head.pop("step")
    for step in steps:
        if step["kind"] == "check" and "dice" in step and rng.random() < 0.7:
            step |= {"plus": simple_sum(rng), "fails_when": simple_yes_no(rng)}
            step |= {"at_most": f"min({simple_sum(rng)}, 3)"} if "at_most" in step else {}
        if step.get("real", "blow") != "blow":
            step["heals_every"] = rng.choice([1, 7, 10])
        for table in (step, step.get("let", {})):
            for key in [key for key in table if key in ("plus", "passes_when") or key.startswith("own")]:
                table[key] = rng.choice([table[key].replace(" ", "\n"), table[key].upper(), table[key]])
    conditions = {
        code: {"broken_when": rng.choice([simple_yes_no(rng), random_yes_no(rng, NUMBERS)]), "on": is_on}
        for code, is_on in (("size", True), ("a__b_", True), ("later", False))
    }
    return rule(*steps, **head | {"values": head.get("values", {}) | VALUES, "conditions": conditions})


def renamed(form):
    form["head"]["values"]["name"] = "Another"
    return form


def written(form):
    """The form's file, with no preview."""
    writer = Writer(form)
    assert writer.faults.found == []
    return writer.text


@pytest.mark.parametrize("seed", range(100))
@pytest.mark.many_inputs
def test_any_valid_file_is_a_valid_form_with_a_control_for_each_field_and_keeps_its_odds(seed):
    text = any_rule(seed)
    form = renamed(opened(text))
    assert odds_under(written(form)) == odds_under(text)
    for _, part in parts_of(form):
        keys = {control["key"] for control in layout()["controls"][part["kind"]]}
        assert {*part["values"], *part["sums"], *part["criteria"]} - {"on", "key"} <= keys
        assert [key for key, typed in part["values"].items() if "\n" in typed and key != "let"] == []
        del part["as_read"]
    assert odds_under(written(form)) == odds_under(text), "The menus alone say the same."


@pytest.mark.parametrize("seed", range(30))
def test_no_line_of_a_mugging_and_no_condition_shows_a_formula(seed):
    lines = []
    for case in cases(any_rule(seed)):
        lines += [*told(resolve(case, rng=Random(seed))), *case.rules().ruleset.wording.values()]
    code = r"_|//|[*<>]|[=!]=|\b(else|min|max|abs)\b"
    assert [line for line in lines if re.search(code, line)] == []


AT_THE_LIMITS = {
    "a long sum": rule(KNOCKOUT | {"plus": "+".join(["level"] * 26)}),
    "a long sum of few terms": rule(SAVE | {"plus": "level-max(" + ",".join(["hp"] * 62) + ")"}),
    "a let on two lines": rule(KNOCKOUT | {"let": {"x": "1 +\n 2"}, "plus": "x"}),
    "a deep target": rule(SAVE | {"at_least": "min(" + "-" * 23 + "level, 5)"}),
    "every condition": rule(conditions={f"c{n}": f"hp > {n + 50}" for n in range(MAX_NAMES)}),
    "a blank condition that is off": rule(conditions={"later": {"on": False, "broken_when": ""}}),
    "a name of digits": rule(SAVE | {"name": "007", "wording": {"passed": "12"}}),
    "a let with a newer built-in name": rule(
        SAVE | {"let": {"temporary_damage": 2}, "plus": "temporary_damage"}
    ),
}


@pytest.mark.parametrize("text", AT_THE_LIMITS.values(), ids=AT_THE_LIMITS)
def test_a_file_at_the_limits_can_be_changed_in_the_form(text):
    reply = tried(renamed(opened(text)))
    assert reply["mistakes"] == []
    assert odds_under(reply["text"]) == odds_under(text)


def test_the_longest_file_is_a_valid_form_and_comes_back_as_it_was():
    text = rule() + "#a\n" * ((MAX_CHARS - len(rule())) // 3)
    read_rules(text)
    assert tried(opened(text))["text"] == text


SLIPS = {
    "text": {"name": ["x" * 61], "label": ["\x07"], "met": ["x" * 301], "min": ["1.5", ""], "max": ["many"]},
    "formula": ["2d4 rounds", "1,5", "levle"],
    "sum": ["+2 to hit", "1.5", "1,5 * level", "levle", "max(1,000, level)"],
    "criteria": ["hp >", "hp", "levle > 3"],
    "menu_or_formula": ["half", "1 / 2"],
    "lines": {"description": ["x" * 2001], "let": ["a", "b = 1 / 2", "hp = 1"]},
}


def spoil(rng, part, control):
    """Type a mistake into one field, if that field can have one. Gives whether it did."""
    key, slips = control["key"], SLIPS.get(control["input"], [])
    slips = slips.get(key, []) if isinstance(slips, dict) else slips
    is_threshold = part["kind"] == "check" and "dice" not in part["values"]
    if not slips or part["values"].get("on") == "" or (is_threshold and key != "name"):
        return False
    slip = rng.choice(slips)
    if control["input"] == "sum":
        part["sums"][key] = [*part["sums"].get(key, []), {"amount": slip, "per": rng.choice(["", "helmet"])}]
    elif control["input"] == "criteria":
        part["criteria"][key] = {"joined_by": "and", "clauses": [clause("=", amount=slip)]}
    elif key == "most" and slip == "levle":
        return False  # It is a part of the target's formula, and is marked there.
    else:
        part["values"][key] = f"{part['values'].get(key, '')}\n{slip}" if key == "let" else slip
    return True


@pytest.mark.parametrize("seed", range(150))
@pytest.mark.many_inputs
def test_every_mistake_is_marked_at_once_and_nothing_else_is(seed):
    rng, form = Random(seed), opened(any_rule(seed))
    fields = [
        (path, part, each) for path, part in parts_of(form) for each in layout()["controls"][part["kind"]]
    ]
    chosen = rng.sample(fields, rng.choice([8, 20, len(fields)]))
    spoilt = {f"{path}.{control['key']}" for path, part, control in chosen if spoil(rng, part, control)}
    assert {re.sub(r"\.let\..*", ".let", field) for field in mistakes(form)} == spoilt


def test_the_random_files_are_valid_and_often_suit_the_menus():
    forms = [opened(text) for text in map(any_rule, range(20)) if not isinstance(examine(text), list)]
    criteria = [each for form in forms for _, part in parts_of(form) for each in part["criteria"].values()]
    assert len(forms) == 20
    assert sum(each["clauses"][0]["subject"] != "=" for each in criteria) > 30
