"""The page in other languages."""

import json

from playwright.sync_api import expect

from tests.support.actors import item
from tests.support.languages import WORDS

IN_GERMAN = "Object.defineProperty(navigator, 'languages', {value: ['sv', 'de-AT', 'en']})"


def speaks(tab, words):
    expect(tab.field("engine")).to_have_text(words["page.engine.ready"])
    return words


def test_it_follows_the_browser_and_then_the_users_choice_and_keeps_the_table(open_tab):
    tab = open_tab(before=IN_GERMAN)
    words = speaks(tab, WORDS["de"])
    expect(tab.page.locator("html")).to_have_attribute("lang", "de")
    expect(tab.field("victim.name")).to_have_value(words["page.preset.Guard"])
    tab.field("victim.name").fill("Otto")
    tab.press(words["page.roll_all"])
    expect(tab.outcome).to_contain_text("Otto")
    tab.press(words["page.own_rules"])
    tab.button(words["editor.button.copy"]).first.click()
    expect(tab.page.get_by_text(words["editor.hint.secret"])).to_be_visible()
    seen = tab.page.locator("header, main, dialog").all_inner_texts()
    assert [text for text in WORDS["en"].values() if len(text) > 20 and text in " ".join(seen)] == []
    tab.press(words["page.close"])

    tab.field("language").select_option(label="Português (Brasil)")
    words = speaks(tab, WORDS["pt-BR"])
    expect(tab.outcome).to_contain_text("Otto")
    tab.drop(json.dumps(item("Club", "weapon") | {"_stats": {"systemId": "ose"}}), "club.json")
    expect(tab.notices).to_contain_text(words["document.item"], ignore_case=True)


def test_in_german_it_takes_the_weapons_and_dice_that_it_shows(open_tab):
    tab = open_tab(before=IN_GERMAN)
    speaks(tab, WORDS["de"])
    expect(tab.field("weapon.name")).to_have_value("Totschläger")
    tab.field("weapon.name").fill("")
    tab.field("weapon.name").press_sequentially("keule")
    expect(tab.field("weapon.name")).to_have_value("keule")
    expect(tab.field("weapon.damage")).to_have_attribute("placeholder", "1d6")
    expect(tab.field("pick-weapon").locator(":checked")).to_have_text("Keule")
    tab.field("weapon.damage").fill("1W8")
    tab.field("victim.level").fill("4+1")
    expect(tab.field("weapon.damage_large")).to_have_attribute("placeholder", "1d8")
    expect(tab.field("victim.save_paralysis")).to_have_attribute("placeholder", "13")


CUT = """() => {
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  const cells = [...document.querySelectorAll("#comparison td, #roster td, #roster th")].filter((cell) => {
    const [own, edge] = [cell, cell.closest("[tabindex]")].map((node) => node.getBoundingClientRect());
    return own.left < edge.right - 1 && own.right > edge.right + 1;
  });
  const menus = [...document.querySelectorAll(".field select")].filter((menu) => {
    ruler.font = getComputedStyle(menu).font;
    const { width } = ruler.measureText(menu.selectedOptions[0].text);
    return menu.checkVisibility() && width > menu.clientWidth - 20;
  });
  return [...cells.map((cell) => cell.textContent), ...menus.map((menu) => menu.selectedOptions[0].text)];
}"""


def test_on_a_phone_no_language_cuts_the_odds_or_a_choice(tab):
    tab.page.set_viewport_size({"width": 360, "height": 800})
    tab.field("victim.aware").check()
    tab.pick("victim", "Ogre")
    for code in ("de", "pt-BR", "en"):
        tab.field("language").select_option(code)
        speaks(tab, WORDS[code])
        expect(tab.page.locator("#roster tbody tr")).to_have_count(2)
        expect(tab.odds("knocked_out", "noah")).to_contain_text("%")
        assert tab.page.evaluate(CUT) == []
        assert tab.field("comparison").evaluate("(node) => node.scrollWidth <= node.clientWidth")


def load(tab, data):
    tab.field("words-file").set_input_files({"name": "fr.json", "mimeType": "text/plain", "buffer": data})


def test_a_translation_is_added_from_the_saved_words_and_stays_text(tab):
    tab.page.get_by_text("Add a language").click()
    words = json.loads(tab.download("Save the words"))
    assert words == {f"MUGGING.{key}": text for key, text in WORDS["en"].items()}

    nested = {"MUGGING": {"page": {"language": "fr", "victim": "<b>Victime</b>", "blow": " "}}}
    load(tab, json.dumps(nested).encode("utf-8-sig"))
    expect(tab.field("victim-title")).to_have_text("<b>Victime</b>")
    expect(tab.reload().field("blow-title")).to_have_text("The blow")
    tab.field("language").select_option(label="English")
    expect(tab.field("victim-title")).to_have_text("Victim")
    expect(tab.field("language")).to_contain_text("Your own translation")


def test_a_bad_translation_is_refused_with_its_cause(tab):
    for data, reason in [
        (b'{"MUGGING.page.victim": "x",}', "not valid JSON"),
        (b'{"other": "x"}', "none of Mugging's words"),
        (b'{"MUGGING.page.language": "French, please"}', "not a language's code"),
        ('{"MUGGING.page.victim": "é"}'.encode("latin-1"), "not UTF-8"),
    ]:
        load(tab, data)
        expect(tab.notices).to_contain_text(reason)
        expect(tab.field("victim-title")).to_have_text("Victim")
