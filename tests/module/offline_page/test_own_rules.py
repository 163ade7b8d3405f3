"""A rule set of one's own is made on the page, and is then played, compared and shared like any other."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from mugging import Scenario
from mugging.messages import word
from mugging_bridge.cli import main
from tests.support import peer
from tests.support.editor import Editor
from tests.support.forms import opened
from tests.support.rule_files import OWN, SAVE, rule

SLEEP, HEAVY = OWN["save-or-sleep"], OWN["heavy-hand"]


def open_editor(tab):
    tab.page.bring_to_front()
    tab.press("Your own rules")
    return Editor(tab.page)


def adopt(tab, text, button="Save and use"):
    tab.open_file(text.encode(), "mine.toml")
    Editor(tab.page).save(button)
    tab.press("Close")


def columns(tab):
    return tab.page.locator("#comparison thead th:nth-child(n+6)")


def chosen(tab):
    return tab.field("ruleset").locator("option:checked")


@pytest.mark.main_flow
@pytest.mark.pyodide
def test_the_made_up_example_is_built_from_menus_and_has_the_odds_of_mug_and_icepool(tab, tmp_path):
    editor = open_editor(tab)
    editor.copy("Kerry's rules", "Save or sleep")
    for condition in ("No helmet", "Victim is not in combat", "Victim is the right size"):
        editor.field(condition).uncheck()
    editor.part("The rule set").get_by_label("At 0 hit points").select_option(label="Dying (death's door)")
    editor.choose("Damage dice", "Something else")
    tab.page.keyboard.type("1d4")
    editor.set_terms("Added to the damage", "Damage", ("", "always"))
    editor.choose("What is checked", "A save against paralysis")
    modifiers = [("-1", "for every two of the thief's levels"), ("+4", "if the victim wears a helmet")]
    editor.set_terms("Added to the roll", "Check", *modifiers)
    editor.field("Duration").fill("2d6")
    editor.choose("Counted in", "Turns")
    expect(editor.sample).to_contain_text("turns")
    file = editor.download()
    assert file.suggested_filename == "save-or-sleep.toml"
    editor.save()
    tab.press("Close")

    tab.page.get_by_label("Exact fractions").check()
    for helmet, hp in ((False, 21), (True, 3)):
        tab.field("victim.helmet").set_checked(helmet)
        tab.field("victim.hp").fill(str(hp))
        tab.press("Share")
        (tmp_path / "case.json").write_bytes(saved := tab.download("Save as a file"))
        tab.press("Close")
        arguments = ["odds", str(tmp_path / "case.json"), "--rules", str(file.path()), "--json"]
        by_mug = json.loads(CliRunner().invoke(main, arguments).stdout)["chances"]
        by_icepool = peer.chances(Scenario.read(json.loads(saved)), rules=peer.OWN_RULES["save-or-sleep"])
        assert {result: Fraction(chance) for result, chance in by_mug.items()} == by_icepool
        for result, chance in by_mug.items():
            expect(tab.page.locator(f'#comparison [data-result="{result}"] .chosen .fraction')).to_have_text(
                chance
            )


def test_mistakes_show_at_their_fields_and_stop_a_save_and_undo_brings_a_step_back(tab):
    editor = open_editor(tab)
    editor.copy("Noah's rules")
    editor.field("Duration").fill("2x4")
    editor.field("Bonus to hit").fill("+2 to hit")
    expect(editor.mistakes).to_have_count(2)
    editor.press("Undo")
    expect(editor.field("Duration")).to_have_attribute("aria-invalid", "true")
    expect(editor.root.get_by_text("out of date")).to_be_visible()
    editor.press("Save")
    expect(editor.status).to_contain_text("Not saved")
    expect(editor.field("Duration")).to_be_focused()

    editor.part("2. Damage").get_by_role("button", name="Remove", exact=True).dblclick()
    expect(editor.root.get_by_role("heading", name="Check")).to_have_count(2)
    expect(editor.part("2. Check").locator('[data-error="step.2.let"]')).to_contain_text("add damage")
    editor.press("Undo")
    editor.press("Undo")
    expect(editor.field("Duration")).to_have_value("3d4")
    expect(editor.mistakes).to_have_count(0)
    editor.field("Name").fill("noah's rules")
    expect(editor.mistakes).to_contain_text("Another rule set is called")


def test_steps_and_conditions_can_be_added_and_moved(tab):
    editor = open_editor(tab)
    editor.copy("Thief's Handbook", "<i>Ours</i>")
    for label in ("Add damage", "Add a check", "Move up", "Add a condition of your own"):
        editor.press(label)
    expect(editor.mistakes).to_have_attribute("data-error", "conditions.9.broken_when")
    editor.set_clause("conditions.9.broken_when", "the victim's hit points", "at most", amount="20")
    expect(editor.odds("Veteran, 21 hp").first).to_contain_text("The victim's hit points are more than 20.")
    expect(editor.field("Description")).to_have_value("")
    expect(editor.root.get_by_label("Name of the roll", exact=True).first).to_have_value("Save vs paralysis")
    editor.save()
    tab.press("Close")

    expect(columns(tab)).to_have_text(["<i>Ours</i>"])
    tab.page.get_by_label("Waive: The victim's hit points are at most 20").check()
    tab.field("ruleset").select_option("noah")
    expect(tab.page.locator("#chances")).to_contain_text("Knocked out")
    expect(tab.page.locator("#comparison")).to_contain_text("The victim's hit points are more than 20.")
    expect(tab.page.locator("#chart .legend li").last).to_have_text("<i>Ours</i>")


def test_a_blank_rule_gets_values_of_its_own_and_temporary_damage_with_no_formula(tab):
    editor = open_editor(tab)
    editor.press("Start a blank rule set")
    for label in ("Add damage", "Add a check", "Add a number"):
        editor.press(label)
    tab.page.keyboard.type("Save vs death")
    editor.choose("What is checked", "1d20 of at least “Save vs death”, like a save")
    editor.field("What it is called").fill("Save vs death!")
    expect(editor.field("Name of the roll")).to_have_value("Save vs death!")
    editor.press("Add a yes or no")
    tab.page.keyboard.type("Humanoid")
    editor.press("Add a condition of your own")
    editor.set_clause("conditions.9.broken_when", "the answer to “Humanoid” is yes")
    captain, preview = editor.odds("Captain").first, editor.root.locator("aside")
    expect(captain).to_contain_text("The answer to “Humanoid” is no.")
    preview.get_by_label("Humanoid").check()
    preview.get_by_label("Save vs death").fill("15")
    expect(captain).to_have_text("70%")

    editor.choose("The part that takes hit points", "Half")
    editor.choose("The rest is temporary, and", "adds up, healing a point every 5 rounds")
    editor.part("2. Check").get_by_text("More", exact=True).click()
    editor.set_clause(
        "step.2.fails_when", "the damage + earlier temporary damage", "at least", "the victim's hit points"
    )
    preview.get_by_label("Earlier temporary damage").fill("44")
    expect(captain).to_have_text("100%")

    editor.part("Values of your own").get_by_role("button", name="Remove").first.click()
    expect(editor.mistakes).to_have_text("This uses a value that has been removed; choose something else.")
    editor.press("Undo")
    text = editor.download().path().read_text()
    assert [each in text for each in ('at_least = "save_vs_death"', "heals_every = 5")] == [True, True]


def test_what_release_0_2_0_stored_opens_whole_but_for_words_that_are_false(tab):
    adopt(tab, SLEEP, "Save")
    saved = json.loads(tab.stored())
    [first] = saved["table"]["own_rules"]
    never_kills = word("about.kerry")
    kills = first | {"id": "own-1", "name": "Kills", "description": never_kills}
    kills["text"] = rule(SAVE, name="Kills", description=never_kills)
    comma = first | {
        "id": "own-2",
        "name": "Comma",
        "text": rule(SAVE | {"plus": "min(1,5, 9)"}, name="Comma"),
    }
    saved["table"]["own_rules"] = [kills, comma]
    tab.store(json.dumps(saved))
    form = opened(rule(SAVE, name="Half done", description=never_kills))
    form = {key: form[key] for key in ("head", "conditions", "steps")}
    form["conditions"].append({"kind": "own", "values": {"on": "yes", "name": "Not too tough"}, "sums": {}})
    form["conditions"][-1]["values"]["broken_when"] = "hp > 20"
    slot = "mugging-table.draft.own-3"
    draft = {"version": 1, "slot": slot, "id": "own-3", "form": form, "source": "kerry", "base": None}
    tab.page.evaluate("([key, value]) => localStorage.setItem(key, value)", [slot, json.dumps(draft)])

    editor = open_editor(tab.reload())
    expect(columns(tab)).to_have_text(["Kills", "Comma"])
    expect(editor.row("Comma")).to_contain_text("Has a mistake")
    expect(editor.row("Kills")).not_to_contain_text("never kills")
    editor.on("Comma", "Edit")
    expect(editor.mistakes).to_contain_text("comma between digits")
    editor.press("Back")
    editor.on("Half done", "Continue editing")
    expect(editor.field("The formula")).to_have_value("hp > 20")
    expect(editor.odds("Captain").first).to_contain_text("The victim's hit points are more than 20.")
    expect(editor.field("Description")).to_have_value("")


def test_a_draft_outlasts_escape_and_a_reload_until_it_is_discarded(tab):
    editor = open_editor(tab)
    editor.copy("Kerry's rules", "Half done")
    editor.field("Bonus to hit").fill("2 +")
    tab.page.keyboard.press("Escape")
    editor = open_editor(tab.reload())
    editor.on("Half done", "Continue editing")
    expect(editor.field("Bonus to hit")).to_have_value("2 +")
    editor.press("Back")
    editor.row("Half done").get_by_role("button", name="Discard changes").dblclick()
    editor.on("Half done", "Cancel")
    editor.on("Half done", "Discard changes")
    editor.on("Half done", "Discard changes")
    expect(editor.root.locator("li[data-rule]")).to_have_count(4)


def test_a_file_comes_out_as_it_went_in_and_a_bad_one_is_named(tab):
    editor = open_editor(tab)
    text = f"# Ours\r\n{HEAVY}"
    editor.open_file(text.encode("utf-8-sig"))
    editor.save("Save")
    assert editor.download(editor.row("Heavy hand")).path().read_bytes() == text.encode()
    for data, reason in (
        (rule(SAVE | {"dise": 1}), "step.1.dise"),
        (b"\xff\xfe", "UTF-8"),
        ("#" * 2**20, "large"),
    ):
        editor.open_file(data, "bad.toml")
        expect(editor.status).to_contain_text("bad.toml was not opened")
        expect(editor.status).to_contain_text(reason)
    editor.open_file(rule(SAVE | {"plus": "levle"}))
    expect(editor.mistakes).to_contain_text("level")


def test_a_mistake_that_the_form_puts_right_is_not_saved(tab):
    adopt(tab, rule(SAVE | {"plus": ""}))
    expect(columns(tab)).to_have_text(["Test"])


def test_modifiers_stay_from_one_save_to_another_and_the_menu_follows_the_fields(tab):
    tab.open_file(SLEEP.encode(), "mine.toml")
    editor = Editor(tab.page)
    editor.choose("What is checked", "A save against petrification")
    text = editor.download().path().read_text()
    assert ('at_least = "save_petrification"' in text, "(4 if helmet else 0)" in text) == (True, True)
    editor.set_terms("Target", "Check", ("1", "× the victim's save against paralysis"))
    expect(editor.field("Name of the roll")).to_have_value("Save vs paralysis")
    editor.field("Dice").fill("1d100")
    editor.field("Dice").blur()
    expect(editor.field("What is checked").locator("option:checked")).to_have_text("Something else")


def test_the_comparison_says_how_many_rule_sets_it_leaves_out(tab):
    adopt(tab, SLEEP, "Save")
    saved = json.loads(tab.stored())
    [first] = saved["table"]["own_rules"]
    saved["table"]["own_rules"] = [first | {"id": f"own-{n}", "name": f"R{n}"} for n in range(10)]
    tab.store(json.dumps(saved))
    tab.reload().field("ruleset").select_option("own-0")
    expect(columns(tab)).to_have_text([f"R{n}" for n in (*range(2, 10), 0)])
    expect(tab.field("not-compared")).to_contain_text("not shown: 1.")


def test_editing_or_deleting_it_disturbs_neither_a_half_rolled_blow_nor_the_log(tab):
    adopt(tab, SLEEP)
    tab.type_dice(15, 3)
    expect(tab.field("die-label")).to_contain_text("Save vs paralysis")
    editor = open_editor(tab)
    editor.on("Save or sleep", "Edit")
    editor.choose("Counted in", "Hours")
    editor.save("Save")
    editor.on("Save or sleep", "Delete")
    editor.on("Save or sleep", "Delete")
    expect(editor.status).to_contain_text("deleted")

    tab.reload().strike(2, 7)
    expect(tab.field("outcome")).to_have_text("Knocked out for 7 turns")
    expect(tab.outcome).to_contain_text("(Save or sleep, sap)")
    expect(tab.sleepers).to_contain_text("70 rounds left")
    expect(chosen(tab)).to_have_text("Kerry's rules")


def test_two_tabs_that_change_one_rule_set_both_keep_their_work(tab, open_tab):
    adopt(tab, SLEEP)
    tabs = [tab, open_tab().ready()]
    editors = list(map(open_editor, tabs))
    for editor in editors:
        editor.page.bring_to_front()
        editor.on("Save or sleep", "Edit")
    for editor, dice in zip(editors, ("1d6", "3d6"), strict=True):
        editor.page.bring_to_front()
        editor.field("Duration").fill(dice)
    editors[0].page.bring_to_front()
    editors[0].save("Save")
    editor = open_editor(tabs[1].reload())
    editor.on("Save or sleep", "Continue editing")
    editor.save("Save")
    expect(editor.status).to_contain_text("saved beside it, as Save or sleep 2")
    assert ["3d6" in each["text"] for each in tab.contents()["own_rules"]] == [False, True]
