"""The offline page's operations, and that they treat hit points as Foundry's do."""

import json

import pytest

from tests.support.actors import WORLDS
from tests.support.encounters import Ambush, get, put
from tests.support.scenarios import call

CLUB = {"weapon": "club", "victim": {"hp": 30}}
TEMP = "system.attributes.hp.temp"
KNOCKOUT = {"attack": 20, "shock": 100, "paralysis": 1, "constitution": 1, "duration": 7}


def form(hp, temp_hp=0, max_hp=None):
    return {"hp": hp, "temp_hp": temp_hp, "max_hp": max_hp}


def earlier(hp_after, taken):
    return {"hp_after": hp_after, "taken": {"hp": taken, "temp": 0}}


def test_a_review_names_every_faulty_field():
    scenario = {"attacker": {"strength": "x"}, "weapon": "clubb", "victim": {"level": -1}}
    assert [(fault["field"], fault["code"]) for fault in call(op="review", scenario=scenario)["faults"]] == [
        ("attacker.strength", "strength"),
        ("weapon.name", "unknown_weapon"),
        ("victim.hp", "missing"),
        ("victim.level", "too_low"),
    ]


def review(victim, **more):
    return call(op="review", scenario=CLUB | {"victim": {"hp": 30} | victim}, **more)


@pytest.mark.parametrize(
    ("typed", "level"),
    [("4+1", 4), ("4 + 1 TW", 4), ("3 DV", 3), ("6+3**", 6), ("5W8", 5), ("1-1", 0), ("½", 0)],
)
def test_the_level_may_be_typed_as_hit_dice(typed, level):
    assert review({"level": typed}) == review({"level": level})


@pytest.mark.parametrize("typed", ["3-5", "4.5", "4 or so", "40 hp", 2.5])
def test_a_level_that_is_not_clear_is_refused(typed):
    assert [fault["code"] for fault in review({"level": typed})["faults"]] == ["not_whole"]


def test_hit_points_may_be_typed_as_german_dice():
    assert review({"hp": "2W8+1"})["hit_dice"] == "2d8+1"


@pytest.mark.parametrize(
    ("key", "zero_hp"),
    [("victim.save_paralysis", None), ("attacker.thac0", None), ("victim.constitution", "con_check")],
)
def test_the_form_and_the_roster_agree_on_what_is_missing(key, zero_hp):
    options = {"zero_hp": zero_hp}
    odds = call(op="review", scenario=CLUB | {"options": options}, missing=[key])["odds"]
    thief = {"values": {"weapon.name": "club"}, "sources": {key: "missing"}}
    roster = call(op="roster", thieves=[thief], victims=[{"values": {"victim.hp": 30}}], options=options)
    (cells,) = roster["victims"][0]["prospects"]
    assert any(cell["missing"] for cell in cells.values())
    for id, cell in cells.items():
        assert odds[id].get("missing", []) == cell["missing"]
        assert (odds[id]["chances"] or {}).get("knocked_out") == cell["knocked_out"]


@pytest.mark.parametrize(
    ("hp", "rules", "down", "source"),
    [
        (0, {}, True, "read"),
        (0, {"ruleset": "kerry"}, True, "assumed"),
        (0, {"ruleset": "kerry", "zero_hp": "con_check"}, False, "assumed"),
        (-20, {"ruleset": "kerry", "zero_hp": "con_check"}, True, "read"),
        (5, {"ruleset": "kerry"}, False, "read"),
    ],
)
def test_an_imported_thief_at_zero_is_down_unless_the_rules_keep_them_standing(hp, rules, down, source):
    thief = WORLDS["ose"].thief().data
    thief["system"]["hp"] = {"value": hp, "max": 9}
    reply = call(op="export", text=json.dumps(thief), system="ose", **rules)
    assert (reply["attacker"]["down"], reply["sources"]["attacker.down"]) == (down, source)


def test_a_seed_finishes_a_blow_from_the_dice_so_far_and_the_result_replays():
    reply = call(op="blow", scenario=CLUB, rolls=["20"], seed=7)
    assert reply["rolls"][0] == 20
    assert reply["felled"] is False
    assert reply["outcome"] == call(op="resolve", scenario=CLUB, rolls=reply["rolls"])["outcome"]


