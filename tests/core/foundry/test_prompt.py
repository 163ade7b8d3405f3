"""The `read` operation: corrections, the AC split, what blocks approval, and notices."""

import re
from pathlib import Path
from random import Random

import pytest

import mugging
from mugging.api import ruleset_of
from mugging.messages import catalogue
from mugging.rulesets import RULESETS
from mugging.sheets.facts import FIELDS
from tests.support.actors import UNKNOWN, WORLDS
from tests.support.encounters import ABSENT, FLAGS, Ambush, change, put
from tests.support.scenarios import call


def shown(row):
    return row["value"], row["source"], row["sheet"]


def test_a_remembered_fact_beats_the_sheet_and_shows_it_beside():
    ambush = Ambush("ars")
    ambush.guard["remembered"] = {"size": "Large"}
    assert shown(ambush.facts()["victim.size"]) == ("L", "remembered", "M")


def test_one_token_can_differ_from_its_actor_and_one_mugging_from_both():
    ambush = Ambush("ars")
    ambush.guard |= {"remembered": {"helmet": True, "size": "S"}, "remembered_on_token": {"helmet": False}}
    assert ambush.values("victim.helmet", "victim.size") == (False, "S")
    assert shown(ambush.facts(given={"victim.helmet": "yes"})["victim.helmet"]) == (True, "given", False)


def test_hit_points_and_awareness_are_never_remembered():
    ambush = Ambush("ars")
    ambush.guard["remembered"] = {"hp": 1, "aware": True}
    facts = ambush.facts()
    assert [(facts[key]["value"], facts[key]["lasting"]) for key in ("victim.hp", "victim.aware")] == [
        (12, False),
        (False, False),
    ]


def test_a_damaged_correction_is_passed_over():
    ambush = Ambush("ose")
    ambush.guard["remembered"] = {"size": "enormous", "shoe_size": 9}
    assert shown(ambush.facts()["victim.size"]) == ("M", "assumed", "M")


def test_a_weapon_remembers_that_it_is_a_sap():
    ambush = Ambush("ose")
    ambush.club["remembered"] = {"kind": "sap"}
    assert shown(ambush.facts()["weapon.kind"]) == ("sap", "remembered", "blunt")


@pytest.mark.parametrize(
    ("typed", "field", "code"),
    [
        ({"victim.size": "vast"}, "victim.size", "unknown_word"),
        ({"victim.sise": "L"}, "given", "unknown_key"),
    ],
)
def test_a_mistyped_correction_is_explained(typed, field, code):
    error = Ambush("ars").send("read", given=typed)["error"]
    assert (error["field"], error["code"]) == (field, code)


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        *[("ars", (2, 4)), ("adnd2e", (2, 4)), (UNKNOWN, (2, 4)), ("ose", (3, 3)), ("hyp3e", (2, 3))],
        *[("basicfantasyrpg", (3, 3)), ("swords-wizardry", (0, 0)), ("dnd5e", (4, 4))],
    ],
)
def test_a_corrected_strength_changes_its_adjustments_by_the_systems_table(system, expected):
    corrected = {"attacker.strength": "18(76)"}
    assert (
        Ambush(system).values("attacker.strength_hit", "attacker.strength_damage", given=corrected)
        == expected
    )


def test_confirming_the_sheets_strength_keeps_the_sheets_own_adjustments():
    ambush = Ambush("ars")
    change(ambush.thief, {"abilities.str.dmg": 7})
    ambush.thief["remembered"] = {"strength": 16}
    assert ambush.values("attacker.strength_damage") == (7,)


@pytest.mark.parametrize(
    ("system", "expected"), [("ars", (50, 14)), ("ose", (50, 14)), ("hyp3e", (55, 16)), ("dnd5e", (50, 17))]
)
def test_a_corrected_constitution_changes_what_rests_on_it(system, expected):
    ambush = Ambush(system, ruleset="noah")
    ambush.guard["remembered"] = {"constitution": 6}
    assert ambush.values("victim.system_shock", "victim.save_paralysis") == expected


