"""A rule file goes into the editor's form and comes out as the same rule."""

from copy import deepcopy
from random import Random

import pytest

from mugging import resolve
from mugging.editor.sums import formula_of, terms_of
from mugging.messages import TRANSLATED, catalogue
from mugging.rulesets import RULESETS, text_of_ruleset
from tests.support.forms import cases, clause, mistakes, odds_under, opened, own_condition, tried
from tests.support.rule_files import CHANCE, DAMAGE, KNOCKOUT, OWN, SAVE, rule, told
from tests.support.scenarios import call, scenario

LAYOUT = call(op="editor")


def plays(text):
    return [resolve(case, rng=Random(seed)) for case in cases(text) for seed in range(10)]


@pytest.mark.parametrize("text", [*map(text_of_ruleset, RULESETS), *OWN.values()], ids=[*RULESETS, *OWN])
def test_a_copy_plays_line_for_line_like_its_source_and_opens_as_the_same_form(text):
    form = opened(text)
    form["head"]["values"]["name"] = "A copy"
    written = tried(form)["text"]
    assert plays(written) == plays(text)
    assert opened(written)["steps"] == form["steps"]


@pytest.mark.parametrize(
    ("formula", "terms", "written"),
    [
        ("4", [("4", "")], "4"),
        ("−4", [("−4", "")], "-4"),
        ("-8 if helmet else -4", [("-4", ""), ("-4", "helmet")], "-4 - (4 if helmet else 0)"),
        (
            "(4 if helmet else 0) - thief_level // 2",
            [("4", "helmet"), ("-1", "thief_level // 2")],
            "(4 if helmet else 0) - (thief_level // 2)",
        ),
        ("-(thief_level // 2)", [("-1", "thief_level // 2")], "-(thief_level // 2)"),
        ("-thief_level // 2", [("-thief_level // 2", "")], "-thief_level // 2"),
        ("Blow × 5", [("5", "blow")], "5 * blow"),
        ("blow * 5 - 2 * level", [("5", "blow"), ("-2", "level")], "5 * blow - 2 * level"),
        ("hp - abs(level - 3)", [("1", "hp"), ("-(abs(level - 3))", "")], "hp + (-(abs(level - 3)))"),
    ],
)
def test_a_formula_is_shown_as_terms_where_it_has_any(formula, terms, written):
    assert [(term["amount"], term["per"]) for term in terms_of(formula, {})] == terms
    assert formula_of(terms_of(formula, {}), {}) == written


@pytest.mark.many_inputs
def test_every_choice_of_every_menu_gives_a_valid_rule():
    text = rule({"kind": "attack"}, DAMAGE, SAVE, SAVE)
    start, forms = opened(text), []
    for number, step in enumerate(start["steps"]):
        for control in LAYOUT["controls"][step["kind"]]:
            for choice in control["choices"] if control["input"] != "criteria" else ():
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
        "all of the blow takes hit points, so no rest is left",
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
    del form["file"]
    assert opened(tried(form)["text"]).items() >= form.items()


def test_text_stays_text_in_the_file():
    form = opened(rule())
    typed = '12"\n[[step]]\nkind = "attack" \\ \x07'
    form["head"]["values"] |= {"name": "12", "description": typed[:-2], "notes": typed}
    reply = tried(form)
    assert (reply["rules"]["name"], reply["rules"]["description"]) == ("12", " ".join(typed[:-2].split()))
    assert len(opened(reply["text"])["steps"]) == 1


def test_a_formula_that_cannot_be_read_is_in_the_form_as_it_was_typed():
    assert opened(rule(SAVE | {"at_least": "min(5,"}))["steps"][0]["sums"]["target"][0]["amount"] == "min(5,"


