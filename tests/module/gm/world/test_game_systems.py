"""A whole mugging on each game system, and the GM's corrections to what is read."""

import pytest
from playwright.sync_api import expect

from tests.support.actors import CLUB, UNKNOWN, UNKNOWN_FACTS, WORLDS
from tests.support.alley import GM_ROLLS, Alley, approve, bridge_settings, card, correct, fact, gm_prompt
from tests.support.harness import both_profiles, item


@pytest.mark.parametrize("system", WORLDS)
def test_a_guard_is_knocked_out_woken_and_restored_and_another_is_killed(world, kept_bridge, system):
    alley = Alley(world(system=system, settings=GM_ROLLS), system, hp=12)
    alley.open(client_settings=bridge_settings(kept_bridge))
    town, gm = alley.world, alley.gm
    town.script_rolls(town.gm, 20, 1, 4, 7)
    alley.ask()
    for key, value in UNKNOWN_FACTS.items() if system == UNKNOWN else ():
        expect(fact(gm, key)).to_have_attribute("data-source", "missing")
        correct(gm, key, value)
        expect(fact(gm, key)).to_have_attribute("data-source", "remembered")
    approve(gm)
    expect(card(alley.player).locator(".mugging-verdict")).to_have_text("Knocked out")
    town.settle()
    assert 0 < alley.hp(alley.guard) == 12 - alley.ledger[0]["outcome"]["damage"] < 12
    assert "unconscious" in town.statuses(alley.guard)

    town.advance_time(7 * gm.eval("game.settings.get('mugging', 'roundSeconds')"))
    town.wait_for(lambda: "unconscious" not in town.statuses(alley.guard))
    town.settle()
    card(gm).get_by_role("button", name="Undo").click()
    town.settle()
    assert (alley.hp(alley.guard), town.effects(alley.guard)) == (12, [])

    town.set_setting("mugging.zeroHp", "dead")
    town.update(town.actor_of(alley.guards[1]), {alley.game.hp_path: 1})
    alley.mug((20, 3), alley.guards[1])
    assert "dead" in town.statuses(alley.guards[1])
    assert alley.hp(alley.guards[1]) <= 0


def set_up(world, bridge):
    return Alley(world, "ose").open(client_settings=bridge_settings(bridge))


@pytest.fixture
def alley(kept_world, kept_bridge):
    return kept_world(set_up, kept_bridge, system="ose", settings=GM_ROLLS)


def remembered(source):
    return {
        each["name"]: each["value"]
        for each in source["flags"].get("mugging", {}).get("facts", {}).get("values", [])
    }


def next_request(alley, victim):
    gm_prompt(alley.gm).get_by_role("button", name="Deny").click()
    expect(gm_prompt(alley.gm)).to_have_count(0)
    alley.ask(victim)
    expect(gm_prompt(alley.gm).locator(".mugging-odds")).to_be_visible()


def test_one_correction_serves_every_guard_shows_the_sheets_value_and_can_be_cleared(alley):
    alley.ask()
    size = fact(alley.gm, "victim.size")
    expect(size).to_have_attribute("data-source", "assumed")
    size.get_by_role("combobox").select_option(label="Large")
    expect(size).to_have_attribute("data-source", "remembered")

    next_request(alley, alley.guards[1])
    expect(size.get_by_role("combobox")).to_have_value("L")
    expect(size).to_contain_text("Without your correction: Medium")
    size.get_by_role("button", name="Take back this correction").click()
    expect(size).to_have_attribute("data-source", "assumed")
    assert remembered(alley.world.actor(alley.guard_actor)) == {}


def test_a_correction_can_apply_to_one_token_only(alley):
    alley.ask()
    helmet = gm_prompt(alley.gm).locator('[data-condition="helmet"]')
    gm_prompt(alley.gm).get_by_label("Apply my next corrections to this token only").check()
    fact(alley.gm, "victim.helmet").get_by_role("checkbox").check()
    expect(helmet).to_have_attribute("data-state", "broken")
    next_request(alley, alley.guards[1])
    expect(helmet).to_have_attribute("data-state", "met")
    next_request(alley, alley.guard)
    expect(helmet).to_have_attribute("data-state", "broken")


@pytest.mark.main_flow
def test_an_accepted_guess_does_not_let_a_helmeted_token_through_unasked(alley):
    alley.world.set_setting("mugging.autoApprove", True)
    alley.mark("unaware", *alley.guards)
    alley.world.add("Item", item("Great Helm", "item"), alley.guards[1])
    alley.ask()
    gm_prompt(alley.gm).get_by_role("button", name="Remember the guesses").click()
    next_request(alley, alley.guards[1])
    expect(gm_prompt(alley.gm).locator('[data-condition="helmet"]')).to_have_attribute("data-state", "broken")
    gm_prompt(alley.gm).get_by_role("button", name="Remember the guesses").click()
    alley.world.settle()

    alley.world.script_rolls(alley.world.gm, 1)
    alley.world.update(alley.guards[2], {"x": 200})  # Beside the thief.
    alley.world.settle()
    alley.ask(alley.guards[2])
    expect(card(alley.gm).locator(".mugging-verdict")).to_have_text("Miss")


