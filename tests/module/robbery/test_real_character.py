"""A real ARS character is mugged and robbed through the windows, by a second copy of himself.

He is a gnome thief and illusionist of level 9, with 48 hit points. He carries 62 gp in a sack. His other
coins, and the hippogriff that bears most of them, are marked Not Carried.
"""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.alley import approve, bridge_settings, card, gm_prompt, roll_button
from tests.support.goods import METALS, wealth
from tests.support.harness import V13
from tests.support.more_actors import needs_more_actors, real_actor
from tests.support.party import Party, sleeper_rows, told
from tests.support.robbing import finds, names_in, row, undo_robbery
from tests.support.standin.schema import OWNER

# His effects are stored as Foundry did that before v14.
pytestmark = [needs_more_actors, pytest.mark.main_flow, pytest.mark.parametrize("profile", [V13], ids=str)]

COINS_ELSEWHERE = {"pp": 294, "ep": 48, "sp": 74, "cp": 14}
NOT_FOUND = {
    *("Hippogriff", "Saddlebags, Small", "Platinum pieces", "Electrum pieces"),  # not carried
    "Rations, trail (per day)",  # used up
    *("Brawl", "Fear", "Dagger +2 (Melee)"),  # not things of their own
    "Ring of Water Walking",  # struck off
}


class Twins(Party):
    """Alice's Snatch, and in the next square Bram's Dupe. Their items have the same ids."""

    def __init__(self, world, bridge):
        super().__init__(world, "ars")
        world.set_setting("ars.systemVariant", "0")
        self.snatch, self.dupe = (
            self.add_token(world.add("Actor", self._copy(name, owner)), True, at=(x, 6))
            for name, owner, x in (("Snatch", self.alice, 2), ("Dupe", self.bram, 3))
        )
        self.open(client_settings=bridge_settings(bridge))
        self.second_player = world.open(self.bram)

    @staticmethod
    def _copy(name, owner):
        source = real_actor("ars-2025-thief")
        kept = {key: source[key] for key in ("type", "system", "items", "effects")}
        return kept | {"name": name, "img": f"portraits/{name}.svg", "ownership": {owner.id: OWNER}}

    def wealth(self, token):
        return wealth("ars", self.world.actor(token))

    def coins(self, token):
        return {name: count for name, count in self.wealth(token).items() if name in METALS}

    def gear(self, token):
        """Each item by its id: how many there are, where they are, what is in it, and its effects."""
        return {
            item["_id"]: (
                item["name"],
                item["system"]["quantity"],
                item["system"]["location"]["state"],
                {entry["id"] for entry in item["system"]["itemList"]},
                [effect | {"_stats": None} for effect in item["effects"]],
            )
            for item in self.world.actor(token)["items"]
        }


def knock_out(party):
    town, gm, alice = party.world, party.gm, party.player
    alice.target(party.dupe)
    party.click(alice.open_hud(party.snatch).get_by_role("button", name="Mug", exact=True))
    dialog = alice.page.locator(".mugging-choose")
    dialog.get_by_label("Weapon").select_option(label="Dagger +2 (Melee)")
    party.click(dialog.get_by_role("button", name="Mug"))

    for user, rolls in ((party.alice, (19, 3)), (party.bram, (80, 8)), (town.gm, (7,))):
        town.script_rolls(user, *rolls)
    approve(gm)
    for tab in (alice, party.second_player):
        party.click(roll_button(tab))
    expect(card(gm)).to_contain_text("THAC0 17 against AC 10")  # His load makes him 1 worse.
    expect(card(gm)).to_contain_text("3 on 1d4 + 2 for Strength and magic = 5")


def test_a_real_character_is_knocked_out_and_robbed_and_undo_gives_all_back(world, kept_bridge):
    party = Twins(world(settings={"mugging.ruleset": "noah"}), kept_bridge)
    gm, alice, bram = party.gm, party.player, party.second_player
    twins = party.snatch, party.dupe
    wealth_of_each, gear_of_each = party.wealth(party.dupe), party.gear(party.dupe)
    assert party.coins(party.dupe) == COINS_ELSEWHERE | {"gp": 62}

    knock_out(party)
    assert (party.hp(party.snatch), party.hp(party.dupe)) == (48, 43)
    assert "unconscious" in party.world.statuses(party.dupe)

    party.click(card(alice).get_by_role("button", name="Search"))
    row(gm_prompt(gm), "Ring of Water Walking").get_by_role("checkbox").first.uncheck()
    approve(gm)
    window = finds(alice)
    found = set(names_in(window))
    assert (len(found), found & NOT_FOUND) == (29, set())
    for stack, count, single in (
        ("Gold pieces", "50", "Spell Book"),
        ("Gem 500gp", "2", "Leather Armour +1"),
    ):
        row(window, stack).get_by_role("spinbutton").fill(count)
        party.click(row(window, single).get_by_role("checkbox"))
    party.click(window.get_by_role("button", name="Take what is ticked"))
    loot = party.wealth(party.snatch) - wealth_of_each
    assert loot == wealth_of_each - party.wealth(party.dupe)
    spells = loot - Counter({"gp": 50, "Gem 500gp": 2, "Spell Book": 1, "Leather Armour +1": 1})
    assert (loot["gp"], loot["Gem 500gp"], spells.total(), spells["Colour Spray"]) == (50, 2, 13, 1)

    party.click(card(alice).get_by_role("button", name="Search"))
    party.click(window.get_by_role("button", name="Take everything"))
    assert [party.coins(each) for each in twins] == [COINS_ELSEWHERE | {"gp": 124}, COINS_ELSEWHERE]
    assert party.wealth(party.snatch) + party.wealth(party.dupe) == wealth_of_each + wealth_of_each
    left = party.wealth(party.dupe).keys()
    assert left & found <= {"Sack, Large", "Dagger, Longtooth", "Bow, Short +1"}  # Each has a namesake.
    assert left >= {"Hippogriff", "Brawl", "Ring of Water Walking", "Thief"}
    stolen = [each for key, each in party.gear(party.snatch).items() if key not in gear_of_each]
    assert {state for _, _, state, *_ in stolen} == {"carried"}

    party.click(sleeper_rows(gm).get_by_role("button", name="Wake"))
    expect(bram.chat.filter(has_text="Dupe has been robbed")).to_contain_text(
        ["Gone: 50 gp", "Backpack, Small; Waterskin (3 pint);"]
    )
    for _ in range(2):
        party.click(undo_robbery(gm).last)
    assert [party.gear(each) for each in twins] == [gear_of_each, gear_of_each]
    assert [party.hp(each) for each in twins] == [48, 43]
    expect(bram.chat.last).to_contain_text("The robbery of Dupe is undone by the GM.")
    party.undo()
    assert (party.hp(party.dupe), told(gm), party.unfinished) == (48, [], [])
