import pytest
from playwright.sync_api import expect

from tests.support.paths import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"


def audit(table):
    """In both themes, axe finds nothing, and nothing makes the page scroll sideways."""
    page = table.page
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        violations = page.evaluate(
            "axe.run({rules: {'target-size': {enabled: true}}, resultTypes: ['violations']})"
            ".then(({violations}) => violations.map(({id, nodes}) => [id, nodes.map(({html}) => html)]))"
        )
        assert violations == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize("width", [360, 1280])
def test_every_state_is_accessible_and_fits_the_screen(table, width):
    table.page.set_viewport_size({"width": width, "height": 800})
    expect(table.field("curves")).to_be_visible()
    audit(table)

    table.press("Bob")
    table.strike(15, 2, 3)
    table.press("Hamish")
    table.field("victim.name").fill("W" * 200)
    table.field("victim.helmet").check()
    table.page.get_by_label("Waive: No helmet").check()
    table.strike(15, 4, 7)
    table.page.get_by_label("Exact fractions").check()
    for summary in table.page.locator("main summary, footer > details > summary").all():
        summary.click()
    audit(table)

    table.pick("victim", "Ogre")
    table.page.get_by_label("Waive: Sizes allow it").check()
    table.type_dice(15, 99)
    expect(table.error("die")).not_to_be_empty()
    audit(table)

    table.press("Cancel")
    table.press("Share")
    expect(table.field("link")).to_be_visible()
    audit(table)

    table.press("Close")
    export = table.download("Export")
    table.press("A round passes")
    table.open_file(export)
    expect(table.button("Continue")).to_be_visible()
    audit(table)

    table.press("Continue")
    expect(table.notices).to_contain_text("Imported")
    table.store("damaged")
    table.field("attacker.strength").fill("strong")
    table.open_file(b"[")
    expect(table.notices).to_contain_text("was not opened")
    audit(table)


def test_a_whole_mugging_can_be_played_by_keyboard_alone(table):
    keyboard = table.page.keyboard

    def tab_to(target):
        for _ in range(80):
            keyboard.press("Tab")
            if target.evaluate("(node) => node === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {target}")

    tab_to(table.button("Hamish"))
    keyboard.press("Enter")
    tab_to(table.field("victim.helmet"))
    keyboard.press("Space")
    waiver = table.page.get_by_label("Waive: No helmet")
    tab_to(waiver)
    keyboard.press("Space")
    expect(table.field("conditions")).to_contain_text("Waived")
    expect(waiver).to_be_focused()

    tab_to(table.button("Type my dice"))
    keyboard.press("Enter")
    expect(table.page.get_by_label("To hit: roll 1d20")).to_be_focused()
    keyboard.type("15\n")
    expect(table.field("announcer")).to_contain_text("Knockout check: roll 1d4")
    keyboard.type("4\n7\n")
    expect(table.page.get_by_role("heading", name="Knocked out for 7 rounds")).to_be_focused()

    tab_to(table.button("Wake Captain Halcyon"))
    keyboard.press("Enter")
    expect(table.page.get_by_text("Awake again: Captain Halcyon.")).to_be_focused()
    keyboard.press("Shift+Tab")
    expect(table.button("Undo this blow")).to_be_focused()
    keyboard.press("Enter")
    expect(table.field("victim.hp")).to_have_value("68")
    expect(table.button("Roll all the dice")).to_be_focused()
