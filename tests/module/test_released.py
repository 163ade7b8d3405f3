"""A world that release 0.1.0 stored opens whole.

Its `world.json` is what the stand-in's server held after that release had played an evening in
`ose`. Each guard's token is named for what became of it.
"""

import json
from copy import deepcopy

import pytest
from playwright.sync_api import expect

from tests.support.actors import SAP
from tests.support.alley import approve, card, fact, gm_prompt
from tests.support.harness import V13, Ref
from tests.support.party import button, panel, told
from tests.support.paths import RELEASED
from tests.support.released.stored_world import FRESH_IDS, StoredWorld

STORED = json.loads((RELEASED / "world.json").read_bytes())

pytestmark = [pytest.mark.parametrize("profile", [V13], ids=str), pytest.mark.main_flow]


@pytest.fixture
def party(world, kept_bridge):
    return StoredWorld(world(system="ose", seed=FRESH_IDS), STORED, "ose").start(kept_bridge)


def test_its_sleepers_wake_on_time_and_its_cards_draw_and_can_be_undone(party):
    assert party.world.journal_pages == [
        page | {"_stats": stored["_stats"]}
        for page, stored in zip(
            STORED["documents"]["JournalEntry"][0]["pages"], party.world.journal_pages, strict=True
        )
    ]
    expect(party.gm.page.locator(".mugging-card .mugging-verdict")).to_have_text(
        ["Knocked out for 7 rounds", "Knocked out for 7 rounds", "Dead", "Miss"]
    )
    expect(party.gm.page.locator(".mugging-card").first).to_contain_text(
        "(4 for the backstab + 2 bonus) + 3 for Strength and magic = 27"
    )
    party.click(gm_prompt(party.gm).get_by_label("Close Window"))

    sleeper, captive = map(panel(party.gm).get_by_role("listitem").nth, (0, 1))
    expect(sleeper.get_by_role("spinbutton")).to_have_value("5")
    expect(captive.get_by_label("Until I wake them")).to_be_checked()
    party.click(panel(party.gm).get_by_role("button", name="A round passes"))
    party.advance(4 * 60 - 1)
    assert party.of("Sleeper") == (16, "unconscious")
    party.advance(1)
    assert (party.of("Sleeper"), party.of("Captive")) == ((16,), (16, "unconscious"))

    for number in range(3):
        party.undo(card=number)
    assert [party.of(name) for name in ("Sleeper", "Captive", "Corpse")] == [(20,), (20,), (2,)]
    assert told(party.gm) == []


def test_its_sleepers_get_their_knockout_and_then_need_neither_their_scene_nor_the_ledger(party):
    carried = party.world.move_token(party.tokens["Sleeper"], party.world.add_scene("Cellar"))
    party.world.delete(Ref(f"JournalEntry.{STORED['documents']['JournalEntry'][0]['_id']}"))
    party.advance(5 * 60 - 1)
    assert party.state(carried) == (16, "unconscious")
    party.advance(1)
    assert (party.state(carried), party.of("Captive")) == ((16,), (16, "unconscious"))
    party.click(panel(party.gm).get_by_label("Until I wake them"))
    expect(panel(party.gm).get_by_role("spinbutton")).to_have_value("7")


@pytest.mark.parametrize("is_still_out", [True, False])
def test_its_unfinished_waking_is_finished_once_and_the_blow_can_still_be_undone(
    world, kept_bridge, is_still_out
):
    stored = deepcopy(STORED)
    stored["documents"]["JournalEntry"][0]["pages"][0]["flags"]["mugging"]["mugging"]["status"] = "waking"
    [sleeper] = [each for each in stored["documents"]["Scene"][0]["tokens"] if each["name"] == "Sleeper"]
    if not is_still_out:
        sleeper["delta"]["effects"] = []
    party = StoredWorld(world(system="ose", seed=FRESH_IDS), stored, "ose").start(kept_bridge)
    assert (party.of("Sleeper"), party.mark_of(party.tokens["Sleeper"])) == ((16,), "alert")
    assert party.announcements == ["Sleeper wakes up."]
    party.click(gm_prompt(party.gm).get_by_label("Close Window"))
    party.undo(card=0)
    assert party.of("Sleeper") == (20,)


def test_its_unfinished_mugging_goes_on_with_its_dice_and_the_rule_that_it_began_with(party):
    party.world.script_rolls(party.world.gm, 3)
    party.click(button(party.gm, "resume"))
    assert [roll["total"] for roll in party.ledger[-1]["rolls"]] == [19, 3]
    assert party.of("Weakling") == (0, "dead")
    assert (party.ledger[-1]["version"], bool(party.ledger[-1]["ifSpared"])) == (5, True)


def test_its_unfinished_mugging_is_not_barred_by_a_condition_that_came_later(party):
    party.world.update(party.world.actor_of(party.tokens["Weakling"]), {"name": "Skeleton"})
    party.world.script_rolls(party.world.gm, 3)
    party.click(button(party.gm, "resume"))
    assert party.of("Weakling") == (0, "dead")


def test_its_waiting_request_meets_its_corrections_marks_and_settings(party):
    gm = party.gm
    expect(gm_prompt(gm).locator("blockquote")).to_contain_text("on tiptoe")
    gm_prompt(gm).get_by_label("Show all").check()
    for key in ("attacker.thief_level", "victim.helmet", "victim.shield", "victim.armor_worn", "victim.size"):
        expect(fact(gm, key)).to_have_attribute("data-source", "remembered")
    expect(fact(gm, "victim.aware")).to_have_attribute("data-source", "derived")
    party.world.script_rolls(party.world.gm, 19, 4, 7)
    approve(gm)
    expect(card(gm)).to_contain_text("(4 for the backstab + 2 bonus) + 2 for Strength and magic = 50")
    assert party.world.messages[-1]["whisper"]

    party.ask(party.tokens["Sentry"])
    expect(fact(gm, "victim.size").get_by_role("combobox")).to_have_value("L")
    expect(fact(gm, "weapon.magic").get_by_role("textbox")).to_have_value("1")
    expect(gm_prompt(gm).locator('[data-condition="aware"]')).to_have_attribute("data-state", "broken")

    party.player.open_hud(party.thief).get_by_role("button", name="Mug").click()
    expect(party.player.page.locator(".mugging-choose").get_by_label("Weapon")).to_have_value(SAP)
