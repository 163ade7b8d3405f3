"""A table plays by two rule sets at once: Kerry's for the thief, and Combat & Tactics for the fighter."""

import pytest
from playwright.sync_api import expect

from tests.support.actors import ars_class, ars_weapon
from tests.support.alley import GM_ROLLS, approve, bridge_settings, card, condition, gm_prompt
from tests.support.editor import Editor
from tests.support.party import Party
from tests.support.rosters import shown
from tests.support.rule_files import SAVE, rule


def with_a_fighter(world, bridge):
    """Bram plays Brute, whose Strength adds 1 to a blow. The guards have 7 hit points."""
    party = Party(world, "ars")
    sheet = party.game.thief()
    sheet.data["items"] = [ars_class("Fighter", 5), ars_weapon("Long Sword", "1d8", "1d12", "slashing")]
    party.brute = party.add_actor("Brute", sheet, party.bram)
    party.fighter = party.add_token(party.brute, True, at=(4, 5))
    world.update(party.guard_actor, {party.game.hp_path: 7})
    settings = bridge_settings(bridge)
    return party.open(client_settings=settings).join(["second_player"], client_settings=settings)


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(with_a_fighter, kept_bridge, settings=GM_ROLLS)


def click_mug(party, tab, attacker, victim, weapon, rolls):
    party.world.script_rolls(party.world.gm, *rolls)
    tab.bring_to_front()
    tab.select(attacker)
    tab.target(victim)
    tab.tool("mugging-mug").click()
    tab.page.get_by_label("Weapon").select_option(label=weapon)
    party.click(tab.windows.get_by_role("button", name="Mug", exact=True))
    party.gm.bring_to_front()


def test_a_thief_saps_and_a_fighter_pommels_twice_with_one_choice_and_no_visit_to_the_settings(party):
    gm, prompt, (first, second, _) = party.gm, gm_prompt(party.gm), party.guards
    menu, banner = prompt.get_by_label("Rule set"), card(party.player).locator(".mugging-banner > *")

    click_mug(party, party.second_player, party.fighter, second, "Long Sword", (19, 5, 99))
    expect(condition(gm, "not_thief")).to_have_attribute("data-state", "broken")
    expect(prompt.locator(".mugging-offers button")).to_have_text(["Combat & Tactics"])
    # Approve moves up into the place of the offer, and ignores the second half of a double click.
    prompt.get_by_role("button", name="Combat & Tactics").hover()
    gm.stop_timers()
    gm.page.mouse.down()
    gm.page.mouse.up()
    expect(prompt).to_contain_text("If you approve, it is remembered for Brute.")
    expect(prompt.get_by_role("button", name="Approve")).to_have_attribute("data-mugging-paused", "")
    gm.restart_timers()
    approve(gm)
    expect(banner).to_have_text(["Still standing", "Combat & Tactics"])
    assert party.state(second) == (6,)

    click_mug(party, party.player, party.thief, first, "Sap", (19, 1, 7))
    expect(menu.locator(":checked")).to_have_text("Kerry's rules (default)")
    approve(gm)
    expect(banner).to_have_text(["Knocked out", "Kerry's rules"])

    # The 5 temporary points of the first blow and this blow's 6 are more than his 6 hit points: no d100.
    click_mug(party, party.second_player, party.fighter, second, "Long Sword", (19, 5, 12))
    expect(menu.locator(":checked")).to_have_text("Combat & Tactics")
    expect(prompt).to_contain_text("Remembered for Brute.")
    approve(gm)
    expect(banner).to_have_text(["Knocked out", "Combat & Tactics"])
    party.world.settle()
    assert [roll.formula for roll in party.world.log.rolls[-3:]] == ["1d20", "1d8", "3d10"]
    assert (party.state(first), party.state(second)) == ((5, "unconscious"), (5, "unconscious"))
    assert gm.eval("game.settings.get('mugging', 'ruleset')") == "kerry"


def test_the_guide_the_roster_and_the_editor_follow_who_uses_which_rule_set(party):
    gm, world = party.gm, party.world
    own = {"id": "own-1", "text": rule(SAVE, name="<b>Ours</b>"), "name": "<b>Ours</b>"}
    # The guide that 0.2.0 stored is made again.
    world.set_setting("mugging.guide", {"version": 1, "text": own["text"], "guide": {"steps": ["Outdated"]}})
    party.keep_rules(own)
    by_actor = {party.brute.id: "own-1", party.guard_actor.id: "noah"}
    world.set_setting("mugging.attackerRules", {"version": 1, "byActor": by_actor})

    # A player's own rule set comes first, and an NPC's is not given away.
    party.click(party.second_player.tool("mugging-guide"))
    guide = party.second_player.page.locator("#mugging-guide")
    expect(guide.locator("h3")).to_have_text(["How to mug someone", "<b>Ours</b>", "Kerry's rules"])
    expect(guide).to_contain_text("Used by Brute.")
    expect(guide).to_contain_text("knocked out for 2d4 rounds")
    guide.get_by_label("Read another rule set").select_option(label="Noah's rules")
    expect(guide.locator("h3").last).to_have_text("Noah's rules")
    expect(guide.locator(".mugging-guide-steps")).to_have_count(3)
    expect(guide).not_to_contain_text("Guard")

    party.click(gm.tool("mugging-roster"))
    roster, in_use = (
        gm.page.locator("#mugging-roster-window"),
        ["Kerry's rules", "Noah's rules", "<b>Ours</b>"],
    )
    titles = roster.locator("th[scope=colgroup]")
    assert {row["thief"] for row in shown(roster, 3)} == {"Shadow", "Rogue", "Brute"}
    expect(titles).to_have_text(in_use)
    roster.get_by_label("Show every rule set").check()
    expect(titles).to_have_text([*in_use, "Thief's Handbook", "Combat & Tactics"])
    roster.get_by_label("Show every rule set").uncheck()

    gm.open_settings().get_by_role("button", name="Your own rules").dispatch_event("click")
    editor = Editor(gm.page)
    row = editor.root.locator('[data-rule="own-1"]')
    expect(row).to_contain_text("Used by Brute")
    editor.press("Delete", row)
    expect(row).to_contain_text("Brute will go back to the default rule set.")
    editor.press("Delete", row)
    expect(titles).to_have_text(in_use[:2])
    expect(roster.get_by_label("Brute", exact=True)).not_to_be_checked()
    expect(guide.locator("h3")).to_have_text(["How to mug someone", "Kerry's rules", "Noah's rules"])
