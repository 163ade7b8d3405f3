"""What is not simply a number on the sheet: hit points held elsewhere, and facts that the token gives."""

import pytest
from playwright.sync_api import expect

from tests.support.actors import UNKNOWN
from tests.support.alley import GM_ROLLS, MISS, fact
from tests.support.harness import both_profiles, item, rolled
from tests.support.party import Gathering

TEMP = "system.hp.tempHp"


@both_profiles
def test_temporary_hit_points_come_off_the_effect_that_gives_them_and_go_back_on_undo(gather):
    party = gather(system="hyp3e")
    is_v13 = party.world.profile.generation == 13
    guard = party.game.guard(20)
    guard = party.add_token(party.add_actor("Blessed", guard._replace(derived=guard.derived | {TEMP: 5})))
    changes = {"changes": [{"key": TEMP, "value": "5", **({"mode": 2} if is_v13 else {"type": "add"})}]}
    aid = party.world.add(
        "ActiveEffect", {"name": "Aid", **(changes if is_v13 else {"system": changes})}, guard
    )
    party.world.settle()

    def points():
        effect = party.world.source(aid)
        [change] = (effect if is_v13 else effect["system"])["changes"]
        return party.hp(guard), party.world.value(guard, TEMP), change["value"]

    party.mug((19, 1, 1), guard)
    assert points() == (20, 0, str(5 - party.ledger[0]["outcome"]["damage"]))
    party.undo()
    assert points() == (20, 0, "5")


@pytest.mark.parametrize("first_write", ["miss", "mark", "correction"])
@pytest.mark.parametrize("system", ["basicfantasyrpg", "swords-wizardry"])
def test_hit_points_that_were_only_rolled_are_stored_with_our_first_write(gather, system, first_write):
    party = gather(system=system)
    paths = party.game.hp_path, party.game.hp_path.replace(".value", ".max")
    actor = party.add_actor("Rolled", party.game.guard(0))
    party.world.update(actor, rolled(dict.fromkeys(paths, 6)))
    guard = party.add_token(actor)
    party.world.settle()
    if first_write == "miss":
        party.mug(MISS, guard)
    elif first_write == "mark":
        party.gm.press("mark", "unaware", guard)
    else:
        party.prompt((), guard)
        party.gm.press("edit", {"name": "fact:victim.helmet", "typed": True})
    assert [party.world.value(guard, path) for path in paths] == [6, 6]
    assert [party.world.value(actor, path) for path in paths] == [0, 0]


def test_in_any_other_system_a_token_with_no_bar_has_the_systems_hit_points_and_a_weapon_any_case(
    world, kept_bridge
):
    party = Gathering(kept_bridge, system=UNKNOWN)(world(system=UNKNOWN))
    actor = party.world.add_actor("Bandit", system={"hp.value": 4, "hp.max": 4})
    bandit = party.world.add_token(actor, at=(2, 3), bar1={"attribute": None})
    party.world.add("Item", item("Shillelagh", "Weapon"), party.thief)
    party.world.settle()
    party.player.target(bandit)
    party.player.open_hud(party.thief).get_by_role("button", name="Mug").click()
    dialog = party.player.page.locator(".mugging-choose")
    dialog.get_by_label("Weapon").select_option(label="Shillelagh")
    dialog.get_by_role("button", name="Mug").click()
    expect(fact(party.gm, "victim.hp").get_by_role("textbox")).to_have_value("4")


def test_a_wide_token_suggests_a_large_victim(kept_world, kept_bridge):
    system = "swords-wizardry"
    party = kept_world(Gathering(kept_bridge, system=system), system=system, settings=GM_ROLLS)
    gribble = party.add_token(party.add_actor("Gribble", party.game.guard(9)), width=2, height=2)
    party.world.settle()
    party.prompt((), gribble)
    expect(fact(party.gm, "victim.size").get_by_role("combobox")).to_have_value("L")
