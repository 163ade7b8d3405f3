"""A rule file goes into the editor's form and comes out as the same rule."""

from copy import deepcopy
from random import Random

import pytest

from mugging import odds, resolve
from mugging.editor.sums import formula_of, terms_of
from mugging.messages import word
from mugging.rulesets import RULESETS, text_of_ruleset
from tests.support.rule_files import DAMAGE, KNOCKOUT, OWN, SAVE, random_rule, rule, told
from tests.support.scenarios import call, scenario

LAYOUT = call(op="editor")


def opened(text):
    return call(op="open_rules", text=text)["form"]


def tried(form, **more):
    return call(op="try_rules", form=form, **more)


def mistakes(form):
    return {each["field"]: word(each["key"], each["values"]) for each in tried(form)["mistakes"]}


def cases(text):
    victims = [{"hp": 4}, {"hp": 21, "level": 3, "helmet": True}, {"hp": 9, "aware": True, "size": "L"}]
    return [
        scenario(ruleset={"text": text}, victim=victim, waive="helmet,aware,size", weapon=weapon)
        for victim in victims
        for weapon in ("sap", "club")
    ]


def plays(text):
    return [resolve(case, rng=Random(seed)) for case in cases(text) for seed in range(10)]


@pytest.mark.parametrize("text", [*map(text_of_ruleset, RULESETS), *OWN.values()], ids=[*RULESETS, *OWN])
def test_a_copy_plays_line_for_line_like_its_source_and_opens_as_the_same_form(text):
    form = opened(text)
    written = tried(form)["text"]
    assert plays(written) == plays(text)
    assert opened(written)["steps"] == form["steps"]


@pytest.mark.parametrize("seed", range(150))
def test_any_rule_keeps_its_odds_and_every_field_of_it_has_a_control(seed):
    text = random_rule(Random(seed))
    form = opened(text)
    assert list(map(odds, cases(tried(form)["text"]))) == list(map(odds, cases(text)))
    for part in [form["head"], *form["conditions"], *form["steps"]]:
        keys = {control["key"] for control in LAYOUT["controls"][part["kind"]]}
        assert {*part["values"], *part["sums"]} - {"on"} <= keys


@pytest.mark.parametrize(
    ("formula", "terms", "written"),
    [
        ("4", [("4", "")], "4"),
        ("−4", [("−4", "")], "-4"),
        ("-8 if helmet else -4", [("-4", ""), ("-4", "helmet")], "-4 - (4 if helmet else 0)"),
        ("(4 if helmet else 0) - thief_level // 2", [("4", "helmet"), ("-1", "thief_level // 2")], None),
        ("-(thief_level // 2)", [("-1", "thief_level // 2")], "-(thief_level // 2)"),
        ("-thief_level // 2", [("-thief_level // 2", "")], "-thief_level // 2"),
        ("Blow × 5", [("5", "blow")], "5 * blow"),
        ("blow * 5 - 2 * level", [("5", "blow"), ("-2", "level")], "5 * blow - 2 * level"),
        ("hp - abs(level - 3)", [("1", "hp"), ("-(abs(level - 3))", "")], "hp + (-(abs(level - 3)))"),
    ],
)
def test_a_formula_is_shown_as_terms_where_it_has_any(formula, terms, written):
    assert [(term["amount"], term["per"]) for term in terms_of(formula)] == terms
    assert formula_of(terms_of(formula)) == (written or "(4 if helmet else 0) - (thief_level // 2)")


def test_every_choice_of_every_menu_gives_a_valid_rule():
    text = rule({"kind": "attack"}, DAMAGE, SAVE, SAVE)
    start, forms = opened(text), []
    for number, step in enumerate(start["steps"]):
        for control in LAYOUT["controls"][step["kind"]]:
            for choice in control["choices"]:
                forms.append(form := deepcopy(start))
                if control["input"] == "sum":
                    form["steps"][number]["sums"][control["key"]] = [{"amount": "+1", "per": choice["value"]}]
                else:
                    form["steps"][number]["values"][control["key"]] = choice["value"]
    for kind in LAYOUT["checks"]:
        forms.append(form := deepcopy(start))
        form["steps"][2] = kind["part"]
    found = {text.split(";")[0] for form in forms for text in mistakes(form).values()}
    assert len(forms) > 150
    assert found == {
        "nothing leads on to step 4",
        "passing and failing lead to the same place",
        "this could come to more than 1000000",
        *(f"the damage ('{name}') is not known here" for name in ("blow", "hp_left", "shock_now")),
    }


def test_built_in_wording_goes_once_it_would_no_longer_be_true():
    form = opened(text_of_ruleset("combat_and_tactics"))
    form["steps"][1]["values"]["real"] = "blow // 2"
    lines = told(resolve(scenario(ruleset={"text": tried(form)["text"]}, weapon="club"), [20, 6, 1, 9]))
    assert "Of that, 3 is real and 3 temporary." in lines
    assert "6 damage × 10%, at most 80%, is 60%: a knockout." in lines


def test_a_gms_own_wording_stays_on_a_built_in_step():
    text = text_of_ruleset("noah").replace("Rolled {roll}, saved.", "A {roll} will do.")
    values = opened(text)["steps"][3]["values"]
    assert ("A {roll} will do." in values["wording.passed"], "wording.failed" in values) == (True, False)