@pytest.mark.parametrize(
    ("system", "live", "thac0"), [("ars", True, 18), ("adnd2e", False, 16), (UNKNOWN, True, 16)]
)
def test_a_corrected_thief_level_changes_the_multiplier_and_any_thac0_that_the_sheet_lacks(
    system, live, thac0
):
    ambush = Ambush(system, live=live)
    corrected = {"attacker.thief_level": 9}
    assert ambush.values("attacker.backstab_multiplier", "attacker.thac0", given=corrected) == (4, thac0)


@pytest.mark.parametrize("system", WORLDS)
def test_a_corrected_plus_counts_for_damage_too(system):
    assert Ambush(system).values("weapon.magic_damage", given={"weapon.magic": "+2"}) == (2,)


@pytest.mark.parametrize(
    ("worn", "shield", "from_behind", "head"),
    [(True, 1, 5, 9), (True, 0, 4, 9), (False, 0, 4, 4), (False, 1, 5, 5)],
)
def test_two_corrections_split_a_monsters_ac(worn, shield, from_behind, head):
    ambush = Ambush("ose")
    ambush.guard["remembered"] = {"armor_worn": worn, "shield": shield}
    aimed_at = [
        mugging.Scenario.read(ambush.read(ruleset=ruleset)["scenario"]).rules().armor_class
        for ruleset in ("kerry", "noah")
    ]
    assert aimed_at == [from_behind, head]


def test_an_unarmored_monster_raises_no_question_about_armor():
    ambush = Ambush("ose")
    change(ambush.guard, {"ac.value": 9})
    facts = ambush.facts()
    assert {facts[f"victim.{name}"]["source"] for name in ("armor_worn", "shield")} == {"derived"}


def test_an_unknown_system_asks_only_for_what_the_rule_set_needs():
    ambush = Ambush(UNKNOWN, given={})
    assert ambush.read()["missing"] == ["attacker.thief_level", "attacker.strength", "victim.all_in_ac"]
    assert ambush.read(ruleset="noah")["missing"] == ["attacker.thief_level", "attacker.strength"]


@pytest.mark.parametrize("empty", [None, 0])
@pytest.mark.parametrize("system", WORLDS)
def test_a_characters_empty_hit_points_block_the_mugging_until_the_gm_gives_them(system, empty):
    ambush = Ambush(system).mug_the_thief()
    change(ambush.guard, {f"{ambush.world.bar}.{part}": empty for part in ("value", "max")})
    if system == UNKNOWN:
        ambush.request["given"] |= {"victim.ac_direction": "descending"}
    prompt = ambush.read()
    assert (prompt["missing"], prompt["odds"], prompt["ready"]) == (["victim.hp"], None, False)
    assert ambush.send("strike")["error"]["field"] == "victim.hp"
    assert ambush.read(given={"victim.hp": "7"})["ready"]


def test_hit_points_from_the_gm_give_way_once_the_sheets_have_changed():
    assert Ambush("ars", hp=9).values("victim.hp", given={"victim.hp": 30}, hp_seen=12) == (9,)


def test_the_prompt_shows_what_it_could_not_read():
    ambush = Ambush("ars")
    change(ambush.club, {"damage.normal": "1d6+@str"})
    assert ambush.facts()["weapon.damage"]["unreadable"] == "'1d6+@str'"


def test_a_weapon_that_has_gone_gives_a_message():
    assert Ambush("ars", weapon="sold").send("read")["error"]["code"] == "weapon_gone"


@pytest.mark.parametrize("status", ["unconscious", "dying", "dead"])
def test_a_victim_who_is_down_cannot_be_mugged(status):
    ambush = Ambush("ars")
    ambush.guard["statuses"] = [status]
    prompt = ambush.read()
    assert (prompt["odds"]["blocked_by"], prompt["ready"]) == (["already_down"], False)


def test_a_mugging_is_routine_only_if_the_victim_is_marked_unaware_and_nothing_is_assumed():
    ambush = Ambush("ars")
    assert not ambush.read(alertness="unaware")["routine"]
    ambush.guard["remembered"] = {"helmet": False}
    assert ambush.read(alertness="unaware")["routine"]
    assert not ambush.read(given={"victim.aware": False})["routine"]
    ambush.guard["remembered"] = {"helmet": True}
    assert not ambush.read(alertness="unaware")["routine"]


