"""The GM prepares an evening, and meets a monster whose hit points are still dice."""

import re

import pytest
from playwright.sync_api import expect

from mugging.messages import word
from tests.support.actors import SAP, item
from tests.support.alley import GM_ROLLS, KNOCKOUT, approve, correct, fact, gm_prompt
from tests.support.harness import both_profiles
from tests.support.party import Gathering, button, panel, told, veto
from tests.support.rosters import shown
from tests.support.rule_files import OWN


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(
        Gathering(kept_bridge, system="ose"), system="ose", settings=GM_ROLLS, dice_so_nice=True
    )


def roster(party):
    party.world.settle()
    party.gm.tool("mugging-roster").click()
    return party.gm.page.locator("#mugging-roster-window")


def victims(window, pairs):
    return [row["victim"] for row in shown(window, pairs) if row["thief"] == "Shadow"]


def add_monster(party, name, hp=0, **fields):
    monster = party.add_actor(name, party.game.guard(hp))
    party.world.update(monster, fields)
    return monster


def test_it_lists_a_scene_a_folder_or_the_selected_tokens_and_follows_the_world(party):
    world = party.world
    town = world.add("Folder", {"name": "Town"})
    docks = world.add("Folder", {"name": "Docks", "folder": town.id})
    add_monster(party, "Mayor", folder=town.id)
    add_monster(party, "Sailor", folder=docks.id)
    window = roster(party)
    assert (victims(window, 2), party.player.tool("mugging-roster").count()) == (["Guard ×3"], 0)
    party.set_hp(party.guard, 3)
    assert victims(window, 4) == ["Guard", "Guard ×2"]

    window.get_by_label("Victims").select_option(label="Town / Docks")
    assert victims(window, 2) == ["Sailor"]
    window.get_by_label("Victims").select_option(label="Town")
    assert victims(window, 4) == ["Mayor", "Sailor"]
    party.gm.select(party.guard)
    window.get_by_label("Victims").select_option(label="The selected tokens")
    assert victims(window, 2) == ["Guard"]


def test_a_guard_with_temporary_damage_has_better_odds_until_it_has_healed_enough(party):
    def knockouts():
        return [row["cells"] for row in shown(window, 4) if row["thief"] == "Shadow"]

    party.world.set_setting("mugging.ruleset", "combat_and_tactics")
    party.prompt(())
    gm_prompt(party.gm).get_by_label("Show all").check()
    correct(party.gm, "victim.temporary_damage", 30)
    party.click(button(party.gm, "deny"))
    window = roster(party)
    hurt, unhurt = knockouts()
    assert hurt != unhurt
    party.advance(29 * 10)  # seconds, in OSE
    party.world.wait_for(lambda: knockouts() == [unhurt, unhurt])

    # Combat rounds heal it too, even if they do not move the clock.
    combat = party.world.add_combat([party.thief], round=1)
    points = panel(party.gm).get_by_label("Points")
    points.fill("30")
    points.press("Tab")
    party.world.wait_for(lambda: knockouts() == [hurt, unhurt])
    party.world.update(combat, {"round": 30})
    party.world.wait_for(lambda: knockouts() == [unhurt, unhurt])


def test_it_sorts_and_says_why_a_pair_is_barred_under_the_gms_own_rules_too(party):
    party.keep_rules({"id": "own-1", "text": OWN["heavy-hand"], "name": "Heavy hand"})
    for name, hp in (("<b>Champion</b>", 40), ("Skeleton", 0)):
        party.add_token(add_monster(party, name, hp))
    window = roster(party)
    assert victims(window, 6) == ["Guard ×3", "<b>Champion</b>", "Skeleton"]
    window.get_by_label("Show every rule set").check()
    expect(window.locator("thead")).to_contain_text("Heavy hand")
    expect(window.locator("tbody tr").last).to_contain_text(
        "A blow to the head cannot knock this victim out."
    )
    for _ in range(2):
        window.get_by_role("button", name="Victim", exact=True).click()
    assert victims(window, 6) == ["Skeleton", "Guard ×3", "<b>Champion</b>"]
    window.get_by_role("searchbox").fill("skel")
    assert victims(window, 6) == ["Skeleton"]


