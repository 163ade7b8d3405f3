"""Each mistake is found at loading, and its message gives the step, the key and the remedy."""

import pytest

from mugging import MuggingError, read_rules
from mugging.rulefile.document import MAX_CHARS
from mugging.rulesets import text_of_ruleset
from tests.support.paths import EXAMPLES
from tests.support.rule_files import ATTACK, CHANCE, DAMAGE, KNOCKOUT, SAVE, rule
from tests.support.scenarios import call, data

THRESHOLD = {"kind": "check", "by": "thief", "passes_when": "hp < 5"}
LONG = " + ".join(["blow"] * 20)

MISTAKES = [
    ("", None, "the file is empty"),
    ("name = Mine", None, 'write "Mine"'),
    ("name = “Mine” too", None, "curly quote"),
    ((EXAMPLES / "bob.toml").read_text(), None, "not a rule file"),
    ("#" * (MAX_CHARS + 1), None, "cut it to 20000 characters"),
    (rule() + "#" + "," * 1000, None, "too many values"),
    (rule(version=2, shiny=1), "version", "update Mugging"),
    (rule(name=" "), "name", "write something"),
    (rule(name="Red\x1b[31m"), "name", "control character '\\x1b'; delete it"),
    (rule(name="\u202eevil"), "name", "control character"),
    (rule(at_zero="never"), "at_zero", "dead, deaths_door, con_check, spare"),
    (rule(steps=1), "steps", "the nearest known one is step"),
    (rule() + 'at_zero = "spare"', "step.1.at_zero", "move it to the top"),
    (rule().replace("[[step]]", "[step]"), "step", "double brackets"),
    ('name = "Mine"', "step", 'kind = "knockout"'),
    ('name = "Mine"\nstep = [1]', "step.1", "not a set of keys"),
    (rule(*[SAVE] * 10), "step", "the limit is 10"),
    (rule(conditions={"helmut": True}), "conditions.helmut", "only these can be turned on or off"),
    (rule(conditions={"already_down": False}), "conditions.already_down", "remove it"),
    (rule(conditions={"at_zero": "spare"}), "conditions.at_zero", "move it to the top"),
    (rule(conditions={"helmet": True, "Helmet": False}), "conditions.Helmet", "given twice"),
    (rule(conditions={"2big": "hp > 9"}), "conditions.2big", "starting with a letter"),
    (rule(conditions={"big": "level"}), "conditions.big", "compare it"),
    (rule(conditions={"big": {"met": "Small"}}), "conditions.big.broken_when", "required"),
    (rule({"kind": "save"}), "step.1.kind", "attack, damage, check, knockout"),
    (rule(DAMAGE, ATTACK), "step.2.kind", "attack cannot come after damage"),
    (rule(DAMAGE, DAMAGE), "step.2.kind", "at most one damage"),
    (rule(ATTACK | {"bonsu": 1}), "step.1.bonsu", "the nearest known one is bonus"),
    (rule(ATTACK | {"colour": 1}), "step.1.colour", "kind, let, bonus, armor_class"),
    (rule(ATTACK | {"bonus": 1, "Bonus": 2}), "step.1.bonus", "given twice"),
    (rule(ATTACK | {"bonus": 1.5}), "step.1.bonus", "use whole numbers"),
    (rule(ATTACK | {"bonus": "theif_level"}), "step.1.bonus", "the nearest known one is thief_level"),
    (rule(ATTACK | {"bonus": "blow"}, DAMAGE), "step.1.bonus", "only after a damage step"),
    (rule(ATTACK | {"let": {"hp": 1}}), "step.1.let.hp", "choose another name"),
    (rule(ATTACK | {"let": {"roll": 1}}), "step.1.let.roll", "choose another name"),
    (rule(ATTACK | {"let": {"victim": 1}}), "step.1.let.victim", "choose another name"),
    (rule(ATTACK | {"let": {"if": 1}}), "step.1.let.if", "cannot be a name"),
    (rule(ATTACK | {"let": {"a": "a + 1"}}), "step.1.let.a", "not a known name"),
    (rule(ATTACK, {"kind": "damage"}), "step.2.dice", "required"),
    (rule(DAMAGE | {"dice": "1d6 + level"}), "step.1.dice", "belongs in plus or times"),
    (rule(DAMAGE | {"dice": "99d6"}), "step.1.dice", "the limits are 20 dice"),
    (rule(DAMAGE | {"dice": "1d4 if hp > 5 else 1d6"}), "step.1.dice", "move that into plus"),
    (rule(DAMAGE | {"divide_by": "level"}), "step.1.divide_by", "could be less than 1"),
    (rule(DAMAGE | {"times": 999_999}), "step.1.times", "cap it"),
    (rule(KNOCKOUT | {"plus": "hp"}), "step.1.plus", "cap it"),
    (rule(KNOCKOUT | {"unit": "days"}), "step.1.unit", "is not one of: rounds"),
    (rule(SAVE | {"at_most": 3}), "step.1.at_most", "but not both"),
    (rule(THRESHOLD | {"dice": "d6"}), "step.1.at_least", "needs one target"),
    (rule(THRESHOLD | {"at_least": 3}), "step.1.dice", "give dice with"),
    (rule(THRESHOLD | {"fails_when": "sap"}), "step.1.dice", "only passes_when or only fails_when"),
    (rule(SAVE | {"if_passed": "knocked_out"}), "step.1.if_passed", "lead to the same place"),
    (rule(SAVE | {"if_failed": "knocked_out"}, SAVE), "step.1.if_failed", "nothing leads on to step 2"),
    (rule(SAVE | {"id": "duration"}), "step.1.id", "choose another name"),
    (rule(SAVE | {"id": "a"}, SAVE | {"id": "A"}), "step.2.id", "choose another name"),
    (rule(DAMAGE | {"dice": "20d20"}, *[SAVE | {"plus": LONG}] * 5), "step.6", "use fewer checks"),
    (rule(SAVE | {"wording": {"saved": "Hm"}}), "step.1.wording.saved", "rolled, passed, failed"),
    (rule(SAVE | {"wording": {"passed": "a", "Passed": "b"}}), "step.1.wording.Passed", "given twice"),
    (rule(SAVE | {"wording": {"rolled": "Hm"}}), "step.1.wording.rolled", "never shows that line"),
    (rule(SAVE | {"wording": {"passed": "{rol}"}}), "step.1.wording.passed", "dice, roll, rolled"),
    (rule(SAVE | {"wording": {"passed": "{blow}"}}), "step.1.wording.passed", "after a damage step"),
    (rule(SAVE | {"wording": {"passed": "{sap}"}}), "step.1.wording.passed", "not a number"),
    (rule(SAVE | {"wording": {"passed": "{hp.real}"}}), "step.1.wording.passed", "write a slot as {blow}"),
    (rule(SAVE | {"wording": {"passed": "{hp:>9999}"}}), "step.1.wording.passed", "not part of a slot"),
    (
        rule(THRESHOLD | {"wording": {"passed_without_roll": "{roll}"}}),
        "step.1.wording.passed_without_roll",
        "nothing is rolled",
    ),
]


