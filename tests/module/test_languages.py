"""Each translation fits the English, and a whole heist can be played in it."""

import json
import re

import pytest
from playwright.sync_api import expect

from mugging.adnd.tables import WEAPONS
from mugging.sheets import weapon_names
from tests.support.actors import ars_weapon, item
from tests.support.alley import MISS, approve, bridge_settings, card, correct, gm_prompt
from tests.support.languages import WORDS
from tests.support.party import ROUND, Party, button, told
from tests.support.paths import ROOT
from tests.support.robbing import Marks, finds

TRANSLATIONS = ["de", "pt-BR"]


def shape(text):
    """Its slots, and the first slot of each part that can be dropped."""
    parts = [re.search(r"\{\w+\}|\d", part)[0] for part in re.findall(r"\[\[([^\]]*\{.*?)\]\]", text)]
    return set(re.findall(r"\{[^}]*\}", text)), sorted(parts)


def test_the_manifest_names_every_language():
    manifest = json.loads((ROOT / "foundry-module/module.json").read_bytes())
    assert [each["lang"] for each in manifest["languages"]] == list(WORDS) == ["en", *TRANSLATIONS]


@pytest.mark.parametrize("code", TRANSLATIONS)
def test_a_translation_has_the_same_keys_and_slots_as_the_english(code):
    english, words = WORDS["en"], WORDS[code]
    assert words.keys() == english.keys()
    assert [key for key in english if shape(words[key]) != shape(english[key]) or not words[key]] == []
    assert words["page.language"] == code
    assert [key for key, text in english.items() if len(text) > 30 and words[key] == text] == []


@pytest.mark.parametrize("code", TRANSLATIONS)
def test_what_a_translation_calls_a_weapon_is_recognised_as_that_weapon(code):
    kinds = {name: weapon_names.kind(WORDS[code][f"page.stock.{name}"]) for name in WEAPONS}
    assert kinds == {name: row.kind for name, row in WEAPONS.items()}


@pytest.mark.parametrize(
    ("code", "sap", "helmet"),
    [("de", "Totschläger", "Eisenhelm"), ("pt-BR", "Porrete de couro", "Elmo de ferro")],
)
def test_a_whole_heist_can_be_played_with_no_english_showing(world, kept_bridge, code, sap, helmet):
    def say(key, **values):
        return WORDS[code][key].format(**values)

    def press(tab, key):
        party.click(card(tab).get_by_role("button", name=say(key), exact=True))

    party = Party(world(), "ars")
    town, marks = party.world, Marks(party)
    weapon = town.add("Item", ars_weapon("Cosh", "1d2", "1d2") | {"name": sap}, party.thief).id
    town.add("Item", item(helmet, "item", location={"state": "equipped"}), party.guard)
    party.mark("unaware", party.guard, party.guards[1])
    party.open(client_settings=bridge_settings(kept_bridge) | {"core.language": code})
    gm, player = party.gm, party.player

    # Sneak and sap.
    party.prompt((5, 7), marks.merchant, weapon=weapon)
    chance = gm_prompt(gm).get_by_label(say("field.attacker.move_silently"))
    chance.fill("40")
    chance.press("Tab")
    party.click(gm_prompt(gm).get_by_role("button", name=say("button.sneak")))
    expect(gm_prompt(gm)).to_contain_text(say("sneak.unheard", roll=5, chance=40))
    town.script_rolls(party.alice, 19, 4)
    approve(gm)
    party.click(
        player.page.get_by_role("button", name=say("rolling.button", roll=say("roll.attack"), dice="1d20"))
    )
    expect(card(gm)).to_contain_text(say("result.lasting", duration=say("unit.rounds.other", count=7)))

    # Rob and tie up.
    player.select(party.thief)
    press(player, "button.search")
    marks.approve()
    party.click(finds(player).get_by_role("button", name=say("take.everything")))
    assert marks.wealth(marks.merchant).keys() == {"Claw", "Sleep"}
    press(gm, "button.tie")

    # Miss, and raise the alarm.
    town.set_setting("mugging.playersRoll", False)
    party.prompt(MISS, party.guard, weapon=weapon)
    expect(gm_prompt(gm)).to_contain_text(say("desk.cause", wrong=say("wrong.helmet"), causes=helmet))
    gm_prompt(gm).get_by_label(say("desk.waive"), exact=True).check()
    party.click(button(gm, "approve"))
    expect(card(player)).to_contain_text(say("result.miss"))
    press(gm, "button.alarm")
    assert party.mark_of(party.guards[1]) == "alert"

    # Wake.
    party.advance(7 * ROUND)
    assert party.announcements[-1] == say("sleepers.wakes_bound", name="Merchant")
    party.click(player.tool("mugging-guide"))
    expect(player.page.locator("#mugging-guide")).to_contain_text(say("guide.steps"))

    seen = " ".join([*(tab.page.locator("body").text_content() for tab in (gm, player)), *told(gm)])
    assert [text for text in WORDS["en"].values() if len(text) > 20 and text in seen] == []


def test_a_language_that_another_module_adds_wins_and_english_fills_its_gaps(world, kept_bridge):
    party = Party(world(), "ars")
    town = party.world
    party.gm = town.open(town.gm, client_settings=bridge_settings(kept_bridge) | {"core.language": "fr"})
    add = """Object.defineProperty(globalThis, "Hooks", {configurable: true, set(hooks) {
        Object.defineProperty(globalThis, "Hooks", {value: hooks});
        hooks.once("i18nInit", () => { game.i18n.translations.MUGGING = {desk: {odds: "Chances"}}; });
    }});"""
    party.gm.page.add_init_script(add)
    party.gm.reload()
    party.prompt((), tab=party.gm)
    expect(gm_prompt(party.gm)).to_contain_text("Chances")
    correct(party.gm, "victim.hp", "lots")
    expect(gm_prompt(party.gm)).to_contain_text("is not a whole number")
