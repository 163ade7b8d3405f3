"""No request holds the engine for long: it is answered whole, or in parts, or refused before any work."""

import pytest

from mugging.parsing import text
from mugging.parsing.limits import MAX_TIMED_VICTIMS
from mugging.protocol import roster_of_sheets
from mugging.rulefile import loader
from mugging.rules.work import MOST_WORK, PART_WORK, STEP_WORK
from mugging.rulesets import RULESETS, text_of_ruleset
from tests.support.costly import (
    BY_HP_LEFT,
    COSTLY_RULE,
    copies,
    heavy,
    long_formulas,
    typed_roster,
    unknown_names,
)
from tests.support.encounters import Ambush, change
from tests.support.rule_files import SAVE, rule
from tests.support.scenarios import call, data

COSTLY = {"text": COSTLY_RULE}


def calls_to(monkeypatch, module, name):
    """A list that gains the arguments of each call."""
    calls, original = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or original(*given))
    return calls


@pytest.fixture
def small_parts(monkeypatch):
    """Parts a fiftieth of the real size, so that small dice fill several."""
    for module in ("odds_data", "roster.rows"):
        monkeypatch.setattr(f"mugging.{module}.PART_WORK", PART_WORK // 50)
    return PART_WORK // 50


@pytest.mark.parametrize(
    "request_",
    [
        {"op": "odds", "scenario": heavy(ruleset=COSTLY)},
        {"op": "compare", "scenario": heavy()},
        {"op": "compare", "scenario": heavy("2d20", "4d20"), "others": copies(COSTLY_RULE)},
        {"op": "chart", "scenario": heavy(hp=1, ruleset=COSTLY)},
        typed_roster("20d20", "20d20", others=copies(BY_HP_LEFT)),
    ],
    ids=["odds", "compare", "files that each fit", "chart", "roster"],
)
def test_a_request_past_the_limit_is_refused_before_its_odds_are_begun(request_, steps_taken):
    assert call(**request_)["error"]["code"] == "too_costly"
    assert steps_taken() < 40 * 381  # Counting may look at each damage total, once for each rule set.


def test_a_table_with_eight_rule_sets_of_its_own_and_a_dragon_gets_whole_replies():
    others = [each for id in RULESETS for each in copies(text_of_ruleset(id), 2)]
    others = [each | {"id": str(number)} for number, each in enumerate(others)]
    case = heavy("2d8", "20d8")
    assert len(call(op="compare", scenario=case, others=others)["odds"]) == 12
    assert len(call(op="chart", scenario=case, others=others)["hp"]) == 100
    (row,) = call(**typed_roster("2d8", "20d8", others=others))["victims"]
    assert [sum(bool(cell["knocked_out"]) for cell in cells.values()) for cells in row["prospects"]] == [
        12
    ] * 4


def test_a_chart_in_parts_is_the_whole_chart(small_parts, steps_taken):
    request = {"op": "chart", "scenario": heavy("2d6", 1), "max_hp": 250}
    whole, parts, start = call(**request), [], 0
    while start is not None:
        before = steps_taken()
        parts.append(call(**request, start=start))
        start = parts[-1].get("next")
        assert (steps_taken() - before) * STEP_WORK <= small_parts
    assert len(parts) > 2
    assert "next" not in whole
    assert [hp for part in parts for hp in part["hp"]] == whole["hp"]
    for kind in ("knocked_out", "death"):
        assert {id: [y for part in parts for y in part[kind][id]] for id in RULESETS} == whole[kind]


def test_the_costliest_chart_still_comes_a_few_points_at_a_time(steps_taken):
    reply = call(op="chart", scenario=heavy(hp=1), others=copies(COSTLY_RULE), start=50)
    assert (reply["hp"][0], reply["next"], len(reply["knocked_out"])) == (51, reply["hp"][-1], 12)
    assert steps_taken() * STEP_WORK <= PART_WORK


def test_a_row_in_parts_is_the_whole_row_and_no_part_comes_unasked(small_parts, steps_taken):
    request = typed_roster("2d6", "5d8", victims=2)
    whole, joined, start = call(**request), [{} for _ in range(4)], 0
    assert ("next" not in whole, len(whole["victims"])) == (True, 1)
    starts = []
    while start is not None:
        before = steps_taken()
        starts.append(start)
        reply = call(**request, start=start)
        assert (steps_taken() - before) * STEP_WORK <= small_parts
        for known, more in zip(joined, reply["victims"][0]["prospects"], strict=True):
            assert known.keys().isdisjoint(more)
            known |= more
        start = reply.get("next")
    assert len(starts) > 2
    assert joined == whole["victims"][0]["prospects"]


def test_a_slow_row_waits_for_a_reply_of_its_own():
    request = typed_roster("20d20", 5, start=0)
    request["victims"] = [{"values": {"victim.hp": hp}} for hp in (5, "20d20", 6)]
    reply = call(**request)
    assert ([row["hp"] for row in reply["victims"]], reply.get("next")) == (["5"], None)


def test_a_roster_in_parts_marks_only_the_odds_that_are_past_the_limit():
    request = typed_roster("20d20", "20d20", thieves=1, others=[COSTLY], start=2)
    (cells,) = call(**request)["victims"][0]["prospects"]
    marks = {id: (cell.get("too_costly"), cell["knocked_out"] is None) for id, cell in cells.items()}
    assert marks == {
        "thiefs_handbook": (None, False),
        "combat_and_tactics": (True, True),
        "file": (True, True),
    }


def test_the_page_can_strike_a_blow_whose_odds_are_past_the_limit(steps_taken):
    case = heavy(ruleset=COSTLY) | {"victim": {"hp": "20d20", "immune": True}}
    odds = call(op="review", scenario=case)["odds"]
    assert list(odds) == [*RULESETS, "file"]
    assert [id for id, each in odds.items() if each.get("too_costly")] == ["combat_and_tactics", "file"]
    assert [id for id, each in odds.items() if not each["chances"]] == ["combat_and_tactics", "file"]
    assert (odds["file"]["blocked_by"], odds["file"]["conditions"]["immune"]) == (["immune"], "broken")
    assert steps_taken() * STEP_WORK <= MOST_WORK
    assert call(op="blow", scenario=case | {"waive": ["immune"]}, seed=1)["outcome"]["damage"] >= 20


@pytest.mark.parametrize(("zero_hp", "lethal"), [("deaths_door", None), ("spare", "0")])
def test_the_gm_can_approve_a_blow_whose_odds_are_past_the_limit_and_is_warned_if_it_may_kill(
    zero_hp, lethal
):
    ambush = Ambush("ose", hp=0)
    change(ambush.guard, {"hp.hd": "20d20"})
    ambush.request |= {"ruleset": COSTLY, "zero_hp": zero_hp, "given": {"weapon.damage": "20d20"}}
    prompt = ambush.read()
    assert (prompt["ready"], prompt["odds"]["chances"], prompt["lethal"]) == (True, None, lethal)
    assert "too_costly" in [notice["code"] for notice in prompt["notices"]]
    asks_as_lethal = "lethal" in [reason["code"] for reason in prompt["not_routine"]]
    assert asks_as_lethal == prompt["can_spare"] == (lethal is None)
    outcome, _ = ambush.strike({"hit_dice": 400, "damage": 20, "check_2": 20})
    assert (outcome["result"], outcome["hp_after"]) == ("standing", 380)


@pytest.mark.parametrize(
    ("more", "code"),
    [
        ({"others": [{"text": f"broken {number}"} for number in range(3000)]}, "too_many"),
        ({"others": copies(long_formulas(), 2)}, "others_too_large"),
        ({"Others": [{"TEXT": each["text"]} for each in copies(long_formulas(), 2)]}, "others_too_large"),
        (
            {"others": copies(long_formulas(), 1), "scenario": data(ruleset={"text": long_formulas()})},
            "others_too_large",
        ),
    ],
    ids=["broken files", "long files", "loose spelling", "with the one in use"],
)
def test_too_many_rule_files_are_refused_before_any_in_others_is_loaded(more, code, monkeypatch):
    loaded = calls_to(monkeypatch, loader, "examine")
    error = call(**{"op": "compare", "scenario": data()} | more)["error"]
    assert (error["code"], error["field"]) == (code, "others")
    assert not any("broken" in text or text.endswith("# 0\n") for (text,) in loaded)


def test_the_slowest_file_to_load_is_compared_and_played_by_itself():
    file = {"text": long_formulas()}
    odds = call(op="compare", scenario=data(ruleset=file), others=[file, {"text": "x" * 30_000}])["odds"]
    assert odds["file"]["chances"]["knocked_out"] == "1"


def test_a_file_full_of_unknown_names_has_each_marked_and_the_first_few_get_suggestions(monkeypatch):
    compared = calls_to(monkeypatch, text, "SequenceMatcher")
    faults = call(op="check_rules", text=unknown_names())["faults"]
    assert ["strength_damage" in fault["message"] for fault in faults] == [True] * 10 + [False] * 170
    assert len(compared) < 10 * 40


def test_a_file_full_of_unknown_keys_has_each_marked_and_the_first_few_get_suggestions():
    file = rule(SAVE | {f"passes_whn{number}": 1 for number in range(50)})
    faults = call(op="check_rules", text=file)["faults"]
    assert [bool(fault["values"]["hint"]) for fault in faults] == [True] * 10 + [False] * 40


def sheet(items):
    return {"type": "npc", "items": [{"name": f"item {number}"} for number in range(items)]}


def test_a_roster_of_large_sheets_reads_only_those_that_it_answers_for(small_parts, monkeypatch):
    read = calls_to(monkeypatch, roster_of_sheets, "victim_from")
    victims = [sheet(200)] * 30 + [{"items": "never validated"}]
    reply = call(op="roster_of_sheets", system="ose", thieves=[{"sheet": sheet(0)}], victims=victims)
    assert len(reply["victims"]) == len(read) == 1


def test_thieves_who_carry_too_much_between_them_are_refused_but_one_never_is():
    request = {"op": "roster_of_sheets", "system": "ose", "victims": [sheet(0)]}
    assert call(**request, thieves=[{"sheet": sheet(2000)}] * 4)["error"]["code"] == "thieves_too_large"
    assert call(**request, thieves=[{"sheet": sheet(2000)}])["ok"]
    assert call(**request | {"victims": 5}, thieves=[])["error"]["code"] == "not_list"


def test_time_passes_for_thousands_of_victims_but_not_for_more():
    for op, key in (("count_down", "sleepers"), ("temporary_damage", "victims")):
        error = call(op=op, **{key: dict.fromkeys(range(MAX_TIMED_VICTIMS + 1))})["error"]
        assert (error["code"], error["field"]) == ("too_many", key)