@pytest.mark.parametrize(
    ("alertness", "blocked_by"), [(None, ["in_combat"]), ("unaware", []), ("alert", ["aware", "in_combat"])]
)
def test_the_tracker_suggests_combat_unless_the_victim_is_marked_unaware(alertness, blocked_by):
    assert Ambush("ars").read(in_tracker=True, alertness=alertness)["odds"]["blocked_by"] == blocked_by


def test_the_prompt_gives_the_risk_of_killing():
    ambush = Ambush("ars", hp=3)
    risky = ambush.read(zero_hp="dead")
    assert (risky["lethal"], risky["can_spare"]) == (
        "2/5",
        True,
    )  # 12 in 20 hit; 1d3+1 reaches 3 two in three.
    assert (ambush.read()["lethal"], ambush.read()["can_spare"]) == ("0", False)


def test_a_mugging_that_could_kill_is_never_routine():
    ambush = Ambush("ars", hp=3, alertness="unaware")
    ambush.guard["remembered"] = {"helmet": False}
    assert ambush.read()["routine"]
    assert not ambush.read(zero_hp="dead")["routine"]


@pytest.mark.parametrize(
    "status", ["dead", "dying", "unconscious", "sleep", "paralysis", "petrified", "incapacitated"]
)
def test_a_thief_who_is_down_or_helpless_cannot_mug(status):
    ambush = Ambush("ose")
    ambush.thief["statuses"] = [status]
    assert ambush.read()["odds"]["blocked_by"] == ["thief_down"]


def test_a_thief_who_has_fallen_since_the_gm_approved_does_not_strike():
    ambush = Ambush("ose")
    fallen = ambush.sheet(ambush.thief | {"statuses": ["unconscious"]})
    assert ambush.strike({}, attacker_now=fallen)[0]["blocked_by"] == ["thief_down"]


@pytest.mark.parametrize("down", [True, False])
def test_a_correction_decides_whether_the_thief_is_down(down):
    ambush = Ambush("ose", given={"attacker.down": down})
    ambush.thief["statuses"] = [] if down else ["unconscious"]
    for now in (None, ambush.sheet(ambush.thief)):
        assert ("thief_down" in ambush.read(attacker_now=now)["odds"]["blocked_by"]) is down


@pytest.mark.parametrize(
    ("system", "ruleset", "hp", "down"),
    [
        ("ose", "kerry", 0, True),
        ("ose", "noah", 0, True),
        ("adnd2e", "kerry", -2, True),
        ("adnd2e", "noah", -2, False),
        ("adnd2e", "noah", -10, True),
    ],
)
def test_a_thief_with_no_hit_points_left_is_down_unless_the_rules_keep_them_up(system, ruleset, hp, down):
    ambush = Ambush(system, ruleset=ruleset)
    put(ambush.thief, ambush.world.hp_path, hp)
    assert ("thief_down" in ambush.read()["odds"]["blocked_by"]) is down


def test_a_sleeper_needs_no_word_on_whether_they_are_aware():
    ambush = Ambush("ose", alertness="alert", in_tracker=True)
    ambush.guard["statuses"] = ["sleep"]
    prompt = ambush.read()
    assert (prompt["ready"], prompt["odds"]["chances"]["miss"]) == (True, "0")
    assert prompt["notices"] == [{"code": "helpless", "values": {}}]


@pytest.mark.parametrize(("more", "blocked_by"), [([], []), ([["unconscious"]], ["already_down"])])
def test_a_sleep_that_implies_unconscious_is_not_a_knockout(more, blocked_by):
    ambush = Ambush("dnd5e")
    asleep = ["sleeping", "incapacitated", "unconscious"]
    victim = ambush.sheet(ambush.guard) | {"statuses": asleep, "effects": [asleep, *more]}
    assert ambush.read(victim=victim)["odds"]["blocked_by"] == blocked_by


def accept(ambush, key, value=None):
    """Remember a fact as the prompt would."""
    row = ambush.facts()[key]
    answer = {"name": key.partition(".")[2], "value": row["value"] if value is None else value}
    ambush.guard["remembered"] = [*ambush.guard.get("remembered", []), answer | {"evidence": row["evidence"]}]


def wear(ambush, *names):
    ambush.guard["items"] = [{"_id": name, "name": name, "type": "item", "system": {}} for name in names]


