"""Every window and card under Foundry's redraws, keys and buttons, and in v14's detached windows."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.alley import GM_ROLLS, MISS, bridge_settings, card, fact, gm_prompt, roll_window
from tests.support.party import ROUND, Gathering, Party, button, panel, sleeper_rows, veto
from tests.support.robbing import Marks, finds, row

CLIPPED = """(buttons) => buttons.filter((button) => {
    const range = document.createRange();
    range.selectNodeContents(button);
    const [text, box] = [range, button].map((each) => each.getBoundingClientRect());
    const frame = button.closest(".application, .chat-message").getBoundingClientRect();
    const spills = Math.max(box.top - text.top, text.bottom - box.bottom, box.left - text.left,
        text.right - box.right, box.right - frame.right);
    return button.checkVisibility() && button.textContent.trim() && spills > 1;
}).map((button) => button.textContent)"""

HOLD_THE_CORE = """() => {
    const [{ send }, held] = [WebSocket.prototype, []];
    WebSocket.prototype.send = function (text) {
        if (JSON.parse(text).op) held.push(() => this.send(text));
        else send.call(this, text);
    };
    globalThis.releaseTheCore = () => {
        WebSocket.prototype.send = send;
        for (const sendNow of held) sendNow();
    };
}"""


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge), settings=GM_ROLLS)


def type_into(field, text):
    field.page.bring_to_front()
    field.select_text()
    field.page.keyboard.type(text)


def test_coins_can_be_counted_out_in_the_prompt_and_in_the_thiefs_window(party):
    marks = Marks(party)
    marks.knock_out()
    window, before = marks.search(), marks.wealth(party.thief)
    for shown, count in ((gm_prompt(party.gm), "5"), (window, "3")):
        field = row(shown, "Gold pieces").get_by_role("spinbutton")
        type_into(field, count)
        field.press("Enter")
        party.world.settle()
        expect(field).to_be_focused()
        if shown is not window:
            marks.approve()
    expect(row(window, "Gold pieces")).to_contain_text("of 5")
    marks.take(window, "ticked")
    assert marks.wealth(party.thief) - before == {"gp": 3}


def test_a_count_that_is_not_taken_as_typed_gives_way_to_the_one_that_stands(party):
    marks = Marks(party)
    marks.knock_out()
    window, before = marks.search(), marks.wealth(party.thief)
    for shown in (gm_prompt(party.gm), window):
        field = row(shown, "Gold pieces").get_by_role("spinbutton")
        for typed, stands in [("13", "12"), ("99", "12"), ("", "12"), ("5", "5"), ("5.5", "5")]:
            field.fill(typed)
            field.press("Enter")
            party.world.settle()
            expect(field).to_have_value(stands)
        if shown is not window:
            row(shown, "Gold pieces").get_by_role("spinbutton").fill("12")
            marks.approve()
    marks.take(window, "ticked")
    assert marks.wealth(party.thief) - before == {"gp": 5}


def test_a_fact_that_is_cleared_shows_the_sheets_value_again(party):
    party.prompt(())
    field = fact(party.gm, "victim.hp").locator("input")
    field.fill("")
    field.press("Enter")
    expect(field).to_have_value(str(party.hp(party.guard)))


def test_an_edit_that_is_refused_leaves_the_list_of_sleepers_as_it_was(party):
    party.mug()
    rounds, held = (sleeper_rows(party.gm).get_by_role(role) for role in ("spinbutton", "checkbox"))
    rounds.fill("-1")
    rounds.press("Enter")
    expect(rounds).to_have_value("7")
    lift = veto(party.gm, "preUpdateActiveEffect")
    party.click(held)
    lift()
    expect(held).not_to_be_checked()


def assert_stays_ticked_while_the_core_is_slow(party, box):
    party.gm.eval(HOLD_THE_CORE)
    box.click()
    party.world.settle(engines=False)
    was_ticked = box.is_checked()
    party.gm.eval("releaseTheCore()")
    party.world.settle()
    assert (was_ticked, box.is_checked()) == (True, True)


def test_a_fact_and_a_waiver_stay_ticked_while_the_core_is_slow(party):
    party.prompt(())
    for holder in (fact(party.gm, "victim.aware"), gm_prompt(party.gm).locator('[data-condition="aware"]')):
        assert_stays_ticked_while_the_core_is_slow(party, holder.get_by_role("checkbox"))


def test_never_found_stays_ticked_while_the_core_is_slow(party):
    marks = Marks(party)
    marks.knock_out()
    marks.search()
    box = row(gm_prompt(party.gm), "Dagger").get_by_label("Never found")
    assert_stays_ticked_while_the_core_is_slow(party, box)


def test_the_list_of_sleepers_follows_the_clock_while_one_of_its_fields_has_the_focus(party):
    party.mug()
    rounds = sleeper_rows(party.gm).get_by_role("spinbutton")
    rounds.focus()
    party.advance(2 * ROUND)
    expect(rounds).to_have_value("5")
    expect(rounds).to_be_focused()


def test_typing_replaces_the_count_that_was_tabbed_to_although_the_window_redrew(party):
    window = Marks(party).open_up()
    gold, silver = (row(window, name).get_by_role("spinbutton") for name in ("Gold pieces", "Silver pieces"))
    type_into(gold, "3")
    for _ in range(2):
        party.player.page.keyboard.press("Tab")
    expect(silver).to_be_focused()
    party.world.update(party.thief, {"name": "Shade"})
    party.world.update(party.world.actor_of(party.thief), {"name": "Shade"})
    expect(window).to_contain_text("Shade")
    party.player.page.keyboard.type("2")
    expect(gold).to_have_value("3")
    expect(silver).to_have_value("2")


def test_a_redraw_leaves_the_caret_where_it_was_in_half_typed_text(party):
    party.prompt(())
    field = fact(party.gm, "victim.hp").locator("input")
    type_into(field, "15")
    field.press("ArrowLeft")
    party.world.update(party.guard, {"x": 900})
    party.set_hp(party.guard, 19)
    expect(gm_prompt(party.gm)).to_contain_text("30 ft away")
    party.world.settle()
    party.gm.page.keyboard.type("0")
    expect(field).to_have_value("105")


def test_no_two_keys_make_the_same_id(gather):
    script = """async (keys) => {
        const {elementId} = await standin.load("shared/views/ids.mjs");
        return keys.map((parts) => elementId(...parts));
    }"""
    alike = ["a.b", "a:b", "a-b", "a_b", "a b", "ab", "a_2e_b", "aäb", "a🗡b", "a🗝b", "1", ""]
    keys = [*([key] for key in alike), ["a", "b"], ["a", "", "b"], ["a-", "b"], ["a", "-b"]]
    ids = gather().player.eval(script, keys)
    assert len(set(ids)) == len(keys)
    assert [each for each in ids if not re.fullmatch(r"[A-Za-z][\w-]*", each, re.ASCII)] == []


def test_a_card_is_worked_by_keyboard_without_moving_a_token_or_pausing_the_game(party):
    party.mug(MISS)
    gm, place = party.gm, party.world.source(party.guard)["y"]
    gm.select(party.guard)
    keys, alarm = gm.page.keyboard, card(gm).get_by_role("button", name="Raise the alarm")
    card(gm).locator("summary").focus()
    for key in ("Space", "ArrowDown", "Tab", "ArrowDown", "Tab"):
        keys.press(key)
    expect(card(gm).locator(".mugging-transcript")).to_be_visible()
    expect(alarm).to_be_focused()
    keys.press("Space")
    party.world.wait_for(lambda: gm.notifications)
    expect(alarm).to_be_focused()
    party.world.settle()
    assert (gm.eval("game.paused"), party.world.source(party.guard)["y"]) == (False, place)


def test_the_arrows_scroll_the_guide_and_leave_the_players_token_where_it_is(party):
    player, place = party.player, party.world.source(party.thief)["y"]
    player.select(party.thief)
    party.click(player.tool("mugging-guide"))
    guide = player.page.locator("#mugging-guide article")
    expect(guide.locator(".mugging-guide-steps")).to_be_visible()
    guide.evaluate("(article) => { article.style.maxHeight = '10rem'; }")
    guide.press("ArrowDown")
    party.world.wait_for(lambda: guide.evaluate("(article) => article.scrollTop"))
    party.world.settle()
    assert party.world.source(party.thief)["y"] == place


def test_a_detached_chat_log_points_at_tokens_and_hides_search_when_the_victim_wakes(party):
    party.mug()
    chat = party.gm.detach("chat")
    search = chat.get_by_role("button", name="Search")
    expect(search).to_be_visible()
    chat.locator(".mugging-card figure").last.hover()
    expect(party.gm.token(party.guard)).to_have_class(re.compile("hovered"))
    party.advance(7 * ROUND)
    expect(search).to_be_hidden()
    chat.close()


def test_a_detached_prompt_points_at_tokens_and_approves_by_its_key(party):
    party.prompt(MISS)
    page = party.gm.detach("mugging-prompt")
    page.locator("figure").last.hover()
    expect(party.gm.token(party.guard)).to_have_class(re.compile("hovered"))
    page.locator("[data-action=approve]").press("a")
    party.world.wait_for(lambda: party.endings == ["miss"])
    page.close()


def test_detached_settings_follow_a_change_of_rule_set(party):
    party.gm.open_settings().get_by_role("button", name="Your own rules").click()
    handbook = party.gm.page.locator("li[data-rule=thiefs_handbook]")
    expect(handbook).to_be_visible()
    page = party.gm.detach("settings-config")
    party.click(handbook.get_by_role("button", name="Use"))
    expect(page.locator('[name="mugging.ruleset"]')).to_have_value("thiefs_handbook")
    page.close()


def test_every_buttons_text_fits_inside_it_in_german(world, kept_bridge):
    party = Party(world(settings=GM_ROLLS | {"mugging.welcomed": False}), "ars")
    marks = Marks(party)
    captain = party.add_token(
        party.guard_actor, name="Hauptmann der Nachtwache am Alten Hafen, " * 3, at=(2, 4)
    )
    party.open(client_settings=bridge_settings(kept_bridge) | {"core.language": "de"})
    gm, player = party.gm, party.player

    def look(tab, shown):
        expect(shown).to_be_visible()
        party.world.settle()
        assert tab.page.locator(".mugging button").evaluate_all(CLIPPED) == []

    party.click(gm.page.locator(".mugging-welcome footer button").first)
    look(gm, gm.page.locator(".mugging-check textarea"))
    gm.page.keyboard.press("Escape")
    party.mug()
    party.mug(MISS, party.guards[1])
    look(gm, gm.tool("mugging-clear"))
    look(gm, panel(gm))
    gm.page.keyboard.press("Escape")
    party.prompt((), captain)
    player.select(party.thief)
    party.click(player.page.locator('[data-mugging="search"]').first)
    look(gm, gm_prompt(gm).locator("nav"))
    party.click(gm_prompt(gm).locator("nav button").last)
    look(gm, gm_prompt(gm).locator(".mugging-finds"))
    marks.approve()
    look(player, finds(player))
    player.page.keyboard.press("Escape")
    party.world.set_setting("mugging.playersRoll", True)
    party.click(button(gm, "approve"))
    look(player, roll_window(player))
    party.click(player.tool("mugging-mug"))
    look(player, player.page.locator(".mugging-choose"))
    gm.page.keyboard.press("Escape")
    party.click(gm.tool("mugging-roster"))
    party.click(gm.page.locator("#mugging-roster-window tbody button").first)
    look(gm, gm.page.locator(".mugging-roster-pair header"))
    gm.page.keyboard.press("Escape")
    party.click(gm.open_settings().locator('[data-key="mugging.ruleEditor"]'))
    look(gm, gm.page.locator(".mugging-editor-list"))
    party.click(gm.page.locator("[data-command=copy]").first)
    look(gm, gm.page.locator(".mugging-editor-preview"))
    for menu in ("waivers", "bridge"):
        gm.page.keyboard.press("Escape")
        party.click(gm.open_settings().locator(f'[data-key="mugging.{menu}"]'))
        look(gm, gm.page.locator(".mugging-settings"))