@pytest.mark.parametrize(
    ("changes", "rolls", "kept"),
    [
        ({"options": {"zero_hp": "dead"}}, [15, 3], [15, 3]),
        ({"ruleset": "noah"}, [15, 6, 99, 20, 20], [15, 6]),
        ({"options": {"zero_hp": "game_system"}, "victim": {"hp": 2, "helpless": True}}, [3], [3]),
    ],
)
def test_sparing_keeps_the_dice_up_to_the_damage_and_asks_only_for_the_rounds(changes, rolls, kept):
    if_spared = call(op="blow", scenario=CLUB | {"victim": {"hp": 2}} | changes, rolls=rolls)["if_spared"]
    assert if_spared["rolls"] == kept
    spare = {"op": "spare_blow", "scenario": if_spared["scenario"], **earlier(-1, 3)}
    assert call(**spare, hit_points=form("-1"), rolls=kept)["need"]["name"] == "duration"
    for typed in ("−1", ""):
        reply = call(**spare, hit_points=form(typed), rolls=[*kept, 7])
        assert (reply["outcome"]["result"], reply["outcome"]["rounds"]) == ("knocked_out", 7)
        assert (reply["hit_points"]["hp"], reply["taken"]["hp"]) == (1, 1)


def test_one_who_was_below_zero_before_the_blow_cannot_be_spared():
    reply = call(op="blow", scenario=CLUB | {"victim": {"hp": -6}, "ruleset": "noah"}, rolls=[15, 6])
    assert (reply["outcome"]["result"], "if_spared" in reply) == ("dead", False)


def test_double_zero_is_100_on_percentile_dice_and_impossible_on_others():
    noah = {"op": "blow", "scenario": CLUB | {"ruleset": "noah"}}
    assert call(**noah, rolls=["15", "4", "00"])["rolls"] == [15, 4, 100]
    for rolls, code in [
        (["00"], "impossible_roll"),
        ([15, 4, "0"], "impossible_roll"),
        ([1, "00"], "too_many_rolls"),
        (["x"], "not_whole"),
    ]:
        error = call(**noah, rolls=rolls)["error"]
        assert (error["code"], error["field"].split(".")[0]) == (code, "rolls")


@pytest.mark.parametrize(
    ("typed", "hp"),
    [("-2", 3), ("−5", 0), ("– 5", 0), ("1", 3), ("9", 9), ("", 3), ("1e3", 3), ("9" * 300, 3)],
)
def test_undo_reads_hit_points_as_the_form_does(typed, hp):
    assert call(op="undo_blow", hit_points=form(typed), **earlier(-2, 5))["hp"] == hp


@pytest.mark.parametrize(("max_hp", "raised"), [(None, 30), (12, 30), (40, 40)])
def test_a_blow_raises_the_maximum_to_the_hit_points_that_were_typed(max_hp, raised):
    assert call(op="blow", scenario=CLUB, rolls=[1], max_hp=max_hp)["hit_points"] == form(30, 0, raised)


def test_hit_points_typed_below_the_temporary_ones_are_all_real():
    assert call(op="undo_blow", hit_points=form("2", 3, 12), **earlier(9, 1))["hp"] == 3


def test_hit_dice_typed_over_temporary_hit_points_give_only_real_ones():
    reply = call(op="blow", scenario=CLUB | {"victim": {"hp": "2d8"}}, temp_hp=3, rolls=[10, 1])
    assert reply["hit_points"] == form(10, 0, 10)


def test_a_round_passes_for_every_sleeper_and_wakes_those_on_their_last():
    sleepers = {key: {"hit_points": form("5"), "hp_after": None, "rounds": len(key)} for key in ("a", "bbb")}
    reply = call(op="count_down", sleepers=sleepers)
    assert (reply["rounds"], reply["woken"]) == ({"a": None, "bbb": 2}, ["a"])
    assert call(op="count_down", sleepers=sleepers, to_the_end=True)["woken"] == ["a", "bbb"]


