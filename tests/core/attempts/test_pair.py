"""Two sheets make the same attempt in the roster as in the prompt."""

from itertools import product

import pytest

from mugging.actors import exports
from mugging.rulesets import RULESETS
from mugging.scenario.fields import MAX_HP
from mugging.systems import adapter
from tests.support.actors import CLUB, UNKNOWN, UNKNOWN_FACTS, WORLDS
from tests.support.encounters import Ambush, change, put
from tests.support.more_actors import needs_more_actors, real_actor
from tests.support.rule_files import SAVE, rule
from tests.support.samples import SAMPLED_SYSTEMS, needs_samples, town_of
from tests.support.scenarios import call

NO_ATTACK = {"id": "no attack", "text": rule(SAVE)}


def agreed_cells(world, thief, victim, weapon, zero_hp=None):
    """The roster's cells for two sheets, by rule set. Each is checked against the prompt."""
    pair = {"thieves": [{"sheet": thief, "weapon": weapon}], "victims": [victim]}
    roster = call(op="roster_of_sheets", **world, **pair, others=[NO_ATTACK], options={"zero_hp": zero_hp})
    [cells] = roster["victims"][0]["prospects"]
    for ruleset, cell in zip([*RULESETS, NO_ATTACK], cells.values(), strict=True):
        prompt = call(
            op="read", **world, attacker=thief, victim=victim, weapon=weapon, ruleset=ruleset, zero_hp=zero_hp
        )
        odds = prompt["odds"] or {"chances": None, "blocked_by": []}
        chances = odds["chances"] and (odds["chances"]["knocked_out"], prompt["lethal"])
        assert (cell["knocked_out"], cell["death"]) == (chances or (None, None)), ruleset
        assert (cell["barred_by"], bool(cell["missing"])) == (odds["blocked_by"], bool(prompt["missing"]))
    return cells


def cells_of(ambush, zero_hp=None):
    world = {"system": ambush.world.system, "settings": ambush.settings}
    return agreed_cells(world, ambush.sheet(ambush.thief), ambush.sheet(ambush.guard), CLUB, zero_hp)


def remember_facts(ambush, facts):
    for key, value in facts.items():
        section, name = key.split(".")
        owner = {"attacker": ambush.thief, "weapon": ambush.club, "victim": ambush.guard}[section]
        owner.setdefault("remembered", {})[name] = value


SITUATIONS = {
    "plain": lambda ambush: None,
    "hit dice": lambda ambush: setattr(ambush, "hp", 0),
    "a weak victim": lambda ambush: setattr(ambush, "hp", 1),
    "a victim below 0": lambda ambush: setattr(ambush, "hp", -2),
    "unreadable hit points": lambda ambush: setattr(ambush, "hp", "?"),
    "a thief at 0": lambda ambush: put(ambush.thief, ambush.world.hp_path, 0),
    "a thief far below 0": lambda ambush: put(ambush.thief, ambush.world.hp_path, -10),
    "a tied thief": lambda ambush: ambush.thief.update(tied_up=True),
    "a tied victim": lambda ambush: ambush.guard.update(tied_up=True),
    "a victim who is out": lambda ambush: ambush.guard.update(statuses=["unconscious"]),
    "a giant": lambda ambush: remember_facts(ambush, {"victim.size": "H"}),
    "corrections": lambda ambush: remember_facts(
        ambush, {"attacker.thac0": 11, "weapon.magic": 2, "victim.helmet": True, "victim.level": 9}
    ),
    "a character": Ambush.mug_the_thief,
    "a blank victim": lambda ambush: ambush.guard.update(system={}),
    "a blank thief": lambda ambush: ambush.thief.update(system={}),
}


@pytest.mark.parametrize("situation", SITUATIONS)
@pytest.mark.parametrize("system", WORLDS)
@pytest.mark.many_inputs
def test_the_roster_of_constructed_actors_is_the_prompts_odds(system, situation):
    ambush = Ambush(system, 0 if situation == "hit dice" else 12)
    if system == UNKNOWN:
        remember_facts(ambush, UNKNOWN_FACTS)
    SITUATIONS[situation](ambush)
    cells_of(ambush)
    cells_of(ambush, "con_check")


def test_a_thief_at_0_hit_points_is_barred_only_where_the_rules_would_not_keep_them_standing():
    ambush = Ambush("adnd2e")
    put(ambush.thief, ambush.world.hp_path, 0)

    def barred_under(zero_hp):
        return {id for id, cell in cells_of(ambush, zero_hp).items() if "thief_down" in cell["barred_by"]}

    assert barred_under(None) == {*RULESETS, NO_ATTACK["id"]} - {"noah"}
    assert barred_under("con_check") == set()


@pytest.mark.parametrize("remembered", [{}, {"thac0": 11}])
def test_they_agree_with_an_attack_matrix_and_temporary_hit_points(remembered):
    ambush = Ambush("ars")
    ambush.settings["systemVariant"] = "0"
    ambush.thief["remembered"] = remembered
    change(ambush.guard, {"attributes.hp.temp.hp.value": 9, "armorClass.rear": -3, "armorClass.armor": -3})
    assert all(cell["knocked_out"] for cell in cells_of(ambush).values())


def test_hit_points_past_the_limit_are_asked_for():
    ambush = Ambush("adnd2e", MAX_HP)
    change(ambush.guard, {"attributes.hp.temp": 1})
    assert cells_of(ambush)["kerry"]["missing"] == ambush.read()["missing"] == ["victim.hp"]


def agreed_for_exports(system, thieves, victims):
    """The cells of every pair, with each thief's fittest weapon."""
    game, world = adapter(system)({}), {"system": system}

    def sheets(actors):
        return [exports.sheet(actor, game).model_dump() for actor in actors]

    for thief, victim in product(sheets(thieves), sheets(victims)):
        weapon = call(op="guesses", **world, sheet=thief, role="attacker")["weapon"]
        yield from agreed_cells(world, thief, victim, weapon).values()


@needs_samples
@pytest.mark.parametrize("system", SAMPLED_SYSTEMS)
@pytest.mark.many_inputs
def test_the_roster_of_compendium_actors_is_the_prompts_odds(system):
    thieves, monsters = town_of(system)
    cells = list(agreed_for_exports(system, thieves[:1], [*thieves, *monsters]))
    assert sum(cell["knocked_out"] is not None for cell in cells) > len(cells) / 2


@needs_more_actors
def test_the_roster_of_a_real_character_is_the_prompts_odds():
    thief = real_actor("ars-2025-thief")
    cells = agreed_for_exports("ars", [thief], [thief, WORLDS["ars"].guard(0).data])
    assert all(cell["knocked_out"] for cell in cells)
