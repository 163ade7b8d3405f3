import pytest
from playwright.sync_api import expect

from tests.support.editor import Editor
from tests.support.own_values import asking
from tests.support.paths import ROOT
from tests.support.scenarios import data

AXE = ROOT / "node_modules/axe-core/axe.min.js"
SCREENS = pytest.mark.parametrize(("width", "theme"), [(360, "dark"), (1280, "light")])


def audit(tab):
    """Axe finds nothing, and nothing makes the page scroll sideways."""
    page = tab.page
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
    violations = page.evaluate(
        "axe.run({rules: {'target-size': {enabled: true}}, resultTypes: ['violations']})"
        ".then(({violations}) => violations.map(({id, nodes}) => [id, nodes.map(({html}) => html)]))"
    )
    assert violations == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@SCREENS
def test_every_state_is_accessible_and_fits_the_screen(tab, width, theme):
    tab.page.set_viewport_size({"width": width, "height": 800})
    expect(tab.field("curves")).to_be_visible()
    # What only one width shows, such as the phone's shortcuts, is here. So it gets both themes.
    for each in ({"dark": "light", "light": "dark"}[theme], theme):
        tab.page.emulate_media(color_scheme=each)
        audit(tab)

    tab.press("Bob")
    tab.strike(15, 2, 3)
    tab.open_file(data(ruleset={"text": asking()}, victim={"hp": 9, "temporary_damage": 4}))
    expect(tab.field("obstacle")).to_contain_text("Knack")
    audit(tab)

    tab.press("Hamish")
    tab.field("victim.name").fill("W" * 200)
    tab.field("victim.helmet").check()
    tab.page.get_by_label("Waive: No helmet").check()
    tab.strike(15, 4, 7)
    tab.page.get_by_label("Exact fractions").check()
    for summary in tab.page.locator("main summary, footer > details > summary").all():
        summary.click()
    audit(tab)

    tab.pick("victim", "Ogre")
    tab.page.get_by_label("Waive: Victim is the right size").check()
    tab.type_dice(15, 99)
    expect(tab.error("die")).not_to_be_empty()
    audit(tab)

    tab.press("Cancel")
    tab.press("Share")
    expect(tab.field("link")).to_be_visible()
    audit(tab)

    tab.press("Close")
    export = tab.download("Export")
    tab.press("A round passes")
    tab.open_file(export)
    expect(tab.button("Continue")).to_be_visible()
    audit(tab)

    tab.press("Continue")
    expect(tab.notices).to_contain_text("Imported")
    tab.store("damaged")
    tab.field("attacker.strength").fill("strong")
    tab.open_file(b"[")
    expect(tab.notices).to_contain_text("was not opened")
    audit(tab)


@SCREENS
def test_the_rule_editor_is_accessible_and_fits_the_screen(tab, width, theme):
    tab.page.set_viewport_size({"width": width, "height": 800})
    tab.page.emulate_media(color_scheme=theme)
    tab.press("Your own rules")
    editor = Editor(tab.page)
    editor.copy("Combat & Tactics", "W" * 60)
    editor.press("Add a number")
    tab.page.keyboard.type("W" * 60)
    expect(editor.root.locator("aside").get_by_label("W" * 60)).to_be_visible()
    editor.field("Duration").fill("never")
    expect(editor.mistakes).to_have_count(1)
    for summary in editor.root.locator("summary").all():
        summary.click()
    audit(tab)
    assert editor.root.locator(".mugging-editor-columns").evaluate("(e) => e.scrollWidth <= e.clientWidth")

    editor.press("Undo")
    editor.save()
    audit(tab)
    tab.press("Close")
    expect(tab.page.locator("#chart .legend li")).to_have_count(5)
    audit(tab)


def test_a_whole_mugging_can_be_played_by_keyboard_alone(tab):
    keyboard = tab.page.keyboard

    def tab_to(target):
        for _ in range(80):
            keyboard.press("Tab")
            if target.evaluate("(node) => node === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {target}")

    tab_to(tab.button("Hamish"))
    keyboard.press("Enter")
    tab_to(tab.field("victim.helmet"))
    keyboard.press("Space")
    waiver = tab.page.get_by_label("Waive: No helmet")
    tab_to(waiver)
    keyboard.press("Space")
    expect(tab.field("conditions")).to_contain_text("Waived")
    expect(waiver).to_be_focused()

    tab_to(tab.button("Type my dice"))
    keyboard.press("Enter")
    expect(tab.page.get_by_label("To hit: roll 1d20")).to_be_focused()
    keyboard.type("15\n")
    expect(tab.field("announcer")).to_contain_text("Knockout check: roll 1d4")
    keyboard.type("4\n7\n")
    expect(tab.page.get_by_role("heading", name="Knocked out for 7 rounds")).to_be_focused()

    tab_to(tab.button("Wake Captain Halcyon"))
    keyboard.press("Enter")
    expect(tab.page.get_by_text("Awake again: Captain Halcyon.")).to_be_focused()
    keyboard.press("Shift+Tab")
    expect(tab.button("Undo this blow")).to_be_focused()
    keyboard.press("Enter")
    expect(tab.field("victim.hp")).to_have_value("68")
    expect(tab.button("Roll all the dice")).to_be_focused()