def test_a_files_comments_are_kept_as_notes_on_their_parts():
    text = rule(SAVE | {"name": "A # in a name"}).replace('"Test"', '"Test"  # Agreed in May')
    text = "\ufeff# Ours\r\n" + text.replace("[[step]]", "# Only one save\n[[step]]", 1) + "#\n# The end"
    form = opened(text)
    notes = ["Ours\nname: Agreed in May", "Only one save", "The end"]
    assert [part["values"]["notes"] for part in (form["head"], *form["steps"])] == notes
    assert opened(tried(form)["text"]) == form


def test_text_stays_text_in_the_file():
    form = opened(rule())
    typed = '12"\n[[step]]\nkind = "attack" \\ \x07'
    form["head"]["values"] |= {"name": "12", "description": typed[:-2], "notes": typed}
    reply = tried(form)
    assert (reply["rules"]["name"], reply["rules"]["description"]) == ("12", " ".join(typed[:-2].split()))
    assert len(opened(reply["text"])["steps"]) == 1


def test_a_formula_that_cannot_be_read_is_in_the_form_as_it_was_typed():
    assert opened(rule(SAVE | {"at_least": "min(5,"}))["steps"][0]["sums"]["target"][0]["amount"] == "min(5,"


def own_condition(**values):
    return {"kind": "own", "values": {"on": "yes", **values}, "sums": {}}


def test_each_mistake_is_at_its_own_field():
    form = opened(rule(SAVE | {"at_least": "sav", "let": {"edge": "1 / 2"}}, KNOCKOUT | {"dice": "2x4"}))
    form["conditions"].append(own_condition(name="Too Tough", broken_when="hp"))
    found = mistakes(form)
    assert list(found) == ["conditions.9", "step.1.let.edge", "step.1.target", "step.2.dice"]
    assert found["step.1.let.edge"].startswith("'1 / 2' could give a fraction")
    assert [each.get("let_name") for each in tried(form)["mistakes"]] == [None, "edge", None, None]
    assert found["step.1.target"].endswith("See Names for formulas")

    form["head"]["values"]["name"] = " "
    assert mistakes(form) == {"head.name": "this is needed"}


@pytest.mark.parametrize(
    ("conditions", "names", "field"),
    [
        ([own_condition(broken_when="sap")], "", "conditions.9.name"),
        ([own_condition(name="Helmet", broken_when="sap")], "", "conditions.9.name"),
        ([own_condition(name="big", broken_when="sap")] * 2, "", "conditions.10.name"),
        ([own_condition(name="big")], "", "conditions.9.broken_when"),
        ([], "a = 1\n\na = 2", "step.1.let"),
        ([], "a", "step.1.let"),
    ],
)
def test_an_entry_that_cannot_go_into_the_file_is_shown_as_a_mistake(conditions, names, field):
    form = opened(rule())
    form["conditions"] += conditions
    form["steps"][0]["values"]["let"] = names
    assert list(mistakes(form)) == [field]


def test_a_condition_that_is_on_by_default_can_be_turned_off():
    form = opened(rule())
    form["conditions"][0]["values"]["on"] = ""
    assert tried(form)["rules"]["conditions"] == ["immune"]


def test_a_condition_that_is_turned_off_keeps_what_was_typed_for_it():
    form = opened(text_of_ruleset("kerry"))
    form["conditions"].append(own_condition(name="big", broken_when="hp > 9", met="Small"))
    for part in form["conditions"]:
        part["values"]["on"] = ""
    reply = tried(form)
    assert reply["rules"]["conditions"] == []
    assert [part for part in form["conditions"] if part not in opened(reply["text"])["conditions"]] == []


def test_a_slip_in_a_term_or_a_cap_is_quoted_as_it_was_typed():
    form = opened(rule(SAVE))
    form["steps"][0]["sums"]["plus"] = [{"amount": "2.5", "per": "helmet"}]
    form["steps"][0]["values"]["most"] = "4o"
    quoted = {field: text.split()[0] for field, text in mistakes(form).items()}
    assert quoted == {"step.1.plus": "'2.5'", "step.1.most": "'4o'"}


def test_two_rule_sets_cannot_have_one_name():
    assert [each["field"] for each in tried(opened(rule()), taken_names=["TEST"])["mistakes"]] == [
        "head.name"
    ]


def test_a_file_whose_keys_are_wrong_is_refused_with_the_place():
    assert call(op="open_rules", text=rule(SAVE | {"dise": 1}))["error"]["field"] == "step.1.dise"


def test_the_preview_compares_with_the_source_and_has_a_sample_of_each_ending():
    preview = tried(opened(OWN["save-or-sleep"]), source="noah", weapon="club")["preview"]
    guard = preview["odds"][1]
    case = {"attacker": {"thief_level": 5, "strength": 12}, "weapon": "club"}
    case["victim"] = {"hp": 6, "armor_ac": 7}
    for column, ruleset in (("edited", {"text": OWN["save-or-sleep"]}), ("source", "noah")):
        assert guard[column] == call(op="odds", scenario=case | {"ruleset": ruleset})["odds"]
    assert [each["result"] for each in preview["samples"]][:3] == ["knocked_out", "standing", "miss"]