def test_the_gm_picks_the_thieves_and_their_weapons(party):
    fighter = party.game.thief()
    fighter.data["system"]["details"]["class"] = "Fighter"
    party.add_actor("Brute", fighter, party.bram)
    cutpurse = party.add_token(party.add_actor("Cutpurse", party.game.thief()))
    window = roster(party)
    with_sap = shown(window, 4)
    expect(window.get_by_label("Brute", exact=True)).not_to_be_checked()
    expect(window.get_by_label("The weapon of Shadow")).to_have_value(SAP)
    party.gm.select(cutpurse)
    window.get_by_role("button", name="Add the selected tokens as thieves").click()
    assert [row["thief"] for row in shown(window, 3)] == ["Shadow", "Rogue", "Cutpurse"]
    window.get_by_label("The weapon of Shadow").select_option(label="Club")
    expect(window.locator("tbody tr").last).to_contain_text("Shadow")
    assert shown(window, 3)[-1] not in with_sap


def test_a_guess_that_is_settled_changes_the_rows_and_a_bad_answer_is_refused(party):
    window = roster(party)
    assert "Helmet" in shown(window, 2)[0]["guesses"]
    window.get_by_role("button", name="Guard ×3").first.click()
    window.get_by_label("Constitution").fill("hale")
    window.get_by_label("Constitution").press("Tab")
    expect(window.get_by_role("alert")).to_contain_text("hale")
    window.get_by_label("Helmet").check()
    expect(window.locator("tbody tr").first).to_contain_text("The victim wears a helmet.")
    assert "Helmet" not in shown(window, 2)[0]["guesses"]
    assert [each["name"] for each in party.world.value(party.guard_actor, "flags.mugging.facts.values")] == [
        "helmet"
    ]


def test_every_answer_for_a_row_reaches_all_of_its_tokens_and_no_others(party):
    party.set_hp(party.guard, 3)
    window = roster(party)
    window.get_by_role("button", name="Guard ×2").first.click()
    window.get_by_label("Answer for this row only").check()
    window.get_by_label("Helmet").check()
    expect(window.locator("tbody tr").filter(has_text="wears a helmet")).to_contain_text(["Guard ×2"] * 2)
    answered = [
        "facts" in party.world.source(each)["flags"].get("mugging", {})
        for each in (party.guard_actor, *party.guards)
    ]
    assert answered == [False, False, True, True]

    def helmets():
        party.world.settle()
        stored = (
            party.world.source(each)["flags"]["mugging"]["facts"]["values"] for each in party.guards[1:]
        )
        return [[each["value"] for each in answers] for answers in stored]

    window.get_by_label("Answer for this row only").uncheck()
    window.get_by_label("Helmet").uncheck()
    expect(window.locator("tbody tr").filter(has_text="wears a helmet")).to_have_count(0)
    assert (helmets(), sorted(victims(window, 4))) == ([[False], [False]], ["Guard", "Guard ×2"])
    window.locator('[data-id="victim.helmet"] [data-action="clear"]').click()
    expect(window.locator("tbody .mugging-guesses").filter(has_text="Helmet")).to_have_count(4)
    assert helmets() == [[], []]


def test_no_row_shows_through_the_heading(party):
    for hp in range(1, 20):
        party.add_token(add_monster(party, "Orc", hp))
    window = roster(party)
    shown(window, 40)
    rows, heading = window.locator(".mugging-roster-rows"), window.locator("thead")
    pictures = set()
    for top in (31, 47, 200):
        rows.evaluate("(rows, top) => { rows.scrollTop = top; }", top)
        pictures.add(party.gm.page.screenshot(clip=heading.bounding_box()))
    assert (rows.evaluate("(rows) => rows.scrollTop"), len(pictures)) == (200, 1)


def test_once_every_guess_is_remembered_a_routine_mugging_needs_no_prompt(party):
    party.world.set_setting("mugging.autoApprove", True)
    party.mark("unaware", party.guard)
    window = roster(party)
    shown(window, 2)
    window.get_by_role("button", name="Remember every guess").click()
    party.gm.page.get_by_role("button", name="Yes").click()
    expect(window.locator("tbody .mugging-guesses")).to_have_text(["", ""])
    party.world.script_rolls(party.world.gm, 19, 4, 7)
    party.ask(weapon=SAP)
    party.world.wait_for(lambda: party.cards)
    assert (party.endings, told(party.gm)) == (["knocked_out"], ["The guesses are remembered."])