@pytest.mark.parametrize(("keep", "next_time"), [(False, "14"), (True, "12")], ids=["this once", "kept"])
def test_a_number_from_the_sheet_is_changed_for_one_mugging_unless_the_gm_keeps_it(alley, keep, next_time):
    alley.world.set_setting("mugging.ruleset", "noah")
    alley.ask()
    gm_prompt(alley.gm).get_by_label("Show all").check()
    save = fact(alley.gm, "victim.save_paralysis")
    correct(alley.gm, "victim.save_paralysis", 12)
    expect(save).to_have_attribute("data-source", "given")
    if keep:
        save.get_by_role("button", name="Keep for next time").click()
    next_request(alley, alley.guards[1])
    expect(save.get_by_role("textbox")).to_have_value(next_time)


def test_a_monsters_armour_class_is_split_by_one_answer(alley):
    alley.world.set_setting("mugging.ruleset", "noah")
    alley.ask()
    odds = gm_prompt(alley.gm).locator(".mugging-odds")
    expect(odds).to_contain_text("25% Miss")  # THAC0 17 with +2 against a bare head of AC 9.
    fact(alley.gm, "victim.armor_worn").get_by_role("checkbox").uncheck()
    expect(odds).to_contain_text("45% Miss")  # Hide of AC 5, once the shield is taken off.
    next_request(alley, alley.guards[1])
    expect(odds).to_contain_text("45% Miss")
    expect(gm_prompt(alley.gm)).to_contain_text("has no hit points below 0")


def test_that_a_weapon_is_a_sap_is_remembered_on_the_item(alley):
    alley.ask()
    gm_prompt(alley.gm).get_by_label("Show all").check()
    fact(alley.gm, "weapon.kind").get_by_role("combobox").select_option(label="Sap")
    fact(alley.gm, "weapon.kind").get_by_role("button", name="Keep for next time").click()
    expect(fact(alley.gm, "weapon.kind")).to_have_attribute("data-source", "remembered")
    assert remembered(alley.world.source(alley.world.actor_of(alley.thief).child("Item", CLUB))) == {
        "kind": "sap"
    }
    alley.world.script_rolls(alley.world.gm, 19, 4, 7)
    approve(alley.gm)
    expect(card(alley.gm)).to_contain_text("8 on 1d4+4")


def test_empty_hit_points_block_approval_until_given_and_are_never_remembered(alley):
    alley.world.update(alley.guard_actor, {"system.hp": {"value": 0, "max": 0, "hd": "varies"}})
    alley.world.update(
        alley.guard_actor, {"flags.mugging.facts": {"version": 1, "values": [{"name": "level", "value": 1}]}}
    )
    alley.ask()
    expect(fact(alley.gm, "victim.hp")).to_have_attribute("data-source", "missing")
    expect(gm_prompt(alley.gm).get_by_role("button", name="Approve")).to_be_disabled()
    alley.world.script_rolls(alley.world.gm, 19, 1, 4, 7)
    correct(alley.gm, "victim.hp", 9)
    approve(alley.gm)
    expect(card(alley.gm)).to_contain_text("Knocked out")
    assert (alley.hp(alley.guard), alley.world.value(alley.guard, "system.hp.max")) == (6, 9)
    alley.ask(alley.guards[1])
    expect(fact(alley.gm, "victim.hp")).to_have_attribute("data-source", "missing")


def test_a_bad_correction_is_explained_beside_its_field_and_is_not_stored(alley):
    alley.ask()
    gm_prompt(alley.gm).get_by_label("Show all").check()
    correct(alley.gm, "attacker.thief_level", "fifth")
    level = fact(alley.gm, "attacker.thief_level")
    expect(level.get_by_role("alert")).to_contain_text("'fifth' is not a whole number")
    expect(level.get_by_role("textbox")).to_have_value("fifth")
    expect(gm_prompt(alley.gm).get_by_role("button", name="Approve")).to_be_disabled()
    assert remembered(alley.world.actor(alley.thief)) == {}

    correct(alley.gm, "attacker.thief_level", " 9 ")
    expect(fact(alley.gm, "attacker.backstab_multiplier").get_by_role("textbox")).to_have_value("4")
    level.get_by_role("button", name="Keep for next time").click()
    expect(level).to_have_attribute("data-source", "remembered")
    assert remembered(alley.world.actor(alley.thief)) == {"thief_level": 9}


@both_profiles
def test_ars_works_with_every_derived_value_absent_and_counts_a_saves_bonus(world, kept_bridge):
    alley = Alley(world(settings=GM_ROLLS | {"mugging.ruleset": "noah"}))
    thief = alley.add_token(
        alley.add_actor("Plain", alley.game.thief()._replace(derived={}), alley.alice), True
    )
    guard = alley.add_token(alley.add_actor("Bare", alley.game.guard(20)._replace(derived={})))
    changes = {"changes": [{"key": "system.mods.saves.all", "mode": 2, "value": "2"}]}
    in_this_version = changes if alley.world.profile.generation == 13 else {"system": changes}
    alley.world.add("ActiveEffect", {"name": "Blessed", **in_this_version}, guard)
    alley.open(client_settings=bridge_settings(kept_bridge)).mug((19, 2, 97, 11, 7), guard, thief=thief)
    expect(card(alley.gm)).to_contain_text("70% − 3 damage × 10% = 40%")
    expect(card(alley.gm)).to_contain_text("Save vs paralysis needs 12. Rolled 11, failed.")
