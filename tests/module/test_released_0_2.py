"""The worlds that release 0.2.0 stored open whole, and play goes on.

`tests/support/released/README.md` says what had happened to each token.
"""

import json
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.alley import approve, card, fact, gm_prompt, roll_button
from tests.support.editor import Editor
from tests.support.goods import ALIAS, PACKED, TRUE_NAME, UNIDENTIFIED, named, packing, wealth
from tests.support.harness import Ref
from tests.support.party import ROUND, panel, sleeper_rows, told
from tests.support.paths import RELEASED
from tests.support.released.stored_world import FRESH_IDS, StoredWorld
from tests.support.robbing import finds, names_in, row

COINS = Counter(gp=12, sp=30)
GEAR = Counter({"Dagger": 1, "Arrows": 20, "Backpack": 1, "Pouch": 1, "Ring": 1, TRUE_NAME: 1})
"""What a merchant of the stored worlds could be robbed of."""
NEVER_FOUND = Counter(Claw=1, Sleep=1, Rope=1)


class SecondRelease(StoredWorld):
    def __init__(self, world, system):
        stored = json.loads((RELEASED / f"0.2.0/world-{system}.json").read_bytes())
        super().__init__(world, stored, system)

    def wealth(self, name):
        return wealth(self.game.system, self.world.actor(self.tokens[name]))

    def press(self, about, label):
        """Click a button of the GM's on the chat message that has all of these words."""
        message = self.gm.chat
        for words in about:
            message = message.filter(has_text=words)
        self.click(message.get_by_role("button", name=label, exact=True))

    def search(self, name):
        """Alice's window of finds."""
        self.player.target(self.tokens[name])
        self.click(self.player.tool("mugging-search"))
        return finds(self.player)

    def take(self, window, action):
        self.click(window.locator(f'[data-action="{action}"]'))

    def approve(self):
        self.gm.page.bring_to_front()
        approve(self.gm)
        self.world.settle()


def set_up(world, bridge, system):
    party = SecondRelease(world, system).start(bridge)
    world.wait_for(
        lambda: not any(page.get("robbery") or page.get("kind") == "robbery" for page in party.unfinished)
    )
    return party


@pytest.fixture
def opened(kept_world, kept_bridge):
    def get(system):
        party = kept_world(set_up, kept_bridge, system, system=system, seed=FRESH_IDS)
        party.player.select(party.thief)
        return party

    return get


@pytest.fixture
def party(opened):
    return opened("ars")


@pytest.mark.main_flow
def test_its_cards_draw_and_its_sleepers_wake_on_time_and_the_robbed_player_is_then_told(party):
    expect(party.gm.page.locator(".mugging-card .mugging-verdict")).to_have_text(
        ["Knocked out for 9 rounds", "Miss", *["Knocked out for 7 rounds"] * 3]
    )
    expect(card(party.gm)).to_contain_text("A 2 against 14: the lights go out.")
    seen_by_alice = party.player.chat.first.text_content()
    assert ("Noble" in seen_by_alice, "Cutpurse" in seen_by_alice) == (True, False)
    assert "petrification" not in seen_by_alice

    party.advance(5 * ROUND - 1)
    assert (party.of("Captive"), party.of("Sleeper")) == (
        (17, "restrain", "unconscious"),
        (17, "unconscious"),
    )
    party.advance(1)
    assert [party.of(name) for name in ("Captive", "Sleeper", "Noble")] == [
        (17, "restrain"),
        (17,),
        (20, "unconscious"),
    ]
    party.advance(2 * ROUND)
    bram = party.world.open(party.users["Bram"])
    expect(bram.chat.filter(has_text="Noble has been robbed. Gone: 12 gp and 30 sp.")).to_have_count(1)
    party.click(gm_prompt(party.gm).get_by_label("Close Window"))
    party.click(sleeper_rows(party.gm).filter(has_text="Captive").get_by_role("button", name="Untie"))
    assert party.of("Captive") == (17,)
    expect(panel(party.gm)).to_contain_text("Nobody is knocked out")


