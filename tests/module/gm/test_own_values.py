"""The prompt and the roster ask the GM for a rule's own values, and players are not shown the victim's."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import GM_ROLLS, card, correct, fact, gm_prompt
from tests.support.own_values import DECLARED, asking, keep_asking
from tests.support.party import Gathering, button

KNACK, SAVE, _, AIMING = (f"values.ours.{name}" for name in DECLARED)
SAVE_DEATH = DECLARED["save_death"] | {"label": "Save vs <b>death</b>"}


def store_rule(party, **changed):
    keep_asking(party, ours=asking(save_death=SAVE_DEATH | changed))


@pytest.fixture
def party(kept_world, kept_bridge):
    party = kept_world(Gathering(kept_bridge), settings=GM_ROLLS)
    store_rule(party)
    party.world.set_setting("mugging.ruleset", "ours")
    party.make_routine()
    return party


def test_the_prompt_asks_once_for_the_thiefs_and_the_victims_and_again_if_the_rule_changes(party):
    gm, prompt = party.gm, gm_prompt(party.gm)
    party.prompt((19, 1, 3, 5))
    expect(prompt).to_contain_text("Knack (thief), Save vs <b>death</b>")
    correct(gm, SAVE, 25)
    expect(fact(gm, SAVE)).to_contain_text("25' is too high; the most is 20")
    for key, typed in ((SAVE, 17), (KNACK, "−1"), (AIMING, 2)):
        correct(gm, key, typed)
        party.world.settle()
    party.click(button(gm, "accept"))
    gm.reload()
    expect(fact(gm, AIMING).locator("input")).to_have_value("2")
    party.click(button(gm, "approve"))
    expect(card(gm)).to_contain_text("needs 17 or more")
    expect(card(party.player)).to_contain_text("19 on the d20 + 3 in modifiers")
    expect(card(party.player)).not_to_contain_text("17")

    # Another token of that actor needs no GM, and the aim is back at its default.
    party.prompt((19, 1, 3, 5), party.guards[1])
    expect(card(party.player)).to_contain_text("19 on the d20 − 1 in modifiers")

    store_rule(party, max=15, default=10)
    party.prompt((), party.guards[2])
    expect(fact(gm, SAVE)).to_contain_text("Your earlier answer, 17, no longer fits this rule set.")
    expect(button(gm, "approve")).to_have_attribute("aria-disabled", "true")
    party.player.tool("mugging-guide").click()
    expect(party.player.page.locator("#mugging-guide")).to_contain_text("“Save vs <b>death</b>” in secret")


def test_answers_in_the_roster_give_its_odds_and_make_a_mugging_routine(party):
    party.gm.tool("mugging-roster").click()
    window = party.gm.page.locator("#mugging-roster-window")
    row = window.locator("tbody tr", has_text="Shadow")
    cell = row.locator('[data-ruleset="ours"]').first
    expect(cell).to_contain_text("Knack, Save vs <b>death</b>")
    row.get_by_role("button", name="Guard").click()
    expect(window.get_by_label("Knack (Asking)")).to_be_visible()

    def answer(label, typed):
        window.get_by_label(f"{label} (Asking)").fill(typed)
        window.get_by_label(f"{label} (Asking)").press("Tab")
        party.world.settle()

    answer("Knack", "0")
    answer("Save vs <b>death</b>", "11")
    expect(cell).to_have_attribute("title", "1/5")
    answer("Rounds spent aiming", "2")
    expect(cell).to_have_attribute("title", "3/10")
    party.click(window.locator('[data-action="accept"]'))
    party.prompt((19, 1, 3, 5))
    expect(card(party.player)).to_contain_text("19 on the d20")
    assert party.state()[1:] == ("unconscious",)