def test_each_mistake_is_at_its_own_field():
    form = opened(rule(SAVE | {"at_least": "sav", "let": {"edge": "1 / 2"}}, KNOCKOUT | {"dice": "2x4"}))
    form["conditions"].append(own_condition(name="Too Tough", broken_when="hp"))
    found = mistakes(form)
    assert list(found) == ["conditions.9.broken_when", "step.1.let.edge", "step.1.target", "step.2.dice"]
    assert found["step.1.let.edge"].startswith("'1 / 2' could give a fraction")
    assert [each.get("let_name") for each in tried(form)["mistakes"]] == [None, "edge", None, None]
    assert found["step.1.target"].endswith("See Names for formulas")

    form["head"]["values"]["name"] = " "
    assert mistakes(form) == found | {"head.name": "this is needed"}


@pytest.mark.parametrize(
    ("conditions", "names", "field"),
    [
        ([own_condition(name="Step", broken_when="sap")], "", "conditions.9.name"),
        ([own_condition(clause("hp", "<="))], "", "conditions.9.broken_when"),
        ([own_condition(clause("="))], "", "conditions.9.broken_when"),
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
    form["conditions"].append(own_condition(clause("hp", "<=", amount="9"), name="big", met="Small"))
    for part in form["conditions"]:
        part["values"]["on"] = ""
    reply = tried(form)
    assert reply["rules"]["conditions"] == []
    before, after = (
        [(part["values"], part["criteria"]) for part in each["conditions"]]
        for each in (form, opened(reply["text"]))
    )
    assert [part for part in before if part not in after] == []


def test_a_slip_in_a_term_or_a_cap_is_quoted_as_it_was_typed():
    form = opened(rule(SAVE))
    form["steps"][0]["sums"]["plus"] = [{"amount": "2.5", "per": "helmet"}]
    form["steps"][0]["values"]["most"] = "4o"
    quoted = {field: text.split()[0] for field, text in mistakes(form).items()}
    assert quoted == {"step.1.plus": "'2.5'", "step.1.most": "'4o'"}


def test_a_cap_limits_the_whole_target():
    form = opened(rule(SAVE))
    form["steps"][0]["values"]["most"] = "12"
    assert 'at_least = "min(save_paralysis, 12)"' in tried(form)["text"]


def test_a_cap_with_a_decimal_comma_is_not_taken_for_two_caps():
    form = opened(rule(SAVE))
    form["steps"][0]["values"]["most"] = "12,5"
    assert "comma between digits" in mistakes(form)["step.1.most"]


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


def test_a_copy_that_kills_and_allows_a_save_is_saved_without_the_words_that_deny_it():
    form = opened(text_of_ruleset("kerry"))
    form["head"]["values"]["name"] = "Ours"
    assert tried(form)["rules"]["description"].endswith("It never kills.")
    form["head"]["values"]["at_zero"] = "dead"
    form["steps"].insert(3, LAYOUT["checks"][0]["part"])
    reply = tried(form)
    assert reply["rules"]["description"] == ""
    assert [words in reply["text"] for words in ("never kills", "a knockout", "no knockout")] == [
        False,
        False,
        True,
    ]


def test_a_draft_from_release_0_2_0_with_a_formula_for_a_shortcut_keeps_the_built_in_wording():
    form = opened(text_of_ruleset("noah"))
    del form["file"], form["values"]
    for part in form["steps"]:
        part["values"] |= {key: part["as_read"][key] for key in part.pop("criteria")}
        del part["as_read"]
    assert plays(tried(form)["text"]) == plays(text_of_ruleset("noah"))


@pytest.mark.parametrize(
    ("clauses", "joined_by", "formula"),
    [
        ([clause("hp", "<=", amount="20")], "and", "hp > 20"),
        ([clause("hp", "<=", amount="20 if sap else 10")], "and", "hp > (20 if sap else 10)"),
        (
            [clause("level", "<", "thief_level", "-1"), clause("not helmet")],
            "and",
            "level >= thief_level - 1 or helmet",
        ),
        (
            [clause("sap"), clause(""), clause("=", amount="hp < 5 or aware")],
            "or",
            "not sap and (hp < 5 or aware)",
        ),
    ],
)
def test_a_condition_says_what_a_mugging_needs_and_has_no_name_to_give(clauses, joined_by, formula):
    form = opened(rule())
    form["conditions"] += [
        own_condition(*clauses, joined_by=joined_by),
        own_condition(clause("sap"), name="Own 1"),
    ]
    assert f'[conditions.own_2]\nbroken_when = "{formula}"' in tried(form)["text"]


def test_every_line_of_a_clauses_menus_gives_a_valid_rule_and_opens_as_it_was_chosen():
    [control] = [each for each in LAYOUT["controls"]["check"] if each["key"] == "fails_when"]
    numbers, flags = ([each["value"] for each in control[key]] for key in ("numbers", "choices"))
    clauses = [clause(flag) for flag in flags[1:-1]] + [clause(each, "<", amount="3") for each in numbers]
    clauses += [clause("hp", each["value"], amount="-1") for each in LAYOUT["signs"]]
    clauses += [clause("hp", ">", each, "+2") for each in numbers if " " not in each]
    clauses += [clause("size", "==", each["value"]) for each in LAYOUT["sizes"]]
    for start in range(0, len(clauses), 4):
        form = opened(rule(DAMAGE, SAVE))
        criteria = {"fails_when": {"joined_by": "and", "clauses": clauses[start : start + 4]}}
        form["steps"][1]["criteria"] = criteria
        assert opened(tried(form)["text"])["steps"][1]["criteria"] == criteria


def test_every_label_of_the_layout_can_be_translated():
    controls = [control for each in LAYOUT["controls"].values() for control in each]
    menus = [choice for control in controls for choice in (control, *control["choices"], *control["numbers"])]
    labels = [each["label"] for each in (*menus, *LAYOUT["signs"], *LAYOUT["sizes"], *LAYOUT["checks"])]
    labels += [
        f"editor.example.{each['id']}{end}" for each in LAYOUT["examples"] for end in (".name", ".about")
    ]
    assert set(labels) - catalogue(TRANSLATED).keys() == set()


def test_each_example_is_a_starting_point_with_its_odds_and_no_words_to_go_false():
    assert [each["id"] for each in LAYOUT["examples"]] == list(OWN)
    for example in LAYOUT["examples"]:
        reply = tried(example["form"])
        assert odds_under(reply["text"]) == odds_under(OWN[example["id"]])
        assert [key for key in ("description", "wording", "\nmet =", "#") if key in reply["text"]] == []
    assert tried(LAYOUT["blank"])["preview"]["odds"][0]["edited"]["chances"]["knocked_out"] == "1"


def own_value(kind, key, label, **values):
    [part] = (each for each in LAYOUT["values"] if each["kind"] == kind)
    return part | {"values": part["values"] | {"key": key, "label": label, **values}}


def with_own_values():
    """A save against death that a humanoid alone has to make, at −2 for each round of aiming."""
    form = opened(rule(SAVE))
    form["values"] = [
        own_value("number", "value_a", "Save vs death"),
        own_value("yes_no", "value_b", "Humanoid?", default="yes"),
        own_value("number", "value_c", "Aim", about="blow", min="0", max="3", default="0"),
    ]
    form["conditions"].append(own_condition(clause("value_b")))
    form["steps"][0]["sums"] = {
        "target": [{"amount": "1", "per": "value_a"}],
        "plus": [{"amount": "-2", "per": "value_c"}],
    }
    return form


def test_values_are_added_and_used_with_no_formula_and_the_preview_can_try_others():
    def guard(**values):
        preview = tried(with_own_values(), values=values)["preview"]
        odds = preview["odds"][1]["edited"]
        used = [each["value"] for each in preview["settings"]]
        return used, odds["wording"]["step.broken.own_1"] if odds["blocked_by"] else odds["chances"][
            "knocked_out"
        ]

    assert guard() == guard(save_vs_death="21") == ([10, True, 0], "9/20")
    assert guard(save_vs_death="15", aim=2) == ([15, True, 2], "9/10")
    assert guard(humanoid=False) == ([10, False, 0], "The answer to “Humanoid?” is no.")


def test_a_value_gets_a_free_name_like_its_label():
    form = opened(rule())
    labels = ["Força", "Strength", "Strength", "Ловкость", "2nd save", "x" * 60]
    form["values"] = [own_value("number", f"value_{n}", label) for n, label in enumerate(labels)]
    names = [each["name"] for each in tried(form)["preview"]["settings"]]
    assert names == ["forca", "victim_strength", "value_2", "value_3", "victim_2nd_save", "x" * 30]


def test_the_menus_follow_a_value_that_is_renamed_and_mark_one_that_is_removed():
    text = tried(with_own_values())["text"]
    form = opened(text)
    form["values"][0]["values"]["name"] = "doom"
    assert odds_under(tried(form)["text"]) == odds_under(text)
    form["values"] = []
    gone = {field for field, message in mistakes(form).items() if "has been removed" in message}
    assert gone == {"conditions.3.broken_when", "step.1.plus", "step.1.target"}


def test_each_mistake_in_a_value_is_at_its_field():
    form = with_own_values()
    changes = [{"name": "hp", "min": "", "default": "yes"}, {"label": " "}, {"default": "4"}]
    for part, change in zip(form["values"], changes, strict=True):
        part["values"] |= change
    fields = {"values.1.name", "values.1.min", "values.1.default", "values.2.label", "values.3.default"}
    assert mistakes(form).keys() == fields


def test_the_preview_tries_a_victim_who_has_temporary_damage():
    def chance(**values):
        preview = tried(opened(OWN["subdual"]), weapon="club", values=values)["preview"]
        assert [each["name"] for each in preview["settings"]] == ["temporary_damage"]
        return preview["odds"][1]["edited"]["chances"]["knocked_out"]

    assert (chance(), chance(temporary_damage=5)) == ("1/20", "3/10")


@pytest.mark.parametrize(
    "formula", ["min(1,5 * strength, 75)", "level + min(1,5, 9)", "min(max(1,5, hp), 9)"]
)
def test_a_stored_rule_with_a_decimal_comma_opens_with_the_comma_marked(formula):
    reply = call(op="open_rules", text=rule(CHANCE | {"at_most": formula}))
    assert (reply["valid"], reply["form"]["steps"][0]["sums"]["target"][0]["amount"]) == (False, formula)
    assert "comma between digits" in mistakes(reply["form"])["step.1.target"]


def test_too_many_checks_hide_no_other_mistake():
    form = opened(rule(SAVE, KNOCKOUT | {"dice": "2d4 rounds"}))
    form["steps"][:1] *= 10
    assert mistakes(form).keys() == {"step", "step.11.dice"}


def test_a_book_pasted_into_a_field_is_one_mistake():
    form = opened(rule())
    form["head"]["values"]["notes"] = "A line.\n" * 100_000
    assert mistakes(form) == {"": "this is too long for a rule file; cut it to 20000 characters"}


@pytest.mark.parametrize(("line", "key"), [("a{} = 1", "error.too_many"), ("a{}", "error.let_line")])
def test_thousands_of_names_give_a_few_mistakes_and_are_never_cut_short_in_silence(line, key):
    form = opened(rule())
    form["steps"][0]["values"]["let"] = "\n".join(map(line.format, range(5_000)))
    found = tried(form)["mistakes"]
    assert {each["key"] for each in found} == {key}
    assert len(found) < 50


@pytest.mark.parametrize("clauses", [8, 28])
def test_the_fullest_file_is_a_valid_form(clauses):
    either, terms = " or ".join(["sap"] * clauses), "+".join(["level"] * 8)
    check = SAVE | {"plus": terms, "at_least": terms, "passes_when": either, "fails_when": either}
    conditions = {f"c{number}": either for number in range(20)}
    form = opened(rule(*[check] * 9, conditions=conditions, description="😴," * 900))
    form["head"]["values"]["name"] = "Changed"
    assert mistakes(form) == {}


def test_hundreds_of_values_or_steps_are_too_many_and_are_never_cut_short_in_silence():
    form = opened(rule(SAVE))
    form["values"] = [{"kind": "yes_no", "values": {"label": f"v{n}"}, "sums": {}} for n in range(300)]
    form["steps"][:1] *= 200
    found = {each["field"]: each["key"] for each in tried(form)["mistakes"]}
    assert found == {"values": "error.too_many", "step": "error.too_many"}