def test_its_unfinished_robbery_is_finished_once_and_can_be_undone(party):
    own = Counter({"Thief": 1, "Club": 1, "Sap": 1, "Leather Armor": 1})
    assert (party.wealth("Fence"), party.wealth("Pedlar")) == (own + COINS + GEAR, NEVER_FOUND)
    party.press(["Fence robs Pedlar"], "Undo the robbery")
    assert (party.wealth("Fence"), party.wealth("Pedlar")) == (own, COINS + GEAR + NEVER_FOUND)
    assert packing("ars", party.world.actor(party.tokens["Pedlar"])) == PACKED
    assert (party.unfinished, told(party.gm)) == ([], [])


def test_its_open_search_keeps_what_the_gm_struck_off_and_serves_the_request_that_waited(party):
    assert "Shadow robs Captive of Arrows ×3." in party.announcements
    window = party.search("Captive")
    assert names_in(window) == ["Gold pieces", "Silver pieces", "Arrows", "Backpack", ALIAS]
    party.take(window, "everything")
    assert party.wealth("Captive") == Counter(sp=20, Pouch=1, Ring=1) + NEVER_FOUND
    assert party.wealth("Shadow") & (COINS + GEAR) == COINS + GEAR - party.wealth("Captive")


def test_its_robberies_blows_and_alarm_can_be_undone(party):
    for robbery in ("Arrows ×3", "5 gp and Dagger", "Cutpurse robs Noble"):
        party.press([robbery], "Undo the robbery")
    assert party.wealth("Captive") == COINS + GEAR + NEVER_FOUND
    assert [party.wealth(name) & COINS for name in ("Noble", "Cutpurse", "Shadow")] == [COINS, {}, {}]
    dagger = named(party.world.actor(party.tokens["Captive"]), "Dagger")
    assert dagger["system"]["location"]["state"] == "equipped"

    guards = [party.tokens[name] for name in ("Watchman", "Sentry", "Dozer")]
    assert list(map(party.mark_of, guards)) == ["alert", "alert", "unaware"]
    for number in (2, 1, 0):
        party.undo(card=number)
    assert (party.of("Noble"), party.of("Captive")) == ((20,), (20,))
    assert list(map(party.mark_of, guards)) == ["unaware"] * 3
    assert told(party.gm) == []


def test_its_waiting_requests_meet_its_own_rule_and_corrections_and_its_draft_waits(party):
    gm, prompt = party.gm, gm_prompt(party.gm)
    party.click(prompt.locator(".mugging-tie").get_by_role("button", name="Approve"))
    assert party.of("Sleeper") == (17, "restrain", "unconscious")

    expect(prompt.locator("blockquote")).to_contain_text("on tiptoe")
    prompt.get_by_label("Show all").check()
    for key in ("weapon.magic", "victim.helmet", "victim.save_paralysis"):
        expect(fact(gm, key)).to_have_attribute("data-source", "remembered")
    party.world.script_rolls(party.world.gm, 19, 5, 12, 19, 4)
    party.approve()
    expect(card(gm)).to_contain_text("19 on the d20 + 3 in modifiers")
    expect(card(gm)).to_contain_text("A 19 against 18: the lights go out.")
    assert party.of("Dozer") == (17, "unconscious")

    expect(row(prompt, "Rope").get_by_label("Never found")).to_be_checked()
    party.approve()
    party.take(party.search("Sleeper"), "coins")
    assert party.announcements[-1] == "Shadow robs Sleeper of 12 gp and 30 sp."

    gm.open_settings()
    party.click(gm.page.get_by_role("button", name="Your own rules"))
    editor = Editor(gm.page)
    expect(editor.row("House rules")).to_contain_text("In use")
    editor.on("Half done", "Continue editing")
    expect(editor.field("Duration")).to_have_value("2d")


