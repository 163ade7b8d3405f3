"""How the GM approves muggings: in the prompt, by keyboard, or by letting routine ones through."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.alley import (
    GM_ROLLS,
    KNOCKOUT,
    MISS,
    STANDING,
    Alley,
    approve,
    bridge_settings,
    card,
    condition,
    correct,
    fact,
    gm_prompt,
    roll_window,
)
from tests.support.harness import both_profiles
from tests.support.party import Gathering, told
from tests.support.paths import DOCS
from tests.support.robbing import Marks

MANUAL = DOCS / "macros.md"


def set_up(world, bridge):
    alley = Alley(world)
    alley.guards += [alley.add_token(alley.guard_actor, at=(3 + n, 5)) for n in range(3)]
    alley.accomplice = alley.add_token(
        alley.add_actor("Wren", alley.game.thief(), alley.bram), True, at=(4, 3)
    )
    return alley.open(client_settings=bridge_settings(bridge))


@pytest.fixture
def alley(kept_world, kept_bridge):
    return kept_world(set_up, kept_bridge, settings=GM_ROLLS)


def mark(alley, state, *tokens):
    alley.gm.select(*tokens)
    alley.gm.tool(f"mugging-{state}").click()
    alley.world.settle()


def ask_for_all(alley, guards):
    bram = alley.world.open(alley.bram)
    for number, guard in enumerate(guards):
        alley.ask(guard, **({"tab": bram, "thief": alley.accomplice} if number % 2 else {}))
    alley.world.settle()


def out(alley):
    return ["unconscious" in alley.world.statuses(guard) for guard in alley.guards]


def test_once_the_first_guards_facts_are_set_each_further_guard_costs_one_click(alley):
    ask_for_all(alley, alley.guards)
    assert (alley.gm.windows.count(), gm_prompt(alley.gm).locator("nav button").count()) == (1, 6)
    alley.world.script_rolls(alley.world.gm, *KNOCKOUT * 6)
    gm_prompt(alley.gm).get_by_role("button", name="Remember the guesses").click()
    expect(fact(alley.gm, "victim.helmet")).to_have_attribute("data-source", "remembered")

    for done in range(1, 7):
        approve(alley.gm)
        alley.world.settle()
        assert out(alley) == [True] * done + [False] * (6 - done)
    expect(gm_prompt(alley.gm)).to_have_count(0)


def test_the_gm_works_through_the_requests_by_keyboard(alley):
    ask_for_all(alley, alley.guards[:3])
    alley.world.script_rolls(alley.world.gm, *KNOCKOUT * 2)
    for key in ("Alt+KeyM", "ArrowRight", "d", "ArrowLeft", "a", "Enter"):
        expect(gm_prompt(alley.gm).locator("[data-action=approve][data-mugging-paused]")).to_have_count(0)
        alley.gm.page.keyboard.press(key)
        alley.world.settle()
    assert [each["ending"] for each in alley.cards] == ["denied", "knocked_out", "knocked_out"]
    assert [each["victim"] for each in alley.ledger] == [alley.guards[n].uuid for n in (1, 2, 0)]


def test_tab_and_space_reach_the_prompts_controls(alley):
    mark(alley, "alert", alley.guard)
    alley.ask()
    alley.world.settle()
    alley.gm.page.keyboard.press("Alt+KeyM")
    expect(gm_prompt(alley.gm).get_by_role("button", name="Approve")).to_be_focused()
    for _ in range(15):
        if alley.gm.eval("document.activeElement.name") != "waive:aware":
            alley.gm.page.keyboard.press("Shift+Tab")
    alley.gm.page.keyboard.press("Space")
    expect(condition(alley.gm, "aware")).to_have_attribute("data-state", "waived")


def test_a_request_that_arrives_does_not_take_the_keyboard(alley):
    alley.ask()
    alley.world.settle()
    for key in ("a", "Enter"):
        alley.gm.page.keyboard.press(key)
    alley.world.settle()
    assert (alley.ledger, len(alley.requests)) == ([], 1)


@pytest.mark.parametrize("rolls", [MISS, STANDING])
def test_a_victim_who_stood_up_to_a_mugging_is_alert_until_the_mark_is_taken_off(alley, rolls):
    bram = alley.world.open(alley.bram)
    mark(alley, "unaware", alley.guard)
    alley.mug(rolls)
    alley.ask(tab=bram, thief=alley.accomplice)
    expect(condition(alley.gm, "aware")).to_have_attribute("data-state", "broken")
    mark(alley, "alert", alley.guard)
    expect(condition(alley.gm, "aware")).to_have_attribute("data-state", "met")


def test_the_tracker_only_suggests_combat_and_not_for_a_token_marked_unaware(alley):
    alley.world.add_combat(alley.guards[:2], round=1)
    alley.ask()
    expect(condition(alley.gm, "in_combat")).to_have_attribute("data-state", "broken")
    expect(fact(alley.gm, "victim.in_combat")).to_have_attribute("data-source", "assumed")
    mark(alley, "unaware", alley.guard)
    expect(condition(alley.gm, "in_combat")).to_have_attribute("data-state", "met")


def test_a_routine_mugging_goes_through_with_no_prompt_where_the_gm_allows_it(alley):
    bram = alley.world.open(alley.bram)
    alley.make_routine()
    alley.world.script_rolls(alley.world.gm, *KNOCKOUT)
    alley.ask()
    expect(card(bram)).to_contain_text("Knocked out")
    assert alley.gm.windows.count() == 0


def test_a_routine_mugging_that_waits_for_a_player_opens_no_window_but_the_gm_can_look(alley):
    alley.make_routine()
    alley.world.set_setting("mugging.playersRoll", True)
    alley.world.script_rolls(alley.world.gm, *MISS)
    alley.ask()
    expect(roll_window(alley.player)).to_be_visible()
    alley.world.settle()
    assert alley.gm.windows.count() == 0
    alley.gm.tool("mugging-queue").click()
    expect(gm_prompt(alley.gm)).to_contain_text("Waiting for Alice")
    gm_prompt(alley.gm).get_by_role("button", name="Roll for them").click()
    expect(gm_prompt(alley.gm)).to_have_count(0)


def test_a_guard_whose_mark_was_taken_off_opens_the_prompt_though_routine_muggings_go_through(alley):
    alley.make_routine()
    mark(alley, "unaware", alley.guard)
    alley.ask()
    expect(gm_prompt(alley.gm).locator(".mugging-odds")).to_be_visible()
    assert alley.ledger == []


@pytest.mark.parametrize("doubt", ["setting off", "assumed", "broken"])
def test_any_doubt_about_a_routine_mugging_asks_the_gm(gather, doubt):
    party = gather()
    party.make_routine()
    if doubt == "setting off":
        party.world.set_setting("mugging.autoApprove", False)
    else:
        values = [{"name": "helmet", "value": True}] if doubt == "broken" else []
        party.world.update(party.guard_actor, {"flags.mugging.facts.values": values})
    party.prompt()
    assert (party.gm.view("asked")["times"], party.ledger) == (1, [])


def test_by_default_the_gm_is_always_asked(gather):
    assert gather().gm.eval("game.settings.get('mugging', 'autoApprove')") is False


@both_profiles
def test_a_routine_request_whose_creator_does_not_own_the_thief_is_refused(gather, profile):
    alley = gather("second_player")
    bram = alley.second_player
    alley.make_routine()
    request = {
        "version": 1,
        "thief": alley.thief.uuid,
        "victim": alley.guard.uuid,
        "weapon": "club000000000000",
    }
    author = alley.alice if profile.switches.author_can_be_forged else alley.bram
    data = {"author": author.id, "whisper": [alley.world.gm.id], "flags": {"mugging": {"request": request}}}
    bram.eval("(data) => void ChatMessage.implementation.create(data)", data)
    alley.world.wait_for(lambda: alley.cards)
    assert ([each["ending"] for each in alley.cards], alley.hp(alley.guard)) == (["not_owner"], 20)


def test_the_player_says_why_and_the_gm_sets_an_improvised_weapons_dice(alley):
    bram = alley.world.open(alley.bram)
    alley.player.target(alley.guard)
    alley.player.open_hud(alley.thief).get_by_role("button", name="Mug").click()
    dialog = alley.player.page.locator(".mugging-choose")
    dialog.get_by_label("Weapon").select_option(label="something else")
    dialog.get_by_label("What is it?").fill("a frozen ham")
    dialog.get_by_label("Note for the GM").fill("made Move Silently, standing on a barrel")
    alley.player.page.keyboard.press("Enter")

    expect(gm_prompt(alley.gm).locator("blockquote")).to_contain_text(
        "made Move Silently, standing on a barrel"
    )
    expect(fact(alley.gm, "weapon.damage")).to_have_attribute("data-source", "missing")
    alley.world.script_rolls(alley.world.gm, *KNOCKOUT)
    correct(alley.gm, "weapon.damage", "2-8")
    approve(alley.gm)
    expect(card(bram)).to_contain_text("a frozen ham")
    expect(card(bram)).to_contain_text("6 on 2d4")


def test_a_kidnapping_spares_the_victim_who_stays_out_until_the_gm_wakes_them(alley):
    alley.world.set_setting("mugging.zeroHp", "game_system")
    alley.world.update(alley.world.actor_of(alley.guard), {alley.game.hp_path: 3})
    alley.ask()
    expect(gm_prompt(alley.gm)).to_contain_text(
        "40% chance that this blow kills the victim"
    )  # A hit, then 2 or 3 on the d3.
    gm_prompt(alley.gm).get_by_label("Spare the victim").check()
    expect(gm_prompt(alley.gm).locator(".mugging-odds")).to_contain_text("60% Knocked out")
    alley.world.script_rolls(alley.world.gm, 19, 3, 7)
    approve(alley.gm)
    card(alley.gm).get_by_role("button", name="Who is out").click()
    panel = alley.gm.page.locator("#mugging-sleepers")
    panel.get_by_label("Until I wake them").check()
    alley.world.settle()
    alley.world.advance_time(86_400)
    alley.world.settle()
    assert (alley.hp(alley.guard), out(alley)[0]) == (1, True)
    panel.get_by_role("button", name="Wake", exact=True).click()
    alley.world.wait_for(lambda: not out(alley)[0])

    alley.ask()
    expect(gm_prompt(alley.gm).get_by_label("Spare the victim")).not_to_be_checked()


def test_a_gm_who_lets_anyone_sap_needs_no_waiver_each_time(alley):
    bram = alley.world.open(alley.bram)
    fighter = alley.add_token(alley.add_actor("Brute", alley.game.guard(20), alley.bram), True, at=(2, 4))
    alley.world.settle()
    alley.ask(tab=bram, thief=fighter, weapon=None, improvised="club")
    expect(condition(alley.gm, "not_thief")).to_have_attribute("data-state", "broken")
    alley.world.set_setting("mugging.waive-not_thief", True)
    expect(condition(alley.gm, "not_thief")).to_have_attribute("data-state", "waived")
    alley.world.script_rolls(alley.world.gm, *MISS)
    approve(alley.gm)
    expect(card(alley.gm)).to_contain_text("Waived: the attacker is not a thief.")


def test_the_manuals_macro_protects_the_king_and_his_crown_and_tells_of_stolen_gold(world, kept_bridge):
    party = Gathering(kept_bridge)(world(settings=GM_ROLLS))
    marks, king = Marks(party), party.guard
    party.world.update(king, {"name": "The King"})
    party.world.add("Item", {"name": "Crown", "type": "item"}, marks.merchant)
    macro = re.search(r"```js\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    party.gm.eval(f"() => {{ {macro} }}")

    party.mug(victim=king)
    expect(card(party.player)).to_contain_text("Called off")
    assert party.state(king) == (20,)

    marks.knock_out()
    marks.ask("everything")
    marks.approve()
    marks.ask("coins")
    assert (marks.wealth(marks.merchant)["Crown"], told(party.gm)) == (
        1,
        ["The guild wants its tenth of 12 gp."],
    )


def test_hooks_hear_of_each_blow_and_of_each_waking_by_time_or_undo(gather):
    party = gather()
    party.gm.eval("""() => {
        globalThis.heard = [];
        for (const hook of ["resolved", "woke"])
            Hooks.on(`mugging.${hook}`, (e) => heard.push([hook, e.victim.id, e.outcome.result]));
    }""")
    party.mug()
    party.world.advance_time(7 * 60)
    party.world.wait_for(lambda: len(party.gm.eval("heard")) == 2)
    party.mug(victim=party.guards[2])
    party.undo()
    party.world.wait_for(lambda: len(party.gm.eval("heard")) == 4)
    guards = party.guard, party.guards[2]
    assert party.gm.eval("heard") == [
        [hook, each.id, "knocked_out"] for each in guards for hook in ("resolved", "woke")
    ]