def test_an_accepted_guess_does_not_outrank_what_another_token_carries():
    ambush = Ambush("ose")
    accept(ambush, "victim.helmet")
    assert shown(ambush.facts()["victim.helmet"]) == (False, "remembered", False)
    wear(ambush, "Great Helm")
    assert shown(ambush.facts()["victim.helmet"]) == (True, "assumed", True)


def test_each_correction_serves_the_tokens_that_show_its_evidence():
    ambush = Ambush("ose")
    wear(ambush, "Helm of Telepathy")
    accept(ambush, "victim.helmet", False)
    wear(ambush, "Great Helm")
    assert shown(ambush.facts()["victim.helmet"]) == (True, "assumed", True)
    accept(ambush, "victim.helmet")
    assert shown(ambush.facts()["victim.helmet"]) == (True, "remembered", True)
    wear(ambush, "Helm of Telepathy")
    assert shown(ambush.facts()["victim.helmet"]) == (False, "remembered", True)


def test_a_correction_stored_without_evidence_gives_way_to_gear_that_says_otherwise():
    ambush = Ambush("ose")
    ambush.guard["remembered"] = {"helmet": False}
    wear(ambush, "Great Helm")
    assert shown(ambush.facts()["victim.helmet"]) == (True, "assumed", True)


def test_a_correction_stored_without_evidence_gives_way_to_a_shield_that_is_read_and_to_a_wide_token():
    ambush = Ambush("hyp3e", ruleset="combat_and_tactics")
    ambush.guard["items"] = [{"_id": "s", "name": "Small Shield", "type": "shield", "system": {"ac": 1}}]
    ambush.guard["remembered"] = {"shield": 0}
    assert shown(ambush.facts()["victim.shield"]) == (1, "assumed", 1)
    ambush = Ambush("ose")
    ambush.guard["remembered"] = {"size": "M"}
    assert ambush.values("victim.size", victim=ambush.sheet(ambush.guard) | {"token_width": 3}) == ("H",)


def test_an_armour_class_that_the_gm_gave_is_asked_for_again_for_a_token_in_other_armour():
    ambush = Ambush(UNKNOWN, given={"attacker.thief_level": 5, "attacker.strength": 16})
    wear(ambush)
    accept(ambush, "victim.all_in_ac", 5)
    assert ambush.read()["missing"] == []
    wear(ambush, "Plate Mail")
    assert ambush.read()["missing"] == ["victim.all_in_ac"]


def test_a_kept_number_is_asked_about_again_once_the_sheets_own_has_changed():
    ambush = Ambush("ose", ruleset="noah")
    accept(ambush, "victim.save_paralysis", 3)
    change(ambush.guard, {"saves.paralysis.value": 9})
    row = ambush.facts()["victim.save_paralysis"]
    assert (*shown(row), row["note"]) == (9, "assumed", 9, "changed")


def test_only_the_correction_to_a_guess_is_remembered_unasked():
    facts = Ambush("ose", ruleset="noah").facts()
    keys = ("victim.helmet", "victim.save_paralysis", "victim.hp")
    assert [(facts[key]["lasting"], facts[key]["keepable"]) for key in keys] == [
        (True, True),
        (False, True),
        (False, False),
    ]


@pytest.mark.parametrize(
    ("system", "more", "zero_hp", "codes"),
    [
        ("ose", {}, "spare", []),
        ("ose", {"ruleset": "noah"}, "dead", ["floor_without_con_check"]),
        ("ose", {"ruleset": "noah", "zero_hp": "con_check"}, "con_check", ["floor_with_con_check"]),
        ("ose", {"ruleset": "noah", "zero_hp": "spare"}, "spare", []),
        ("hyp3e", {"ruleset": "noah"}, "deaths_door", ["own_rule_at_zero"]),
        ("adnd2e", {"ruleset": "noah"}, "con_check", []),
    ],
)
def test_the_prompt_says_what_a_systems_floor_does_to_noahs_rules(system, more, zero_hp, codes):
    prompt = Ambush(system).read(**more)
    assert (prompt["zero_hp"], [notice["code"] for notice in prompt["notices"]]) == (zero_hp, codes)


def test_a_token_with_no_bar_can_be_mugged_but_the_gm_must_apply_the_damage():
    ambush = Ambush(UNKNOWN)
    ambush.guard["system"] = {}
    assert ambush.read()["notices"] == [{"code": "no_hp_path", "values": {}}]
    assert ambush.strike({}, given={"victim.hp": 9})[1]["updates"] == []


