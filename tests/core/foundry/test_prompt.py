"""The `read` operation: corrections, the AC split, what blocks approval, and notices."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mugging
from mugging.messages import catalogue
from mugging.rulesets import RULESETS
from mugging.sheets.facts import FIELDS
from tests.support.actors import UNKNOWN, WORLDS
from tests.support.encounters import ABSENT, FLAGS, Table, ask, change, put


def shown(row):
    return row["value"], row["source"], row["sheet"]


def test_a_remembered_fact_beats_the_sheet_and_shows_it_beside():
    table = Table("ars")
    table.guard["remembered"] = {"size": "Large"}
    assert shown(table.facts()["victim.size"]) == ("L", "remembered", "M")


def test_one_token_can_differ_from_its_actor_and_one_mugging_from_both():
    table = Table("ars")
    table.guard |= {"remembered": {"helmet": True, "size": "S"}, "remembered_on_token": {"helmet": False}}
    assert table.values("victim.helmet", "victim.size") == (False, "S")
    assert shown(table.facts(given={"victim.helmet": "yes"})["victim.helmet"]) == (True, "given", False)


def test_hit_points_and_awareness_are_never_remembered():
    table = Table("ars")
    table.guard["remembered"] = {"hp": 1, "aware": True}
    facts = table.facts()
    assert [(facts[key]["value"], facts[key]["lasting"]) for key in ("victim.hp", "victim.aware")] == [
        (12, False),
        (False, False),
    ]


def test_a_damaged_correction_is_passed_over():
    table = Table("ose")
    table.guard["remembered"] = {"size": "enormous", "shoe_size": 9}
    assert shown(table.facts()["victim.size"]) == ("M", "assumed", "M")


def test_a_weapon_remembers_that_it_is_a_sap():
    table = Table("ose")
    table.club["remembered"] = {"kind": "sap"}
    assert shown(table.facts()["weapon.kind"]) == ("sap", "remembered", "blunt")


@pytest.mark.parametrize(
    ("typed", "field", "code"),
    [
        ({"victim.size": "vast"}, "victim.size", "unknown_word"),
        ({"victim.sise": "L"}, "given", "unknown_key"),
    ],
)
def test_a_mistyped_correction_is_explained(typed, field, code):
    error = Table("ars").send("read", given=typed)["error"]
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
        Table(system).values("attacker.strength_hit", "attacker.strength_damage", given=corrected) == expected
    )


def test_confirming_the_sheets_strength_keeps_the_sheets_own_adjustments():
    table = Table("ars")
    change(table.thief, {"abilities.str.dmg": 7})
    table.thief["remembered"] = {"strength": 16}
    assert table.values("attacker.strength_damage") == (7,)


@pytest.mark.parametrize(
    ("system", "expected"), [("ars", (50, 14)), ("ose", (50, 14)), ("hyp3e", (55, 16)), ("dnd5e", (50, 17))]
)
def test_a_corrected_constitution_changes_what_rests_on_it(system, expected):
    table = Table(system, ruleset="noah")
    table.guard["remembered"] = {"constitution": 6}
    assert table.values("victim.system_shock", "victim.save_paralysis") == expected


@pytest.mark.parametrize(
    ("system", "live", "thac0"), [("ars", True, 18), ("adnd2e", False, 16), (UNKNOWN, True, 16)]
)
def test_a_corrected_thief_level_changes_the_multiplier_and_any_thac0_that_the_sheet_lacks(
    system, live, thac0
):
    table = Table(system, live=live)
    corrected = {"attacker.thief_level": 9}
    assert table.values("attacker.backstab_multiplier", "attacker.thac0", given=corrected) == (4, thac0)


@pytest.mark.parametrize("system", WORLDS)
def test_a_corrected_plus_counts_for_damage_too(system):
    assert Table(system).values("weapon.magic_damage", given={"weapon.magic": "+2"}) == (2,)


@pytest.mark.parametrize(
    ("worn", "shield", "from_behind", "head"),
    [(True, 1, 5, 9), (True, 0, 4, 9), (False, 0, 4, 4), (False, 1, 5, 5)],
)
def test_two_answers_split_a_monsters_ac(worn, shield, from_behind, head):
    table = Table("ose")
    table.guard["remembered"] = {"armor_worn": worn, "shield": shield}
    aimed_at = [
        mugging.Scenario.read(table.read(ruleset=ruleset)["scenario"]).rules().armor_class
        for ruleset in ("kerry", "noah")
    ]
    assert aimed_at == [from_behind, head]


def test_an_unarmored_monster_raises_no_question_about_armor():
    table = Table("ose")
    change(table.guard, {"ac.value": 9})
    facts = table.facts()
    assert {facts[f"victim.{name}"]["source"] for name in ("armor_worn", "shield")} == {"derived"}


def test_an_unknown_system_asks_only_for_what_the_rule_set_needs():
    table = Table(UNKNOWN, given={})
    assert table.read()["missing"] == ["attacker.thief_level", "attacker.strength", "victim.all_in_ac"]
    assert table.read(ruleset="noah")["missing"] == ["attacker.thief_level", "attacker.strength"]


@pytest.mark.parametrize("empty", [None, 0])
@pytest.mark.parametrize("system", WORLDS)
def test_empty_hit_points_block_the_mugging_until_the_gm_gives_them(system, empty):
    table = Table(system, hp=empty)
    prompt = table.read()
    assert (prompt["missing"], prompt["odds"], prompt["ready"]) == (["victim.hp"], None, False)
    assert table.send("strike")["error"]["field"] == "victim.hp"
    assert table.read(given={"victim.hp": "7"})["ready"]


def test_hit_points_from_the_gm_give_way_once_the_sheets_have_changed():
    assert Table("ars", hp=9).values("victim.hp", given={"victim.hp": 30}, hp_seen=12) == (9,)


def test_the_prompt_shows_what_it_could_not_read():
    table = Table("ars")
    change(table.club, {"damage.normal": "1d6+@str"})
    assert table.facts()["weapon.damage"]["unreadable"] == "'1d6+@str'"


def test_a_weapon_that_has_gone_gives_a_message():
    assert Table("ars", weapon="sold").send("read")["error"]["code"] == "weapon_gone"


@pytest.mark.parametrize("status", ["unconscious", "dying", "dead"])
def test_a_victim_who_is_down_cannot_be_mugged(status):
    table = Table("ars")
    table.guard["statuses"] = [status]
    prompt = table.read()
    assert (prompt["odds"]["blocked_by"], prompt["ready"]) == (["already_down"], False)


def test_a_mugging_is_routine_only_if_the_victim_is_marked_unaware_and_nothing_is_assumed():
    table = Table("ars")
    assert not table.read(alertness="unaware")["routine"]
    table.guard["remembered"] = {"helmet": False}
    assert table.read(alertness="unaware")["routine"]
    assert not table.read(given={"victim.aware": False})["routine"]
    table.guard["remembered"] = {"helmet": True}
    assert not table.read(alertness="unaware")["routine"]


@pytest.mark.parametrize(
    ("alertness", "blocked_by"), [(None, ["in_combat"]), ("unaware", []), ("alert", ["aware", "in_combat"])]
)
def test_the_tracker_suggests_combat_unless_the_victim_is_marked_unaware(alertness, blocked_by):
    assert Table("ars").read(in_tracker=True, alertness=alertness)["odds"]["blocked_by"] == blocked_by


def test_the_prompt_gives_the_risk_of_killing():
    table = Table("ars", hp=3)
    risky = table.read(zero_hp="dead")
    assert (risky["lethal"], risky["can_spare"]) == (
        "2/5",
        True,
    )  # 12 in 20 hit; 1d3+1 reaches 3 two in three.
    assert (table.read()["lethal"], table.read()["can_spare"]) == ("0", False)


def test_a_mugging_that_could_kill_is_never_routine():
    table = Table("ars", hp=3, alertness="unaware")
    table.guard["remembered"] = {"helmet": False}
    assert table.read()["routine"]
    assert not table.read(zero_hp="dead")["routine"]


@pytest.mark.parametrize(
    "status", ["dead", "dying", "unconscious", "sleep", "paralysis", "petrified", "incapacitated"]
)
def test_a_thief_who_is_down_or_helpless_cannot_mug(status):
    table = Table("ose")
    table.thief["statuses"] = [status]
    assert table.read()["odds"]["blocked_by"] == ["thief_down"]


def test_a_thief_who_has_fallen_since_the_gm_approved_does_not_strike():
    table = Table("ose")
    fallen = table.sheet(table.thief | {"statuses": ["unconscious"]})
    assert table.strike({}, attacker_now=fallen)[0]["blocked_by"] == ["thief_down"]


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
    table = Table(system, ruleset=ruleset)
    put(table.thief, table.world.hp_path, hp)
    assert ("thief_down" in table.read()["odds"]["blocked_by"]) is down


def test_a_sleeper_needs_no_word_on_whether_they_are_aware():
    table = Table("ose", alertness="alert", in_tracker=True)
    table.guard["statuses"] = ["sleep"]
    prompt = table.read()
    assert (prompt["ready"], prompt["odds"]["chances"]["miss"]) == (True, "0")
    assert prompt["notices"] == [{"code": "helpless", "values": {}}]


@pytest.mark.parametrize(("more", "blocked_by"), [([], []), ([["unconscious"]], ["already_down"])])
def test_a_sleep_that_implies_unconscious_is_not_a_knockout(more, blocked_by):
    table = Table("dnd5e")
    asleep = ["sleeping", "incapacitated", "unconscious"]
    victim = table.sheet(table.guard) | {"statuses": asleep, "effects": [asleep, *more]}
    assert table.read(victim=victim)["odds"]["blocked_by"] == blocked_by


def accept(table, key, value=None):
    """Remember a fact as the prompt would."""
    row = table.facts()[key]
    answer = {"name": key.partition(".")[2], "value": row["value"] if value is None else value}
    table.guard["remembered"] = [*table.guard.get("remembered", []), answer | {"evidence": row["evidence"]}]


def wear(table, *names):
    table.guard["items"] = [{"_id": name, "name": name, "type": "item", "system": {}} for name in names]


def test_an_accepted_guess_does_not_outrank_what_another_token_carries():
    table = Table("ose")
    accept(table, "victim.helmet")
    assert shown(table.facts()["victim.helmet"]) == (False, "remembered", False)
    wear(table, "Great Helm")
    assert shown(table.facts()["victim.helmet"]) == (True, "assumed", True)


def test_each_answer_serves_the_tokens_that_show_its_evidence():
    table = Table("ose")
    wear(table, "Helm of Telepathy")
    accept(table, "victim.helmet", False)
    wear(table, "Great Helm")
    assert shown(table.facts()["victim.helmet"]) == (True, "assumed", True)
    accept(table, "victim.helmet")
    assert shown(table.facts()["victim.helmet"]) == (True, "remembered", True)
    wear(table, "Helm of Telepathy")
    assert shown(table.facts()["victim.helmet"]) == (False, "remembered", True)


def test_an_answer_stored_without_evidence_gives_way_to_gear_that_says_otherwise():
    table = Table("ose")
    table.guard["remembered"] = {"helmet": False}
    wear(table, "Great Helm")
    assert shown(table.facts()["victim.helmet"]) == (True, "assumed", True)


def test_an_answer_stored_without_evidence_gives_way_to_a_shield_that_is_read_and_to_a_wide_token():
    table = Table("hyp3e", ruleset="combat_and_tactics")
    table.guard["items"] = [{"_id": "s", "name": "Small Shield", "type": "shield", "system": {"ac": 1}}]
    table.guard["remembered"] = {"shield": 0}
    assert shown(table.facts()["victim.shield"]) == (1, "assumed", 1)
    table = Table("ose")
    table.guard["remembered"] = {"size": "M"}
    assert table.values("victim.size", victim=table.sheet(table.guard) | {"token_width": 3}) == ("H",)


def test_an_armour_class_that_the_gm_gave_is_asked_for_again_for_a_token_in_other_armour():
    table = Table(UNKNOWN, given={"attacker.thief_level": 5, "attacker.strength": 16})
    wear(table)
    accept(table, "victim.all_in_ac", 5)
    assert table.read()["missing"] == []
    wear(table, "Plate Mail")
    assert table.read()["missing"] == ["victim.all_in_ac"]


def test_a_kept_number_is_asked_about_again_once_the_sheets_own_has_changed():
    table = Table("ose", ruleset="noah")
    accept(table, "victim.save_paralysis", 3)
    change(table.guard, {"saves.paralysis.value": 9})
    row = table.facts()["victim.save_paralysis"]
    assert (*shown(row), row["note"]) == (9, "assumed", 9, "changed")


def test_only_the_answer_to_a_guess_is_remembered_unasked():
    facts = Table("ose", ruleset="noah").facts()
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
    prompt = Table(system).read(**more)
    assert (prompt["zero_hp"], [notice["code"] for notice in prompt["notices"]]) == (zero_hp, codes)


def test_a_token_with_no_bar_can_be_mugged_but_the_gm_must_apply_the_damage():
    table = Table(UNKNOWN)
    table.guard["system"] = {}
    assert table.read()["notices"] == [{"code": "no_hp_path", "values": {}}]
    assert table.strike({}, given={"victim.hp": 9})[1]["updates"] == []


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


OTHER_VALUES = {bool: [True, False], int: [1, 3, 18], str: ["T", "L", "sap", "other", "2d8"]}


@pytest.mark.parametrize("helmet_and_aware", [False, True])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_fact_that_the_prompt_leaves_out_cannot_change_the_odds(ruleset, helmet_and_aware):
    moment = {"victim.helmet": helmet_and_aware, "victim.aware": helmet_and_aware}
    prompt = Table("ars", hp=4).read(ruleset=ruleset, given=moment)
    scenario, tried = prompt["scenario"], set()
    for section in FIELDS:
        for name in scenario[section]:
            if f"{section}.{name}" in RULESETS[ruleset].facts:
                continue
            for value in (each for values in OTHER_VALUES.values() for each in values):
                reply = ask(op="odds", scenario=scenario | {section: scenario[section] | {name: value}})
                if reply["ok"]:
                    tried.add(name)
                    assert reply["odds"] == prompt["odds"], (section, name, value)
    assert {"strength", "constitution"} <= tried


JUNK = st.recursive(
    st.sampled_from(
        [ABSENT, None, True, False, "", "0", "18/76", "1d6", "thief", "shield", "9" * 300, "ﷺ" * 150]
    )
    | st.integers(-30, 30)
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=12),
    lambda inner: (
        st.lists(inner.filter(lambda value: value is not ABSENT), max_size=3)
        | st.dictionaries(
            st.sampled_from(["value", "level", "chassisId"]), inner.filter(lambda v: v is not ABSENT)
        )
    ),
    max_leaves=4,
)


@pytest.mark.parametrize("system", WORLDS)
@settings(derandomize=True, database=None, deadline=None, max_examples=120)
@given(data=st.data())
def test_junk_on_a_sheet_is_asked_about_and_never_breaks_the_prompt(system, data):
    table = Table(system, live=data.draw(st.booleans()), ruleset=data.draw(st.sampled_from(list(RULESETS))))
    if data.draw(st.booleans()):
        table.mug_the_thief()
    if data.draw(st.booleans()):
        table.thief, table.request["weapon"] = Table(system).guard, None
    wants = FLAGS["systems"].get(system, FLAGS["any_system"])
    actor_paths = [*wants["actor_paths"], table.world.hp_path]
    spots = [(actor, path) for actor in (table.thief, table.guard) for path in actor_paths]
    spots += [
        (item, path) for item in table.thief["items"] + table.guard["items"] for path in wants["item_paths"]
    ]
    spots += [(table.settings, key) for key in wants["setting_keys"]]
    for number in data.draw(st.lists(st.integers(0, len(spots) - 1), min_size=1, max_size=12)):
        put(*spots[number], data.draw(JUNK))

    if table.read()["ready"]:
        table.strike({})
    assert table.send("undo", taken={"hp": 3, "temp": 1})["ok"]
    assert table.send("wake", hp_after=3)["ok"]