def test_its_rolled_purse_is_not_rolled_again_and_the_other_tokens_is_rolled_once(opened):
    party = opened("adnd2e")
    window = party.search("Merchant")
    row(window, "Silver").get_by_role("spinbutton").fill("4")
    row(window, "Gold").get_by_role("checkbox").check()
    party.take(window, "ticked")
    assert (party.wealth("Merchant") & COINS, party.wealth("Shadow") & COINS) == (
        {"sp": 7},
        {"gp": 2, "sp": 4},
    )

    expect(gm_prompt(party.gm).get_by_label("Purse")).to_have_value("3d6 sp, 2 gp")
    party.world.script_rolls(party.world.gm, 5)
    party.approve()
    assert party.wealth("Shadow") & COINS == {"gp": 4, "sp": 9}
    assert [roll.formula for roll in party.world.log.rolls] == ["3d6"]


def test_its_disguised_item_gets_its_name_back_when_it_is_identified(opened):
    party = opened("adnd2e")
    wand = named(party.world.actor(party.thief), UNIDENTIFIED)
    identify = '(item) => item.update({"system.identified": true}).then(({name}) => name)'
    assert party.gm.eval(identify, party.world.actor_of(party.thief).child("Item", wand["_id"])) == TRUE_NAME


def test_its_disguised_item_goes_back_as_it_was(opened):
    party = opened("adnd2e")
    party.press(["Shadow robs Merchant"], "Undo the robbery")
    wand = named(party.world.actor(party.tokens["Merchant"]), TRUE_NAME)
    assert (wand["system"]["identified"], party.wealth("Shadow")[TRUE_NAME]) == (False, 0)


def test_its_blow_that_awaited_a_roll_goes_on_and_each_direction_of_armour_class_still_counts(opened):
    """From behind, each loses the point for his shield."""
    party = opened("homebrew")
    party.world.script_rolls(party.alice, 1, 1, 1)
    party.resume()

    def misses(armor_class):
        party.click(roll_button(party.player))
        expect(card(party.gm)).to_contain_text(f"against AC {armor_class} needs")

    misses(6)
    for name, armor_class in (("Porter", 9), ("Guard", 6)):
        party.mark("unaware", party.tokens[name])
        party.ask(party.tokens[name])
        party.approve()
        misses(armor_class)
    assert party.endings == ["denied", "miss", "miss", "miss"]


def test_its_combat_and_tactics_blow_goes_on_with_its_saved_dice_and_leaves_temporary_damage(opened):
    """The stored blow is given that rule set, and a hit and 5 points of damage that were already rolled."""
    party = opened("homebrew")
    [journal], page = party.world.documents("JournalEntry"), party.world.journal_pages[-1]
    stored = page["flags"]["mugging"]["mugging"]
    assert (stored["version"], stored["status"]) == (4, "striking")
    begun = {
        "basis": json.dumps(json.loads(stored["basis"]) | {"ruleset": "combat_and_tactics"}),
        "rolls": [
            {"name": "attack", "dice": "1d20", "total": 20},
            {"name": "damage", "dice": "1d6", "total": 5},
        ],
    }
    ref = Ref(f"JournalEntry.{journal['_id']}").child("JournalEntryPage", page["_id"])
    party.world.update(ref, {"flags.mugging.mugging": begun})
    before = party.of("Guard")
    party.world.script_rolls(party.alice, 100)
    party.resume()
    party.click(roll_button(party.player))
    expect(card(party.player).locator(".mugging-banner > *")).to_have_text(
        ["Still standing", "Combat & Tactics"]
    )
    assert [roll.formula for roll in party.world.log.rolls] == ["1d100"]
    expect(panel(party.gm).get_by_label("Points")).to_have_value("5")
    party.click(panel(party.gm).get_by_role("button", name="Undo"))
    expect(panel(party.gm).get_by_label("Points")).to_have_count(0)
    assert (party.of("Guard"), told(party.gm)) == (before, [])
