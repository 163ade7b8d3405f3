"""The roster's operations."""

import pytest

from mugging.protocol.roster import MAX_VICTIMS
from mugging.rulesets import RULESETS
from tests.support.actors import CLUB, SAP, item
from tests.support.encounters import Ambush
from tests.support.rosters import by_icepool, entry
from tests.support.rule_files import OWN
from tests.support.samples import SAMPLED_SYSTEMS, needs_samples, town_of
from tests.support.scenarios import call

THIEF = {"values": {"attacker.thief_level": "5", "weapon.name": "club"}}


def victim(sources=None, **values):
    return {
        "values": {f"victim.{key}": value for key, value in ({"hp": "2d8"} | values).items()},
        "sources": {f"victim.{key}": source for key, source in (sources or {}).items()},
    }


def prospects(target, thief=THIEF, **more):
    [standing] = call(op="roster", thieves=[thief], victims=[target], **more)["victims"]
    return standing["prospects"][0]


def of_sheets(ambush, op="roster_of_sheets", weapon=None, **more):
    thief, guard = ambush.sheet(ambush.thief), ambush.sheet(ambush.guard)
    world = {"system": ambush.world.system, "settings": ambush.settings}
    if op == "guesses":
        return call(
            op=op, **world, sheet=thief if more["role"] == "attacker" else guard, weapon=weapon, **more
        )
    reply = call(op=op, **world, thieves=[{"sheet": thief, "weapon": weapon}], victims=[guard], **more)
    return reply["victims"][0]["prospects"][0]


@needs_samples
@pytest.mark.parametrize("system", SAMPLED_SYSTEMS)
def test_the_roster_of_the_real_actors_agrees_with_icepool(system):
    thieves, monsters = town_of(system)
    thief, compared = entry(thieves[0], "attacker"), 0
    for target in (entry(monster, "victim") for monster in monsters):
        for ruleset, prospect in prospects(target, thief).items():
            if not prospect["missing"]:
                assert (prospect["knocked_out"], prospect["death"]) == by_icepool(thief, target, ruleset)
                compared += 1
    assert compared >= len(monsters) * len(RULESETS) - 2


def test_a_pair_says_why_it_is_barred_unless_the_gm_always_waives_that():
    helmeted = victim(helmet=True)
    barred = {ruleset: each["barred_by"] for ruleset, each in prospects(helmeted).items()}
    assert barred == {
        "kerry": ["helmet"],
        "noah": ["helmet"],
        "thiefs_handbook": [],
        "combat_and_tactics": [],
    }
    assert prospects(helmeted, waive=["helmet"])["kerry"] == prospects(victim())["kerry"]
    down = prospects(victim(hp=0))["kerry"]
    assert (down["barred_by"], down["knocked_out"], down["death"]) == (["already_down"], None, None)


def test_the_gms_own_rules_and_options_count():
    own = {"id": "mine", "text": OWN["heavy-hand"]}
    reply = call(
        op="roster", thieves=[THIEF], victims=[victim(hp=1)], others=[own], options={"zero_hp": "dead"}
    )
    assert list(reply["wording"]) == [*RULESETS, "mine"]
    assert reply["wording"]["mine"]["ruleset.mine"] == "Heavy hand"
    assert reply["victims"][0]["prospects"][0]["kerry"]["death"] == "17/20"


def test_a_rule_set_rests_only_on_the_guesses_that_it_reads():
    found = prospects(victim({"shield": "assumed", "aware": "assumed", "save_paralysis": "missing"}))
    assert [each["guesses"] for each in found.values()] == [[], [], [], ["victim.shield"]]
    assert [(each["missing"], each["knocked_out"] is None) for each in found.values()][:2] == [
        ([], False),
        (["victim.save_paralysis"], True),
    ]


def test_a_value_that_is_half_typed_counts_as_missing_with_all_that_follows_from_it():
    assert prospects(victim(level="x", hp=" "))["noah"]["missing"] == ["victim.hp", "victim.save_paralysis"]
    unarmed = {"values": {"weapon.name": "blun", "weapon.magic": "?"}}
    assert prospects(victim(), unarmed)["kerry"]["missing"][:3] == [
        "weapon.damage",
        "weapon.kind",
        "weapon.magic",
    ]
    twice = victim() | {"values": {"victim.hp": 3, "victim.HP": 4, "victim.Hp": 5}}
    assert call(op="roster", thieves=[], victims=[twice])["error"]["code"] == "repeated_key"


def test_a_head_is_out_of_reach_as_in_the_prompt_unless_the_gm_has_said_otherwise():
    guessed, said = victim({"head_reachable": "assumed"}, size="H"), victim(size="H")
    assert [prospects(each)["noah"]["barred_by"] for each in (guessed, said)] == [
        ["head_access", "size"],
        ["size"],
    ]


def test_a_reply_stops_after_a_little_work_but_always_gives_one_victim():
    def answered(hp, damage):
        thief = {"values": {"weapon.kind": "blunt", "weapon.damage": damage}}
        return len(call(op="roster", thieves=[thief], victims=[victim(hp=hp)] * MAX_VICTIMS)["victims"])

    assert (answered(5, "1d6"), answered("10d20", "10d10")) == (MAX_VICTIMS, 1)


def test_a_thief_holds_the_fittest_weapon_unless_the_gm_picks_another():
    ambush = Ambush("ose")
    ambush.thief["items"].insert(0, item("Shortbow", "weapon", damage="1d6"))
    held = [
        of_sheets(ambush, "guesses", weapon, role="attacker")["weapon"] for weapon in (None, CLUB, "gone")
    ]
    assert held == [SAP, CLUB, SAP]
    ambush.thief["items"] = []
    assert of_sheets(ambush)["kerry"]["missing"] == ["weapon.damage", "weapon.kind"]


def test_accepting_every_guess_leaves_none_in_the_roster_and_makes_the_mugging_routine():
    ambush = Ambush("ose", alertness="unaware")
    for role, owner in (("attacker", ambush.thief), ("victim", ambush.guard)):
        for fact in of_sheets(ambush, "guesses", CLUB, role=role)["facts"]:
            section, name = fact["key"].split(".")
            answer = {"name": name, "value": fact["value"], "evidence": fact["evidence"]}
            (ambush.club if section == "weapon" else owner).setdefault("remembered", []).append(answer)
    assert [each["guesses"] for each in of_sheets(ambush, weapon=CLUB).values()] == [[]] * len(RULESETS)
    assert ambush.read()["routine"]


def test_a_correction_is_checked_before_it_is_stored():
    replies = [
        call(op="check_fact", key=key, typed="large") for key in ("victim.size", "victim.level", "hat")
    ]
    assert [each.get("value") or each["error"]["code"] for each in replies] == [
        "L",
        "not_whole",
        "unknown_key",
    ]
