"""Seeded fuzzing: any text is a rule set or one of our errors, and any rule set's odds are those of play."""

import json
import re
import tomllib
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mugging import odds, read_rules, resolve
from mugging.rulefile.model import KINDS
from mugging.rules.play import play
from mugging.rulesets import RULESETS, text_of_ruleset
from tests.support.rule_files import OWN, play_every_roll, random_rule, rule, told
from tests.support.scenarios import SCENARIOS, call, scenario

SEEDS = st.integers(0, 10**6)
FILES = [*map(text_of_ruleset, RULESETS), *OWN.values()]


def under_a_random_rule(case, seed):
    return case.model_copy(update={"ruleset": read_rules(random_rule(Random(seed)))})


@settings(max_examples=250)
@given(SCENARIOS, SEEDS)
def test_the_odds_of_any_rule_equal_playing_every_roll(case, seed):
    case = under_a_random_rule(case, seed)
    chances = odds(case).chances
    assume(chances)
    assert {result: chance for result, chance in chances.items() if chance} == play_every_roll(case)


@settings(max_examples=250)
@given(SCENARIOS, SEEDS)
def test_any_rule_is_explained_and_any_mugging_by_it_replays_and_is_worded(case, seed):
    case = under_a_random_rule(case, seed)
    outcome = resolve(case, rng=Random(seed))
    assert resolve(case, outcome.rolls) == outcome
    assert outcome.hp_after == case.victim.hp - outcome.damage <= case.victim.hp
    assert (outcome.result == "knocked_out") == bool(outcome.rounds) == bool(outcome.duration)
    lines = told(outcome) + call(op="check_rules", text=case.ruleset.text)["rules"]["explanation"]
    assert [line for line in lines if re.search("[{}]", line)] == []


@settings(max_examples=100)
@given(SCENARIOS, SEEDS)
def test_under_any_rule_that_keeps_temporary_damage_each_point_of_a_blow_is_real_or_is_kept(case, seed):
    head = tomllib.loads(random_rule(Random(seed))) | {"at_zero": "deaths_door"}
    steps = head.pop("step")
    for step in steps:
        if step["kind"] == "damage":
            step |= {"real": f"0 + {step.get('real', 'blow // 2')}", "heals_every": 2}
    options = case.options.model_copy(update={"zero_hp": None})  # Sparing would cancel real damage.
    case = case.model_copy(update={"ruleset": read_rules(rule(*steps, **head)), "options": options})
    outcome = resolve(case, rng=Random(seed))
    blow = sum(step.get("damage_total", 0) for step in outcome.steps)
    assert outcome.temporary_damage - case.victim.temporary_damage == blow - outcome.damage >= 0


@settings(max_examples=300)
@given(SCENARIOS, SCENARIOS, SEEDS)
def test_no_line_that_everyone_sees_depends_on_the_victims_numbers(case, other, seed):
    case = under_a_random_rule(case, seed)
    in_plain_sight = {key: getattr(case.victim, key) for key in ("size", "helmet", "aware", "helpless")}
    other = case.model_copy(update={"victim": other.victim.model_copy(update=in_plain_sight)})

    def public(each):
        outcome = play(each.rules(), lambda name, dice: dice.roll(Random(f"{seed} {name}")))
        return {step["code"]: step for step in outcome.steps if step["audience"] == "all"}

    ours, theirs = public(case), public(other)
    assert [code for code in ours.keys() & theirs.keys() if ours[code] != theirs[code]] == []


PIECES = [
    *"\"'{}[]()=,.#\n-+*/%\\ ",
    *("0", "-1", "1.5", "9" * 30, "true", "1d6", "d0", " if ", " else ", "not ", "**", "//", "\0", "\ud800"),
    *(
        "hp",
        "blow",
        "{hp}",
        "{roll}",
        "weapon_damage",
        "lambda",
        "[[step]]\n",
        "[conditions]\n",
        "“",
        "−",
        "ﷺ",
    ),
]


def assert_loads_and_plays_or_is_refused(text):
    reply = call(op="check_rules", text=text)
    if not reply["ok"]:
        assert reply["error"]["code"] == "not_json"  # The request itself, for an unpaired surrogate.
    elif reply["faults"]:
        assert all(fault["message"] for fault in reply["faults"])
    else:
        case = scenario(ruleset={"text": text}, victim={"hp": 5})
        assert sum(odds(case).chances.values()) == 1
        assert all(told(resolve(case, rng=Random(1))))


@pytest.mark.many_inputs
def test_a_damaged_file_gives_a_rule_set_or_one_of_our_errors():
    for rng in map(Random, range(1500)):
        words = re.findall(r"\w+|\W", rng.choice(FILES))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(words))
            words[at : at + rng.randint(0, 2)] = [rng.choice(rng.choice([PIECES, words]))]
        assert_loads_and_plays_or_is_refused("".join(words))


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8) | st.sampled_from([*PIECES, "x" * 400]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["kind", "a", ""]), inner),
    max_leaves=3,
)
KEYS = sorted({key for model in KINDS.values() for key in model.model_fields})


@settings(max_examples=500)
@given(st.data(), JUNK)
def test_any_value_under_any_key_gives_a_rule_set_or_one_of_our_errors(data, junk):
    check = {"kind": "check", "by": "thief", "dice": "d6", "at_least": 3, "wording": {}, "let": {}}
    steps = [{"kind": "damage", "dice": "d4"}, check, {"kind": "knockout", "dice": "d4"}]
    document = {"name": "Junk", "conditions": {}, "step": steps}
    places = [(step, key) for step in steps for key in KEYS] + [(steps, 0), (check["wording"], "rolled")]
    places += [(document, key) for key in ("version", "name", "at_zero", "conditions", "step")]
    places += [(document["conditions"], "helmet"), (document["conditions"], "own"), (check["let"], "own")]
    holder, key = data.draw(st.sampled_from(places))
    holder[key] = junk
    assert_loads_and_plays_or_is_refused(json.dumps(document))


@settings(max_examples=200)
@given(st.text())
def test_any_text_at_all_gives_one_of_our_errors(text):
    assert call(op="check_rules", text=text)["faults"]
