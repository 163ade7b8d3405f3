"""In a game system with no adapter, the GM is asked about armour class once for the world."""

import pytest
from playwright.sync_api import expect

from tests.support.actors import UNKNOWN
from tests.support.alley import correct, fact, gm_prompt
from tests.support.party import Gathering, told

DIRECTION, UNARMORED = "victim.ac_direction", "victim.unarmored_ac"


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge, system=UNKNOWN), system=UNKNOWN)


def stored(party):
    party.world.settle()
    return party.gm.eval("game.settings.get('mugging', 'armorClass')")


def remembered_on(party, actor):
    facts = party.world.source(actor)["flags"].get("mugging", {}).get("facts", {})
    return [each["name"] for each in facts.get("values", [])]


def test_the_prompt_asks_once_and_the_answer_serves_every_actor(party):
    party.prompt(())
    correct(party.gm, "victim.all_in_ac", 9)
    expect(fact(party.gm, DIRECTION)).to_have_attribute("data-source", "missing")
    fact(party.gm, DIRECTION).get_by_role("combobox").select_option("ascending")
    expect(fact(party.gm, DIRECTION)).to_have_attribute("data-source", "remembered")
    correct(party.gm, UNARMORED, 0)
    expect(fact(party.gm, UNARMORED)).to_have_attribute("data-source", "remembered")
    party.click(gm_prompt(party.gm).get_by_label("Show all"))
    expect(fact(party.gm, "victim.armor_ac").get_by_role("textbox")).to_have_value("2")  # 1, less a shield
    assert stored(party) == {"version": 1, "ac_direction": "ascending", "unarmored_ac": 0}
    assert remembered_on(party, party.guard_actor) == ["all_in_ac"]

    party.click(party.gm.tool("mugging-roster"))
    other = party.add_actor("Bandit", party.game.guard(5))
    party.add_token(other)
    window = party.gm.page.locator("#mugging-roster-window")
    party.click(window.get_by_role("button", name="Bandit").first)
    expect(window.get_by_label("Better AC is")).to_have_value("ascending")
    window.get_by_label("An unarmoured man's AC").fill("10")
    window.get_by_label("An unarmoured man's AC").press("Tab")
    expect(fact(party.gm, UNARMORED).get_by_role("textbox").first).to_have_value("10")
    assert (stored(party)["unarmored_ac"], remembered_on(party, other)) == (10, [])


def test_clearing_an_actors_own_direction_leaves_the_worlds_and_a_new_answer_replaces_it(party):
    def give_own():
        values = [{"name": "ac_direction", "value": "descending", "evidence": ""}]
        party.world.update(party.guard_actor, {"flags.mugging.facts": {"version": 1, "values": values}})
        expect(direction).to_have_value("descending")

    party.world.set_setting("mugging.armorClass", {"version": 1, "ac_direction": "ascending"})
    party.prompt(())
    party.click(gm_prompt(party.gm).get_by_label("Show all"))
    direction = fact(party.gm, DIRECTION).get_by_role("combobox")
    give_own()
    party.click(fact(party.gm, DIRECTION).get_by_role("button"))
    expect(direction).to_have_value("ascending")
    give_own()
    direction.select_option("ascending")
    expect(fact(party.gm, UNARMORED)).to_be_visible()
    assert (stored(party)["ac_direction"], remembered_on(party, party.guard_actor)) == ("ascending", [])


def test_the_gm_sees_and_changes_the_answer_in_the_settings(party):
    def open_form():
        party.click(settings.get_by_role("button", name="Armour class"))

    def save(unarmored):
        dialog.get_by_label("An unarmoured man's AC").fill(unarmored)
        party.click(dialog.get_by_role("button", name="Save"))

    before = {"version": 1, "ac_direction": "descending", "unarmored_ac": 0}
    party.world.set_setting("mugging.armorClass", before)
    settings, dialog = party.gm.open_settings(), party.gm.page.locator(".mugging-settings")
    open_form()
    expect(dialog.get_by_label("Better AC is")).to_have_value("descending")
    expect(dialog.get_by_label("An unarmoured man's AC")).to_have_value("0")
    save("lots")
    assert (stored(party), "lots" in told(party.gm)[-1]) == (before, True)
    open_form()
    dialog.get_by_label("Better AC is").select_option("")
    save("9")
    assert stored(party) == {"version": 1, "unarmored_ac": 9}

    party.world.set_setting("mugging.armorClass", {"version": 2})
    party.world.settle()
    open_form()
    assert ("newer version" in told(party.gm)[-1], dialog.count()) == (True, 0)
