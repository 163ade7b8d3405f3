import tomllib

import pytest
from playwright.sync_api import expect

from mugging import Scenario, odds
from mugging.rulesets import RULESETS
from tests.support.paths import EXAMPLES

HOLD_THE_ENGINE = """
  const post = Worker.prototype.postMessage;
  const released = new Promise((resolve) => { window.release = resolve; });
  Worker.prototype.postMessage = function (...args) { released.then(() => post.apply(this, args)); };
"""


@pytest.mark.pyodide
def test_the_form_works_while_the_engine_loads_and_the_blow_waits_for_it(open_tab):
    tab = open_tab(before=HOLD_THE_ENGINE)
    tab.press("Bob")
    tab.field("victim.name").fill("Early bird")
    tab.press("Roll all the dice")
    expect(tab.field("waiting")).to_contain_text("as soon as the rules are ready")
    expect(tab.field("engine")).to_have_text("Loading the rules…")
    expect(tab.field("progress")).to_have_js_property("value", 0.8)

    tab.page.evaluate("release()")
    expect(tab.ready().outcome).to_contain_text("Bob against Early bird")
    expect(tab.field("waiting")).to_be_empty()


def test_the_odds_follow_each_keystroke_under_every_rule_set(tab):
    bob = tomllib.loads((EXAMPLES / "bob.toml").read_text())
    tab.press("Bob")
    tab.page.get_by_label("Exact fractions").check()
    for hp in (3, 17):
        tab.field("victim.hp").fill(str(hp))
        for ruleset in RULESETS:
            scenario = Scenario.read(bob | {"ruleset": ruleset, "victim": bob["victim"] | {"hp": hp}})
            for result, chance in odds(scenario).chances.items():
                expect(tab.odds(result, ruleset).locator(".fraction")).to_have_text(str(chance))

    expect(tab.field("chart").get_by_role("img").locator("polyline")).to_have_count(2 * len(RULESETS))
    tab.page.get_by_text("The chart's numbers").click()
    now = [tab.odds("knocked_out", ruleset).locator(".percent").inner_text() for ruleset in RULESETS]
    expect(tab.field("chart-numbers").locator("tbody tr").nth(16).locator("> *")).to_have_text(["17", *now])


def test_every_bad_value_is_explained_beside_its_field_and_kept(tab):
    bad = {
        "attacker.strength": ("18/0", "is not a Strength"),
        "weapon.damage": ("2d", "is not dice"),
        "victim.hp": ("lots", "is not a whole number"),
        "victim.natural_ac": ("31", "the most is 30"),
    }
    tab.page.get_by_text("More about the victim").click()
    for path, (typed, _) in bad.items():
        tab.field(path).fill(typed)
    tab.press("Roll all the dice")
    expect(tab.field("attacker.strength")).to_be_focused()

    tab.reload()
    for path, (typed, message) in bad.items():
        expect(tab.field(path)).to_have_value(typed)
        expect(tab.field(path)).to_have_attribute("aria-invalid", "true")
        expect(tab.error(path)).to_be_visible()
        expect(tab.error(path)).to_contain_text(message)
    expect(tab.outcome).to_be_empty()

    for path, loosely in zip(bad, ["18(76)", "1D6 + 1", " 12 ", "−2"], strict=True):
        tab.field(path).fill(loosely)
        expect(tab.error(path)).to_be_empty()
    expect(tab.field("attacker.strength_damage")).to_have_attribute("placeholder", "4")

    tab.field("weapon.damage").fill("")
    tab.field("weapon.name").fill("x" * 201)
    expect(tab.error("weapon.name")).to_contain_text("too long")


def test_a_typed_character_or_weapon_is_still_there_after_choosing_another(tab):
    tab.pick("weapon", "Something else")
    tab.field("weapon.name").fill("candlestick")
    tab.field("weapon.kind").select_option("blunt")
    tab.field("weapon.damage").fill("1d4")
    tab.pick("weapon", "dagger")
    expect(tab.field("weapon.damage")).to_have_value("")
    tab.field("attacker.name").fill("Mouse")

    tab.pick("thief", "Bob")
    tab.pick("thief", "Gur")
    expect(tab.kept("thief")).to_have_text(["Mouse"])
    tab.pick("thief", "Mouse")
    tab.pick("weapon", "candlestick")
    expect(tab.field("weapon.damage")).to_have_value("1d4")

    tab.page.get_by_text("More about thief and weapon").click()
    tab.press("Remove this thief")
    tab.page.keyboard.press("Escape")
    expect(tab.kept("thief")).to_have_text(["Mouse"])
    tab.press("Remove this thief")
    tab.press("Remove")
    expect(tab.kept("thief")).to_have_count(0)


def test_names_with_html_stay_text(tab):
    name = '<img src=x onerror="throw 1"></script>{victim}$&'
    tab.press("Hamish")
    for path in ("attacker.name", "victim.name"):
        tab.field(path).fill(name)
    tab.strike(15, 4, 7)
    tab.reload()
    expect(tab.outcome).to_contain_text(f"{name} against {name}")
    expect(tab.field("sleepers")).to_contain_text(name)
    expect(tab.page.locator("main img")).to_have_count(0)


def test_a_file_cut_short_says_so(open_tab, dist, tmp_path):
    half = tmp_path / "half.html"
    half.write_bytes((dist / "mugging-table.html").read_bytes()[:3_000_000])
    tab = open_tab(half.as_uri())
    expect(tab.notices).to_contain_text("This file is incomplete")
    expect(tab.field("engine")).to_have_text("The rules did not load")


@pytest.mark.pyodide
def test_an_engine_that_fails_can_be_tried_again_in_a_browser_with_no_native_base64(open_tab):
    tab = open_tab(
        before="""delete Uint8Array.fromBase64;
          window.RealWorker = Worker;
          window.Worker = function () { throw new Error("no memory"); };"""
    )
    expect(tab.notices).to_contain_text("did not start (no memory)")
    tab.field("victim.hp").fill("30")
    tab.page.evaluate("() => { window.Worker = RealWorker; }")
    tab.press("Try again")
    expect(tab.ready().odds("knocked_out", "kerry")).to_contain_text("15%")
    expect(tab.notices).to_be_empty()