def test_remembering_every_guess_leaves_none_though_one_answer_casts_doubt_on_another_token(party):
    party.world.update(party.guards[2], {"delta.name": "Skeleton"})
    window = roster(party)
    shown(window, 4)
    window.get_by_role("button", name="Remember every guess").click()
    party.gm.page.get_by_role("button", name="Yes").click()
    expect(window.locator("tbody .mugging-guesses")).to_have_text([""] * 4)
    expect(window.locator("tbody tr").filter(has_text="cannot knock")).to_have_count(2)

    party.world.update(party.guards[2], {"width": 4})
    window.get_by_label("Show every rule set").check()
    expect(window.locator("tbody .mugging-guesses").filter(has_text="Size")).to_have_count(2)
    window.get_by_role("button", name="Remember every guess").click()
    party.gm.page.get_by_role("button", name="Yes").click()
    passing = "Check at each mugging: " + word("field.victim.head_reachable")
    expect(window.locator("tbody .mugging-guesses")).to_have_text(["", "", passing, passing])


@both_profiles
def test_guesses_that_could_not_be_stored_are_not_said_to_be_remembered(party):
    window = roster(party)
    shown(window, 2)
    lift = veto(party.gm, "preUpdateActor")
    window.get_by_role("button", name="Remember every guess").click()
    party.gm.page.get_by_role("button", name="Yes").click()
    party.world.wait_for(lambda: told(party.gm))
    party.world.settle()
    lift()
    [complaint] = told(party.gm)
    assert re.search("stopped a change|was prevented", complaint)


def test_a_sheet_that_cannot_be_read_is_named_and_the_rest_go_on(party):
    hoarder = add_monster(party, "Hoarder")
    party.world.add_many("Item", [item(f"Axe {n}", "weapon") | {"_id": None} for n in range(251)], hoarder)
    party.add_token(hoarder)
    window = roster(party)
    assert victims(window, 4) == ["Guard ×3", "Hoarder"]
    expect(window.locator("tbody tr").last).to_contain_text("250")


COUNT_CALLS = """() => {
    globalThis.ops = [];
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        const { op } = JSON.parse(text);
        if (op) ops.push(op);
        if (op === "roster_of_sheets" && ops.filter((each) => each === op).length === 2) globalThis.midway();
        return send.call(this, text);
    };
}"""


def test_a_request_to_mug_is_read_before_the_rest_of_a_long_roster(party):
    folder = party.world.add("Folder", {"name": "City"})
    guard = party.game.guard(0).data
    crowd = [guard | {"name": f"Citizen {n}", "folder": folder.id} for n in range(400)]
    party.world.add_many("Actor", crowd)
    window = roster(party)
    shown(window, 2)
    party.gm.eval(COUNT_CALLS)
    party.gm.eval(
        """async (thief, victim, weapon) => {
            await import("/modules/mugging/scripts/player/mug.mjs"); // A download can outlast the roster.
            globalThis.midway = () => game.modules.get("mugging").api.mug({thief, victim, weapon});
        }""",
        party.thief,
        party.guard,
        SAP,
    )
    window.get_by_label("Victims").select_option(label="City")
    expect(window.get_by_role("status")).to_have_text("Pairs worked out: 800.")
    ops = party.gm.eval("ops")
    assert "roster_of_sheets" in ops[ops.index("read") :]
    expect(gm_prompt(party.gm)).to_contain_text("Knocked out")


def test_the_prompt_shows_the_odds_for_hit_dice_and_the_blow_rolls_them_in_secret(party):
    party.world.set_setting("mugging.showRounds", True)
    monster = party.add_token(add_monster(party, "Orc"))
    party.world.settle()
    party.mug((8, 19, 1, 4, 7), monster)
    assert party.state(monster) == (5, "unconscious")
    assert [die.total for die in party.player.dice_seen] == [19, 1, 4, 7]
    assert "1d8" not in party.player.page.locator(".chat-log").text_content()


def test_the_gm_can_roll_hit_dice_before_approving(party):
    monster = party.add_token(add_monster(party, "Orc"))
    party.world.settle()
    party.prompt((6, *KNOCKOUT[:2], 4, 7), monster)
    hit_points = fact(party.gm, "victim.hp")
    expect(hit_points.locator("input")).to_have_value("1d8")
    hit_points.get_by_role("button", name="Roll them now").dblclick()
    expect(hit_points.locator("input")).to_have_value("6")
    approve(party.gm)
    party.world.settle()
    assert (party.state(monster), party.world.value(monster, "system.hp.max")) == ((3, "unconscious"), 6)
