"""Who may search, what the GM decides, and what the players are shown."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import card, gm_prompt
from tests.support.goods import ALIAS, COINS, POUCH, TRUE_NAME
from tests.support.party import ROUND, button
from tests.support.robbing import finds, names_in, row, undo_robbery

EVERYTHING = ["Gold pieces", "Silver pieces", "Dagger", "Arrows", "Backpack", "Rope", "Pouch", "Ring", ALIAS]


def give_purse(party, text):
    field = gm_prompt(party.gm).get_by_label("Purse")
    field.fill(text)
    field.press("Tab")
    party.world.settle()


@pytest.mark.main_flow
def test_a_thief_searches_from_the_card_and_sees_nothing_until_the_gm_approves(marks):
    party = marks.party
    party.mug(victim=marks.merchant)
    party.click(card(party.player).get_by_role("button", name="Search"))
    assert names_in(gm_prompt(party.gm)) == [*EVERYTHING[:-1], f"{ALIAS} (really {TRUE_NAME})"]
    assert "Arrows" not in party.player.page.content()
    marks.approve()
    window = finds(party.player)
    assert names_in(window) == EVERYTHING

    row(window, "Arrows").get_by_role("spinbutton").fill("5")
    marks.take(window, "ticked", "Silver pieces", "Pouch")
    assert party.announcements == ["Shadow robs Merchant of 30 sp, Arrows ×5, Pouch, and Ring."]
    assert (marks.wealth(marks.merchant)["Arrows"], marks.packing(party.thief)) == (15, {"Ring": "Pouch"})
    assert TRUE_NAME not in party.player.page.content()


def test_the_cards_button_goes_when_the_victim_wakes_unless_they_are_tied_up(marks):
    party = marks.party
    party.mug(victim=marks.other_merchant)
    party.mug(victim=marks.merchant)
    party.click(card(party.gm).get_by_role("button", name="Tie up"))
    party.advance(7 * ROUND)
    buttons = party.player.page.locator('.mugging-card [data-mugging="search"]')
    expect(buttons.first).to_be_hidden()
    party.click(buttons.last)
    marks.approve()
    assert names_in(finds(party.player)) == EVERYTHING


def test_what_the_gm_strikes_off_cannot_be_seen_or_taken_until_they_change_their_mind(marks):
    party = marks.party
    marks.knock_out()
    window = marks.search()
    for name in ("Pouch", "Gold pieces"):
        row(gm_prompt(party.gm), name).get_by_role("checkbox").first.uncheck()
    marks.approve()
    assert names_in(window) == ["Silver pieces", "Dagger", "Arrows", "Backpack", "Rope", ALIAS]
    marks.take(window, "everything")
    assert marks.wealth(marks.merchant) == {"gp": 12, "Pouch": 1, "Ring": 1, "Claw": 1, "Sleep": 1}

    marks.take(marks.search(tab=party.gm), "review")
    row(gm_prompt(party.gm), "Gold pieces").get_by_role("checkbox").first.check()
    marks.approve()
    assert names_in(marks.search()) == ["Gold pieces"]


def test_a_gms_reload_keeps_what_they_have_struck_off_whatever_their_other_tab_saves(marks):
    party, prompt = marks.party, gm_prompt(marks.party.gm)
    twin = marks.world.open(marks.world.gm)
    marks.knock_out()
    window = marks.search()
    party.gm.page.bring_to_front()
    row(prompt, "Pouch").get_by_role("checkbox").first.uncheck()
    row(prompt, "Silver").get_by_role("spinbutton").fill("3")
    party.gm.page.keyboard.press("Tab")
    marks.world.settle()
    twin.page.bring_to_front()
    gm_prompt(twin).locator("[name=audience]").select_option("participants")
    marks.world.settle()
    twin.close()
    party.gm.reload()
    marks.approve()
    assert names_in(window) == [name for name in EVERYTHING if name not in ("Pouch", "Ring")]
    marks.take(window, "coins")
    assert party.announcements == ["Shadow robs Merchant of 12 gp and 3 sp."]


def test_a_gm_who_thinks_better_of_changing_what_is_found_denies_nothing(marks):
    party = marks.party
    window = marks.open_up()
    marks.take(marks.search(tab=party.gm), "review")
    row(gm_prompt(party.gm), "Gold pieces").get_by_role("checkbox").first.uncheck()
    party.click(button(party.gm, "deny"))
    marks.take(window, "coins")
    assert party.announcements == ["Shadow robs Merchant of 12 gp and 30 sp."]


@pytest.mark.parametrize("how", ["coins", "everything", "ticked", "macro"])
def test_a_thief_who_gets_less_than_the_window_showed_is_told_however_she_asked(marks, how):
    party = marks.party.join(["second_player"])
    window = marks.open_up()
    party.gm.hold()
    marks.ask("coins", tab=party.second_player, thief=party.rogue)
    if how == "macro":
        marks.ask("everything")
    else:
        marks.take(window, how, "Gold pieces", "Dagger")
    party.gm.release()
    marks.world.settle()
    expect(party.player.chat.last).to_contain_text("Some of what was asked for was already gone.")


def test_never_found_holds_for_all_of_an_actors_tokens(marks):
    party = marks.party
    marks.knock_out()
    marks.search()
    party.click(row(gm_prompt(party.gm), "Dagger").get_by_label("Never found"))
    party.click(button(party.gm, "deny"))
    assert party.announcements == ["Shadow tries to rob Merchant. Denied."]
    assert names_in(marks.open_up(marks.other_merchant)) == [name for name in EVERYTHING if name != "Dagger"]


def test_the_gm_can_let_fewer_be_found_and_a_second_look_keeps_that_and_the_audience(marks):
    party, prompt = marks.party.join(["second_player"]), gm_prompt(marks.party.gm)
    marks.knock_out()
    window = marks.search()
    row(prompt, "Silver").get_by_role("spinbutton").fill("3")
    prompt.locator("[name=audience]").select_option("gm")
    marks.approve()
    marks.take(marks.search(tab=party.gm), "review")
    marks.approve()
    marks.take(window, "coins")
    assert party.announcements == ["Shadow robs Merchant of 12 gp and 3 sp."]
    assert party.second_player.chat.count() == 0


def test_what_may_be_part_of_a_monster_is_found_only_if_the_gm_ticks_it(marks):
    marks.world.add_many(
        "Item", [{"name": name, "type": "weapon"} for name in ("Attack", "Excalibur")], marks.merchant
    )
    marks.knock_out()
    window = marks.search()
    row(gm_prompt(marks.party.gm), "Excalibur (perhaps part of its body)").get_by_role(
        "checkbox"
    ).first.check()
    marks.approve()
    assert names_in(window) == [*EVERYTHING, "Excalibur"]


def test_an_npc_who_is_selected_searches_from_the_card_and_leaves_the_partys_approval_alone(marks):
    party = marks.party
    party.mug(victim=marks.merchant)
    window = marks.search()
    row(gm_prompt(party.gm), "Arrows").get_by_role("checkbox").first.uncheck()
    marks.approve()
    party.gm.select(party.guard)
    party.click(card(party.gm).get_by_role("button", name="Search"))
    expect(finds(party.gm)).to_be_visible()
    assert not gm_prompt(party.gm).is_visible()
    marks.take(finds(party.gm), "coins")
    assert marks.wealth(party.guard)["gp"] == 12
    assert names_in(window) == [name for name in EVERYTHING[2:] if name != "Arrows"]


def test_an_open_list_drops_what_the_gm_then_hides_and_a_copy_of_the_victim_is_not_approved(marks):
    party, world = marks.party, marks.world
    window = marks.open_up()
    world.update(
        marks.merchant_actor.child("Item", POUCH), {"flags.mugging.neverFound": {"version": 1, "value": True}}
    )
    world.settle()
    assert names_in(window) == [name for name in EVERYTHING if name not in ("Pouch", "Ring")]
    copy = world.copy_token(marks.merchant, world.scene)
    world.settle()
    marks.ask("coins", copy)
    assert (len(party.requests), party.announcements) == (1, [])


def test_the_rest_of_the_party_needs_no_approval_and_sees_things_go(marks):
    party = marks.party.join(["second_player"])
    alices = marks.open_up()
    brams = marks.search(tab=party.second_player, thief=party.rogue)
    marks.take(alices, "coins")
    assert names_in(brams) == EVERYTHING[2:]
    marks.take(brams, "ticked", "Dagger")
    assert (marks.wealth(party.thief)["gp"], marks.wealth(party.rogue)["Dagger"]) == (12, 1)
    assert not gm_prompt(party.gm).is_visible()


def test_an_approval_ends_when_the_victim_wakes_and_does_not_return_with_the_next_knockout(marks):
    party = marks.party
    window = marks.open_up()
    [effect] = marks.world.effects(marks.merchant)
    marks.world.delete(marks.world.actor_of(marks.merchant).child("ActiveEffect", effect["_id"]))
    expect(window).to_have_count(0)
    marks.knock_out()
    marks.ask("coins")
    assert (len(party.requests), marks.wealth(party.thief)["gp"]) == (1, 0)


def test_a_monsters_purse_is_typed_once_and_rolled_once_for_each_token(marks_in):
    marks = marks_in("basicfantasyrpg")
    party, world = marks.party, marks.world
    world.update(party.guard_actor, {"system.treasureType.value": "R each"})
    for guard in party.guards:
        marks.knock_out(guard)
    window = marks.search(party.guard)
    expect(gm_prompt(party.gm)).to_contain_text("Treasure on the sheet: R each")
    give_purse(party, "a few coppers")
    expect(gm_prompt(party.gm).get_by_role("alert")).to_contain_text("a few coppers")
    expect(gm_prompt(party.gm).locator("#mugging-purse")).to_have_css("outline-style", "solid")
    expect(gm_prompt(party.gm).get_by_role("alert")).to_have_css("border-left-width", "3px")
    expect(button(party.gm, "approve")).to_have_attribute("aria-disabled", "true")
    give_purse(party, "3d6 sp")
    world.script_rolls(world.gm, 11, 4)
    marks.approve()
    marks.take(window, "ticked", "Silver pieces")
    assert marks.wealth(party.thief)["sp"] == 11
    marks.ask("coins", party.guard)
    marks.ask("coins", party.guards[1])
    marks.approve()
    assert [(roll.formula, roll.total) for roll in world.log.rolls] == [("3d6", 11), ("3d6", 4)]
    assert [marks.wealth(each)["sp"] for each in (party.thief, *party.guards)] == [15, 0, 0, 0]


def test_a_player_whose_character_is_robbed_is_told_on_waking_and_not_before(marks):
    party, bram = marks.party.join(["second_player"]), marks.party.second_player
    cutpurse = party.add_token(party.add_actor("Cutpurse", party.game.thief()), at=(1, 3))
    marks.world.settle()
    party.mug(victim=marks.noble, tab=party.gm, thief=cutpurse)
    marks.ask("coins", marks.noble, tab=party.gm, thief=cutpurse)
    assert marks.wealth(cutpurse).items() >= COINS.items()
    assert not any("12 gp" in tab.page.locator(".chat-log").text_content() for tab in (bram, party.player))
    marks.ask("everything", marks.noble)
    assert len(party.requests) == 1

    party.advance(7 * ROUND)
    expect(bram.chat.filter(has_text="Noble has been robbed. Gone: 12 gp and 30 sp.")).to_have_count(1)
    assert "12 gp" not in party.player.page.locator(".chat-log").text_content()
    party.click(undo_robbery(party.gm))
    expect(bram.chat.last).to_contain_text("The robbery of Noble is undone by the GM.")


def test_a_macro_that_robs_opens_no_window(marks):
    marks.knock_out()
    marks.ask("coins")
    marks.approve()
    assert (marks.wealth(marks.party.thief)["gp"], marks.party.player.windows.count()) == (12, 0)


def test_names_stay_text_in_the_list_and_in_the_chat(marks):
    party, name = marks.party, '<b class="bold">Ring</b> & {thief}'
    marks.world.add("Item", {"name": name, "type": "item", "img": '"><b class="bold">'}, marks.merchant)
    marks.world.expect_problem("Failed to load resource", required=False)
    marks.take(marks.open_up(), "ticked", name)
    expect(party.player.chat.last).to_contain_text(f"Shadow robs Merchant of {name}.")
    assert [tab.page.locator(".bold").count() for tab in (party.gm, party.player)] == [0, 0]
