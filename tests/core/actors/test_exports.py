"""The `export` operation, on constructed actors."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mugging import Scenario
from tests.support import actors
from tests.support.actors import KNOWN, UNKNOWN, WORLDS
from tests.support.encounters import Ambush, change, document, put
from tests.support.scenarios import call


def export(data, **more):
    return call(op="export", text=json.dumps(data), **more)


def thief(system):
    return document(WORLDS[system].thief(), live=False)


def corrections(**values):
    facts = {"version": 1, "values": [{"name": name, "value": value} for name, value in values.items()]}
    return {"mugging": {"facts": facts}}


@pytest.mark.parametrize("system", KNOWN)
def test_an_export_gives_the_same_odds_as_the_live_sheets(system):
    attacker, victim = export(thief(system)), export(document(WORLDS[system].guard(12), live=False))
    assert (attacker["system"], victim["system"]) == (system, system)
    for ruleset in ("kerry", "noah"):
        live = Ambush(system).read(ruleset=ruleset)
        scenario = {
            "ruleset": ruleset,
            "attacker": attacker["attacker"],
            "weapon": attacker["weapons"][0],
            "victim": victim["victim"],
            "options": live["scenario"]["options"],
        }
        assert call(op="odds", scenario=scenario)["odds"] == live["odds"]


def test_an_export_has_every_key_of_the_scenario_and_a_source_for_each():
    reply = export(thief("ars"))
    scenario = Scenario.read({"attacker": reply["attacker"], "victim": reply["victim"], "weapon": "sap"})
    # A character of this system has no rule at 0 of its own, so the export leaves that key out.
    assert reply["victim"] | {"zero_hp": None} == scenario.victim.model_dump()
    assert set(reply["sources"]) >= {f"victim.{key}" for key in reply["victim"] if key != "name"}
    assert (reply["sources"]["weapons.0.kind"], reply["sources"]["weapons.1.kind"]) == ("read", "assumed")


def test_what_follows_from_a_guess_is_a_guess_and_from_a_gap_is_a_gap():
    data = thief("ose")
    assert export(data)["sources"]["victim.system_shock"] == "read"
    assert export(WORLDS["ose"].guard(5).data)["sources"]["victim.system_shock"] == "assumed"
    change(data, {"scores.con.value": 0})
    reply = export(data)
    assert (reply["victim"]["system_shock"], reply["sources"]["victim.system_shock"]) == (None, "missing")


def test_stale_derived_values_in_an_export_are_not_believed():
    data = document(WORLDS["hyp3e"].thief())
    change(data, {"attributes.str.value": 18, "attributes.con.value": 4})
    reply = export(data)
    assert (reply["attacker"]["strength_damage"], reply["victim"]["system_shock"]) == (3, 55)


@pytest.mark.parametrize(
    "path", ["_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system"]
)
def test_the_system_that_an_export_names_beats_its_shape(path):
    data = thief("ose")
    put(data, path, "ose-dev")
    assert export(data)["system"] == "ose-dev"
    assert export(data, system="Swords Wizardry")["system"] == "swords-wizardry"


def test_an_export_that_fits_no_system_or_several_asks_which():
    assert "--system" in export(thief(UNKNOWN))["error"]["message"]
    data = thief("ose")
    change(data, {"save.value": 14})
    assert export(data)["error"]["message"].endswith("--system: ose, swords-wizardry")
    assert export(data)["error"]["choices"] == ["ose", "swords-wizardry"]


def test_a_mistyped_system_is_refused_with_the_choices():
    error = export(thief("ose"), system="osr")["error"]
    assert (error["field"], "hyp3e" in error["message"]) == ("system", True)


def test_a_system_with_no_adapter_is_read_through_the_tokens_bar():
    data = thief(UNKNOWN) | {
        "_stats": {"systemId": UNKNOWN},
        "prototypeToken": {"bar1": {"attribute": "vigour"}},
    }
    reply = export(data)
    assert (reply["victim"]["hp"], reply["victim"]["armor_ac"], reply["attacker"]["thac0"]) == (
        20,
        None,
        None,
    )


@pytest.mark.parametrize(
    ("system", "hp"),
    [
        ({"attributes": {"hp": {"value": 4, "max": 6}}}, 4),
        ({"hp": {"value": 5}}, 5),
        ({"health": 3}, 3),
        ({"vigour": {"value": 5}}, None),
    ],
)
def test_without_a_first_bar_hit_points_are_found_under_their_usual_names(system, hp):
    data = {"type": "NPC", "system": system, "prototypeToken": {"bar1": {"attribute": None}}}
    assert export(data, system="other")["victim"]["hp"] == hp


def test_the_types_of_actors_and_items_may_be_in_any_letter_case():
    data = {"name": "Skeleton", "type": "Player", "system": {}}
    assert export(data, system="other")["victim"]["immune"] is False
    data["items"] = [actors.item("Club", "Weapon"), actors.item("Helm of Dreams", "Spell")]
    reply = export(data, system="other")
    assert ([weapon["name"] for weapon in reply["weapons"]], reply["victim"]["helmet"]) == (["Club"], False)


@pytest.mark.parametrize(
    ("token", "size"),
    [
        ({"prototypeToken": {"width": 3}}, "H"),
        ({"token": {"width": 2}}, "L"),
        ({"token": {"width": "x"}}, "M"),
    ],
)
def test_an_exports_token_suggests_its_size(token, size):
    assert export(WORLDS["ose"].guard(5).data | token)["victim"]["size"] == size


@pytest.mark.parametrize(
    ("system", "effect"),
    [
        ("ose", {"statuses": ["sleep"]}),
        ("ose", {"flags": {"core": {"statusId": "paralysis"}}}),
        ("dnd5e", {"statuses": ["sleeping", "incapacitated", "unconscious"]}),
    ],
)
def test_a_sleeper_in_an_export_is_helpless_and_not_already_down(system, effect):
    reply = export(thief(system) | {"effects": [effect]})
    victim = reply["victim"]
    assert (victim["helpless"], victim["unconscious"], reply["attacker"]["down"]) == (True, False, True)


def effect(*changes, **more):
    listed = [{"key": f"system.{key}", "mode": mode, "value": value} for key, mode, value in changes]
    return {"transfer": True, "changes": listed, **more}


@pytest.mark.parametrize(
    ("changes", "strength"),
    [
        ([(5, "19"), (2, "1")], 19),
        ([(2, "-4"), ("multiply", "1")], 12),
        ([(4, "18")], 18),
        ([("downgrade", 9)], 9),
        ([(2, "@prof"), (5, "@prof"), (0, "3")], 16),
    ],
)
def test_effects_change_a_number_in_foundrys_order(changes, strength):
    effects = [effect(("abilities.str.value", mode, value)) for mode, value in changes]
    assert export(thief("dnd5e") | {"effects": effects})["attacker"]["strength"] == strength


@pytest.mark.parametrize(("mode", "hp"), [(2, 5), (5, 0)])
def test_temporary_hit_points_from_an_effect_count_only_if_it_adds_them(mode, hp):
    actor = thief("dnd5e") | {"effects": [effect(("attributes.hp.temp", mode, "5"))]}
    assert export(actor)["temp_hp"] == hp


def test_a_changes_own_priority_decides_its_turn():
    both = effect(("abilities.str.value", 2, "1"), ("abilities.str.value", 5, "19"))
    both["changes"][0]["priority"] = 60
    assert export(thief("dnd5e") | {"effects": [both]})["attacker"]["strength"] == 20


@pytest.mark.parametrize(
    ("effects", "natural_ac"),
    [
        ([effect(("attributes.ac.calc", 5, "mage"))], 7),
        ([effect(("attributes.ac.calc", 5, "natural"), ("attributes.ac.flat", 5, "17"))], 6),
        ([effect(("attributes.ac.calc", 5, "mage"), type="enchantment")], 10),
    ],
)
def test_a_dnd5e_effect_can_set_how_ac_is_worked_out(effects, natural_ac):
    data = thief("dnd5e") | {"effects": effects}
    data["items"].pop()
    change(data, {"attributes.ac.flat": None})
    assert export(data)["victim"]["natural_ac"] == natural_ac


@pytest.mark.parametrize(
    ("stored", "mode", "value", "immune"),
    [
        ([], 2, "unconscious", True),
        (["unconscious"], 2, "-unconscious", False),
        (["unconscious"], 5, "poisoned", False),
        (["unconscious"], 4, "poisoned", True),
        (["unconscious"], 2, 7, True),
    ],
)
def test_a_dnd5e_effect_can_give_or_take_an_immunity(stored, mode, value, immune):
    data = thief("dnd5e") | {"effects": [effect(("traits.ci.value", mode, value))]}
    change(data, {"traits.ci.value": stored})
    assert export(data)["victim"]["immune"] is immune


@pytest.mark.parametrize(("attuned", "protection"), [(True, 1), (False, 0)])
def test_a_dnd5e_ring_protects_only_once_it_is_attuned(attuned, protection):
    ring = actors.item("Ring", "equipment", equipped=True, attunement="required", attuned=attuned)
    data = thief("dnd5e")
    data["items"].append(ring | {"effects": [effect(("attributes.ac.bonus", 2, "1"))]})
    assert export(data)["victim"]["protection"] == protection


@pytest.mark.parametrize(("plus", "shield"), [(None, 2), (3, 5)])
def test_a_stored_dnd5e_shield_gets_its_plus_added(plus, shield):
    data = document(WORLDS["dnd5e"].guard(5), live=False)
    change(data["items"][1], {"armor.magicalBonus": plus})
    victim = export(data)["victim"]
    assert (victim["shield"], victim["armor_ac"]) == (shield, 7)


def test_an_export_from_before_foundry_10_reads_the_same():
    data = thief("basicfantasyrpg")
    old = json.loads(json.dumps(data).replace('"system":', '"data":'))
    assert export(old) == export(data)


def test_items_that_are_only_ids_are_counted():
    reply = export(thief("swords-wizardry") | {"items": ["kXf4oVpz5t1t8eum"]})
    assert (reply["weapons"], reply["unread_items"], reply["victim"]["hp"]) == ([], 1, 20)


def test_corrections_in_an_export_are_honoured():
    data = thief("ose") | {"flags": corrections(size="S", strength=18, hp=1)}
    data["items"][0]["flags"] = corrections(kind="sap")
    reply = export(data)
    assert (reply["victim"]["size"], reply["sources"]["victim.size"], reply["victim"]["hp"]) == (
        "S",
        "read",
        20,
    )
    assert (reply["attacker"]["strength_hit"], reply["weapons"][0]["kind"]) == (3, "sap")


def test_corrections_from_a_later_version_are_not_misread():
    data = thief("ose") | {"flags": {"mugging": {"facts": {"version": 2}}}}
    assert export(data)["error"]["code"] == "facts_version"


def test_the_effects_of_what_is_in_use_count():
    def adding(key, value, **more):
        return effect((key, 2, value), **more)

    data = thief("ars")
    data["effects"] = [adding("mods.saves.all", "5", disabled=True), {"statuses": ["unconscious"]}]
    data["items"] += [
        actors.item("Halfling", "race") | {"effects": [adding("abilities.str.value", "-1")]},
        actors.ars_armor("Ring", "ring", 0) | {"effects": [adding("mods.saves.all", "1")]},
        actors.ars_armor("Spare", "ring", 0, state="carried") | {"effects": [adding("mods.saves.all", "2")]},
    ]
    reply = export(data)
    victim = reply["victim"]
    assert (reply["attacker"]["strength"], victim["save_paralysis"], victim["unconscious"]) == (15, 11, True)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (json.dumps(actors.ose_weapon("Club", "1d4")), "an item"),
        ('{"weapon": "sap", "victim": {"hp": 4}}', "a scenario"),
        ('weapon = "sap"\n[victim]\nhp = 4', "a scenario"),
        ("name: Guard\ntype: npc", "Export Data"),
        ("[1, 2]", "Export Data"),
        ("", "Export Data"),
    ],
)
def test_a_file_that_is_not_an_actor_is_named_for_what_it_is(text, says):
    error = call(op="export", text=text)["error"]
    assert (error["code"], says in error["message"]) == ("not_an_actor", True)


def spots(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from spots(data[key])


@settings(max_examples=300)
@given(st.sampled_from(KNOWN), st.data())
def test_a_damaged_export_is_read_or_explained(system, data):
    actor = thief(system) | {
        "flags": corrections(size="S"),
        "effects": [{"origin": "a.b", "statuses": ["x"], "changes": [{"key": "k", "mode": 2, "value": "1"}]}],
        "prototypeToken": {"bar1": {"attribute": "hp"}},
        "_stats": {"systemId": system},
    }
    junk = st.sampled_from([None, True, -1, 10**30, 1.5, "", "x" * 500, [], [None], {}, {"value": []}])
    for holder, key in data.draw(st.lists(st.sampled_from(list(spots(actor))), min_size=1, max_size=6)):
        holder[key] = data.draw(junk)
    reply = export(actor)
    assert reply["ok"] or reply["error"]["code"] in ("not_an_actor", "which_system", "facts_version"), reply


def test_an_exported_thief_with_no_hit_points_left_is_down():
    data = thief("ose")
    change(data, {"hp.value": 0})
    assert export(data, system="ose")["attacker"]["down"] is True


def test_an_export_that_is_cut_short_is_refused_as_broken_json():
    assert call(op="export", text=json.dumps(thief("ose"))[:-1])["error"]["code"] == "not_json"


@pytest.mark.parametrize(("system", "mark"), [("hyp3e", "inStorage"), (UNKNOWN, "stashed")])
def test_a_sap_or_a_helmet_that_is_kept_elsewhere_is_not_used(system, mark):
    data = thief(system)
    data["items"].append(actors.item("Helmet", "armor"))
    for each in data["items"]:
        each["system"][mark] = each["name"] in ("Sap", "Helmet")
    reply = export(data, system="other" if system == UNKNOWN else system)
    assert (reply["weapons"][reply["fittest_weapon"]]["name"], reply["victim"]["helmet"]) == ("Club", False)