def test_every_reason_and_notice_has_a_message_and_none_is_spare():
    root = Path(mugging.__file__).parent
    source = "".join(
        file.read_text() for part in ("systems", "sheets", "foundry") for file in (root / part).rglob("*.py")
    )
    used = {
        f"{kind}.{code}"
        for kind, marker in (("why", r"note(?:: str)? ?= ?"), ("notice", r'(?:"code": |code = )'))
        for expression in re.findall(rf'{marker}("\w+"(?: if .* else "\w+")?)', source)
        for code in re.findall(r'(?:^|else )"(\w+)"', expression)
    }
    assert used == {key for key in catalogue() if key.startswith(("why.", "notice."))}


def test_every_fact_has_a_label():
    assert {f"field.{section}.{name}" for section in FIELDS for name in FIELDS[section]} <= set(catalogue())


OTHER_VALUES = [True, False, 1, 3, 18, "T", "L", "sap", "other", "2d8"]


@pytest.mark.parametrize("helmet_and_aware", [False, True])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_fact_that_the_prompt_leaves_out_cannot_change_the_odds(ruleset, helmet_and_aware):
    moment = {"victim.helmet": helmet_and_aware, "victim.aware": helmet_and_aware}
    prompt = Ambush("ars", hp=4).read(ruleset=ruleset, given=moment)
    scenario, tried = prompt["scenario"], set()
    for section in FIELDS:
        for name in scenario[section]:
            if f"{section}.{name}" in ruleset_of(ruleset).facts:
                continue
            for value in OTHER_VALUES:
                reply = call(op="odds", scenario=scenario | {section: scenario[section] | {name: value}})
                if reply["ok"]:
                    tried.add(name)
                    assert reply["odds"] == prompt["odds"], (section, name, value)
    assert {"strength", "constitution"} <= tried


ODD_TEXTS = ["", " ", "0", "18/76", "1d6", "thief", "shield", "9" * 300, "ﷺ" * 150, "\0", "٣", "²"]
ODD_NUMBERS = [-(10**30), 2**31, 2**63, 0.5, -0.0, 3.0, 1e-300, 1.7e308, -1e16]
JUNK = [None, True, False, *ODD_TEXTS, *ODD_NUMBERS]


def junk(rng, depth=2):
    shape = rng.choice(["odd", "odd", "number", "text", *(["list", "object"] if depth else [])])
    if shape == "list":
        return [junk(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    if shape == "object":
        return {
            key: junk(rng, depth - 1)
            for key in rng.sample(["value", "level", "chassisId"], rng.randint(0, 3))
        }
    if shape == "text":
        return "".join(chr(rng.randrange(rng.choice([128, 0xD800]))) for _ in range(rng.randint(1, 12)))
    return rng.randint(-30, 30) if shape == "number" else rng.choice(JUNK)


@pytest.mark.parametrize("system", WORLDS)
def test_junk_on_a_sheet_is_asked_about_and_never_breaks_the_prompt(system):
    rng, wants = Random(system), FLAGS["systems"].get(system, FLAGS["any_system"])
    for _ in range(120):
        ambush = Ambush(system, live=rng.random() < 0.5, ruleset=rng.choice(RULESETS))
        if rng.random() < 0.5:
            ambush.mug_the_thief()
        if rng.random() < 0.5:
            ambush.thief, ambush.request["weapon"] = Ambush(system).guard, None
        actors = ambush.thief, ambush.guard
        spots = [(actor, path) for actor in actors for path in [*wants["actor_paths"], ambush.world.hp_path]]
        spots += [(item, path) for actor in actors for item in actor["items"] for path in wants["item_paths"]]
        spots += [(ambush.settings, key) for key in wants["setting_keys"]]
        for spot in rng.choices(spots, k=rng.randint(1, 12)):
            put(*spot, ABSENT if rng.random() < 0.1 else junk(rng))

        if ambush.read()["ready"]:
            ambush.strike({})
        assert ambush.send("undo", taken={"hp": 3, "temp": 1})["ok"]
        assert ambush.send("wake", hp_after=3)["ok"]