class BothWays:
    """One guard, with a maximum of 12, who is struck in Foundry and on the page with the same dice."""

    def __init__(self, hp, damage, temp=0):
        given = {"weapon.damage": damage, "attacker.strength_damage": 0}
        self.foundry = Ambush("adnd2e", ruleset="noah", zero_hp="con_check", given=given)
        self.foundry.hp = hp
        put(self.foundry.guard, TEMP, temp)
        self.imported = call(op="export", text=json.dumps(self.foundry.guard), system="adnd2e")["hit_points"]
        scenario = self.foundry.read()["scenario"]
        assert scenario["victim"]["hp"] == self.imported["hp"]

        outcome, self.writes = self.foundry.strike(KNOCKOUT)
        extras = {key: self.imported[key] for key in ("temp_hp", "max_hp")}
        self.blow = call(op="blow", scenario=scenario, rolls=outcome["rolls"], **extras)
        assert self.blow["outcome"] == outcome
        self.on_page = self.blow["hit_points"]
        self.earlier = {"hp_after": outcome["hp_after"], "taken": self.blow["taken"]}

    def set_hp(self, hp):
        self.foundry.hp = hp
        self.on_page["hp"] = str(hp)

    def undo(self):
        self.foundry.store(self.foundry.send("undo", taken=self.writes["taken"]))
        self.on_page = call(op="undo_blow", hit_points=self.on_page, **self.earlier)

    def assert_both_have(self, hp, temp=0):
        assert (self.foundry.hp, get(self.foundry.guard, TEMP)) == (hp, temp)
        assert [self.on_page[key] for key in ("hp", "temp_hp", "max_hp")] == [hp + temp, temp, 12]


@pytest.mark.parametrize(("damage", "left"), [(3, (12, 1)), (6, (10, 0))])
def test_temporary_hit_points_go_first_and_undo_gives_them_back(damage, left):
    guard = BothWays(12, damage, temp=4)
    guard.assert_both_have(*left)
    guard.undo()
    guard.assert_both_have(12, 4)


def test_temporary_hit_points_are_not_added_to_a_victim_at_zero():
    guard = BothWays(0, 2, temp=4)
    assert guard.imported == form(0, 0, 12)
    assert guard.foundry.hp == guard.on_page["hp"] == -2


@pytest.mark.parametrize(("since", "undone"), [(1, 5), (7, 11), (10, 12), (15, 15)])
def test_undo_keeps_later_wounds_and_healing_and_stops_at_the_maximum(since, undone):
    guard = BothWays(8, 4)
    guard.set_hp(since)
    guard.undo()
    guard.assert_both_have(undone)


@pytest.mark.parametrize(
    ("damage", "since", "wakes"), [(3, 9, True), (3, 1, True), (3, 0, False), (14, -2, True), (14, -3, False)]
)
def test_a_sleeper_who_is_wounded_to_zero_does_not_wake(damage, since, wakes):
    guard = BothWays(12, damage)
    guard.set_hp(since)
    sleeper = {"hit_points": guard.on_page, "hp_after": guard.earlier["hp_after"], "rounds": 1}
    assert guard.foundry.send("wake", hp_after=guard.writes["hp_after"])["wakes"] is wakes
    assert call(op="count_down", sleepers={"guard": sleeper})["woken"] == (["guard"] if wakes else [])


@pytest.mark.parametrize(
    ("since", "refusal"), [(-18, None), (-19, "too_late_to_spare"), (5, "too_late_to_spare")]
)
def test_it_is_too_late_to_spare_once_the_hit_points_have_changed(since, refusal):
    guard = BothWays(12, 30)
    guard.set_hp(since)
    if_spared = guard.blow["if_spared"]
    replies = [
        guard.foundry.send("spare", scenario=if_spared["scenario"], earlier=guard.writes, rolls=[]),
        call(op="spare_blow", hit_points=guard.on_page, **guard.earlier, **if_spared),
    ]
    assert [reply.get("error", {}).get("code") for reply in replies] == [refusal] * 2


@pytest.mark.parametrize(
    ("result", "hp", "gets_up"),
    [("dying", "2", True), ("dying", "-1", False), ("dying", "-", False), ("dead", "2", False)],
)
def test_with_no_time_passing_only_the_dying_who_are_healed_get_up(result, hp, gets_up):
    down = {"hit_points": {"hp": hp, "temp_hp": 0, "max_hp": 9}, "hp_after": -3, "result": result}
    sleepers = {"down": down | {"rounds": None}, "asleep": down | {"rounds": 1, "result": "knocked_out"}}
    reply = call(op="count_down", sleepers=sleepers, passing="nothing")
    assert (reply["woken"], reply["rounds"]) == (["down"] * gets_up, {"down": None, "asleep": 1})


def test_a_rule_may_have_german_dice():
    text = 'name = "Nap"\n[[step]]\nkind = "damage"\ndice = "1W6"\n[[step]]\nkind = "knockout"\ndice = "2W4"'
    scenario = CLUB | {"ruleset": {"text": text}}
    assert call(op="blow", scenario=scenario, rolls=[3])["need"]["dice"] == "2d4"