@pytest.mark.parametrize(("text", "field", "remedy"), MISTAKES, ids=[f"{m[1]}: {m[2]}" for m in MISTAKES])
def test_a_mistake_names_its_place_and_its_remedy(text, field, remedy):
    with pytest.raises(MuggingError) as caught:
        read_rules(text)
    assert caught.value.field == field
    assert remedy in str(caught.value)


@pytest.mark.parametrize(
    "step",
    [
        CHANCE | {"wording": {"rolled": "{hp}"}},
        CHANCE | {"let": {"a": "level * 0", "b": "a + 1"}, "wording": {"rolled": "{+b}"}},
        CHANCE | {"let": {"a": "1 if hp > 5 else 0"}, "wording": {"rolled": "{A}"}},
        CHANCE | {"at_most": "system_shock", "wording": {"rolled": "{target}"}},
        DAMAGE | {"wording": {"rolled": "{hp_left}"}},
        DAMAGE | {"real": "min(blow, hp)", "wording": {"rolled": "{real}"}},
        DAMAGE | {"wording": {"real": "{ac_full}"}},
        KNOCKOUT | {"wording": {"rolled": "{constitution}"}},
    ],
)
def test_wording_that_would_show_players_a_secret_number_is_refused(step):
    with pytest.raises(MuggingError, match=r"step\.1\.wording\.\w+: every player sees this line"):
        read_rules(rule(step))


def test_an_editor_gets_every_mistake_at_its_field_and_no_follow_on_ones():
    broken = rule(
        ATTACK | {"let": {"edge": "1 +"}, "bonus": "edge"},
        DAMAGE | {"dice": "1x4"},
        SAVE | {"at_least": "blow / 2", "times": 0},
        conditions={"big": "hp >"},
    )
    reply = call(op="check_rules", text=broken)
    fields = ["conditions.big", "step.1.let.edge", "step.2.dice", "step.3.times", "step.3.at_least"]
    assert ([fault["field"] for fault in reply["faults"]], "rules" in reply) == (fields, False)


def test_a_request_with_a_bad_rule_file_is_refused_before_any_roll():
    error = call(op="resolve", scenario=data(ruleset={"text": rule(SAVE | {"plus": "1 // 0"})}))["error"]
    assert (error["code"], error["field"]) == ("formula_zero", "ruleset.step.1.plus")


AS_SAVED = {
    "a byte order mark": lambda text: "\ufeff" + text,
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "curly quotes": lambda text: text.replace('= "', "= “").replace('"', "”"),
    "typographic minus signs": lambda text: text.replace("-", "−"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "capitals": lambda text: text.replace("kind = ", "Kind = ").replace('"attack"', '"Attack"'),
    "capitals in formulas": lambda text: text.replace("ac_from_behind", "AC_From_Behind").replace("3d", "3D"),
}


@pytest.mark.parametrize("saved", AS_SAVED)
@pytest.mark.parametrize("ruleset", ["kerry", "combat_and_tactics"])
def test_a_file_as_people_save_it_plays_like_the_clean_one(ruleset, saved):
    clean = text_of_ruleset(ruleset).replace("bonus = 4", "bonus = -1")

    def blow(text):
        return call(op="blow", scenario=data(ruleset={"text": text}, victim={"hp": 4}), rolls=[20], seed=1)

    assert blow(AS_SAVED[saved](clean))["outcome"] == blow(clean)["outcome"]
