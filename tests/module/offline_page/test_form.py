import tomllib

from playwright.sync_api import expect

from mugging import Scenario, odds
from mugging.rulesets import RULESETS
from tests.support.paths import EXAMPLES

HOLD_THE_ENGINE = """
  const post = Worker.prototype.postMessage;
  const released = new Promise((resolve) => { window.release = resolve; });
  Worker.prototype.postMessage = function (...args) { released.then(() => post.apply(this, args)); };
"""


def test_the_form_works_while_the_engine_loads_and_the_blow_waits_for_it(open_table):
    table = open_table(before=HOLD_THE_ENGINE)
    table.press("Bob")
    table.field("victim.name").fill("Early bird")
    table.press("Roll all the dice")
    expect(table.field("waiting")).to_contain_text("as soon as the rules are ready")
    expect(table.field("engine")).to_have_text("Loading the rules…")
    expect(table.field("progress")).to_have_js_property("value", 0.8)

    table.page.evaluate("release()")
    expect(table.ready().outcome).to_contain_text("Bob against Early bird")
    expect(table.field("waiting")).to_be_empty()


def test_the_odds_follow_each_keystroke_under_every_rule_set(table):
    bob = tomllib.loads((EXAMPLES / "bob.toml").read_text())
    table.press("Bob")
    table.page.get_by_label("Exact fractions").check()
    for hp in (3, 17):
        table.field("victim.hp").fill(str(hp))
        for ruleset in RULESETS:
            scenario = Scenario.read(bob | {"ruleset": ruleset, "victim": bob["victim"] | {"hp": hp}})
            for result, chance in odds(scenario).chances.items():
                expect(table.odds(result, ruleset).locator(".fraction")).to_have_text(str(chance))

    expect(table.field("chart").get_by_role("img").locator("polyline")).to_have_count(len(RULESETS))
    table.page.get_by_text("The chart's numbers").click()
    now = [table.odds("knocked_out", ruleset).locator(".percent").inner_text() for ruleset in RULESETS]
    expect(table.field("chart-numbers").locator("tbody tr").nth(16).locator("> *")).to_have_text(["17", *now])


def test_every_bad_value_is_explained_beside_its_field_and_kept(table):
    bad = {
        "attacker.strength": ("18/0", "is not a Strength"),
        "weapon.damage": ("2d", "is not dice"),
        "victim.hp": ("lots", "is not a whole number"),
        "victim.natural_ac": ("31", "the most is 30"),
    }
    table.page.get_by_text("More about the victim").click()
    for path, (typed, _) in bad.items():
        table.field(path).fill(typed)
    table.press("Roll all the dice")
    expect(table.field("attacker.strength")).to_be_focused()

    table.reload()
    for path, (typed, message) in bad.items():
        expect(table.field(path)).to_have_value(typed)
        expect(table.field(path)).to_have_attribute("aria-invalid", "true")
        expect(table.error(path)).to_be_visible()
        expect(table.error(path)).to_contain_text(message)
    expect(table.outcome).to_be_empty()

    for path, loosely in zip(bad, ["18(76)", "1D6 + 1", " 12 ", "−2"], strict=True):
        table.field(path).fill(loosely)
        expect(table.error(path)).to_be_empty()
    expect(table.field("attacker.strength_damage")).to_have_attribute("placeholder", "4")

    table.field("weapon.damage").fill("")
    table.field("weapon.name").fill("x" * 201)
    expect(table.error("weapon.name")).to_contain_text("too long")


def test_a_typed_character_or_weapon_is_still_there_after_choosing_another(table):
    table.pick("weapon", "Something else")
    table.field("weapon.name").fill("candlestick")
    table.field("weapon.kind").select_option("blunt")
    table.field("weapon.damage").fill("1d4")
    table.pick("weapon", "dagger")
    expect(table.field("weapon.damage")).to_have_value("")
    table.field("attacker.name").fill("Mouse")

    table.pick("thief", "Bob")
    table.pick("thief", "Gur")
    expect(table.kept("thief")).to_have_text(["Mouse"])
    table.pick("thief", "Mouse")
    table.pick("weapon", "candlestick")
    expect(table.field("weapon.damage")).to_have_value("1d4")

    table.page.get_by_text("More about thief and weapon").click()
    table.press("Remove this thief")
    table.page.keyboard.press("Escape")
    expect(table.kept("thief")).to_have_text(["Mouse"])
    table.press("Remove this thief")
    table.press("Remove")
    expect(table.kept("thief")).to_have_count(0)


def test_names_with_html_stay_text(table):
    name = '<img src=x onerror="throw 1"></script>{victim}$&'
    table.press("Hamish")
    for path in ("attacker.name", "victim.name"):
        table.field(path).fill(name)
    table.strike(15, 4, 7)
    table.reload()
    expect(table.outcome).to_contain_text(f"{name} against {name}")
    expect(table.field("sleepers")).to_contain_text(name)
    expect(table.page.locator("main img")).to_have_count(0)


def test_a_file_cut_short_says_so(open_table, dist, tmp_path):
    half = tmp_path / "half.html"
    half.write_bytes((dist / "mugging-table.html").read_bytes()[:3_000_000])
    table = open_table(half.as_uri())
    expect(table.notices).to_contain_text("This file is incomplete")
    expect(table.field("engine")).to_have_text("The rules did not load")


def test_an_engine_that_fails_can_be_tried_again_in_a_browser_with_no_native_base64(open_table):
    table = open_table(
        before="""delete Uint8Array.fromBase64;
          window.RealWorker = Worker;
          window.Worker = function () { throw new Error("no memory"); };"""
    )
    expect(table.notices).to_contain_text("did not start (no memory)")
    table.field("victim.hp").fill("30")
    table.page.evaluate("() => { window.Worker = RealWorker; }")
    table.press("Try again")
    expect(table.ready().odds("knocked_out", "kerry")).to_contain_text("15%")
    expect(table.notices).to_be_empty()
