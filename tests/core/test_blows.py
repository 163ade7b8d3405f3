"""What a blow stores, what sparing and Undo restore, and who can wake."""

import pytest

from mugging import MuggingError, Outcome, blows
from mugging.actors.hit_points import HitPoints
from tests.support.scenarios import scenario


def ending(damage, result="standing", steps=()):
    """Plays any scenario to this outcome."""
    return lambda _scenario: Outcome(result, [], damage, 0, None, [], list(steps))


def stored(hit_points, *outcome):
    struck = blows.strike(scenario(), hit_points, ending(*outcome))
    return struck.after.on_sheet, struck.lost


def spared(hit_points, left_at, lost):
    return blows.spare(scenario(), hit_points, ending(0, "knocked_out"), left_at=left_at, lost=lost)


@pytest.mark.parametrize(("damage", "left", "hp", "temp"), [(2, 8, 0, 2), (3, 8, 0, 3), (5, 6, 2, 3)])
def test_a_blow_takes_temporary_points_before_real_ones(damage, left, hp, temp):
    assert stored(HitPoints(8, temp=3), damage) == (left, {"hp": hp, "temp": temp})


@pytest.mark.parametrize(
    ("damage", "from_effects", "temp"), [(0, {}, 0), (1, {"aid": 1}, 0), (4, {"aid": 2, "ward": 1}, 1)]
)
def test_a_blow_takes_the_temporary_points_of_effects_before_the_sheets_own(damage, from_effects, temp):
    hit_points = HitPoints(8, temp=7, temp_effects={"aid": 2, "ward": 1})
    struck = blows.strike(scenario(), hit_points, ending(damage))
    assert (struck.from_effects, struck.lost) == (from_effects, {"hp": 0, "temp": temp})
    assert (struck.after.on_sheet, struck.after.own_temp) == (8, 4 - temp)


@pytest.mark.parametrize(
    ("floor", "result", "left"),
    [(None, "dead", -4), (0, "dead", 0), (0, "knocked_out", 1), (-3, "standing", -2), (-10, "dying", -4)],
)
def test_only_the_dead_are_stored_at_the_game_systems_floor(floor, result, left):
    after = stored(HitPoints(2, floor=floor), 6, result)
    assert after == (left, {"hp": 2 - left, "temp": 0})


def test_typed_points_replace_the_sheets_only_if_the_blow_wounds():
    hit_points = HitPoints(8, typed=1)
    was_spared = {"code": "zero.knocked_out", "values": {}, "audience": "victim"}
    assert stored(hit_points, 0, "miss")[0] == 8
    assert stored(hit_points, 1, "dying")[0] == 0
    assert stored(hit_points, 0, "knocked_out", [was_spared]) == (1, {"hp": 7, "temp": 0})


def test_an_empty_sheet_gets_the_typed_points_even_from_a_miss():
    assert stored(HitPoints(None, typed=5), 0, "miss") == (5, {"hp": 0, "temp": 0})


def test_sparing_leaves_one_point_and_undo_then_restores_the_rest():
    knockout = spared(HitPoints(-2), -2, {"hp": 6, "temp": 1})
    assert (knockout.after.on_sheet, knockout.lost) == (1, {"hp": 3, "temp": 1})
    assert blows.undo(knockout.after, knockout.lost) == HitPoints(4, temp=1)


@pytest.mark.parametrize("now", [-3, 2])
def test_a_victim_wounded_or_healed_since_the_blow_cannot_be_spared(now):
    with pytest.raises(MuggingError) as caught:
        spared(HitPoints(now), -2, {"hp": 6, "temp": 0})
    assert caught.value.code == "too_late_to_spare"


@pytest.mark.parametrize(
    ("now", "most", "left"), [(6, 10, 10), (3, 10, 7), (9, 10, 10), (12, 10, 12), (9, None, 13)]
)
def test_undo_keeps_later_changes_and_stops_at_the_maximum(now, most, left):
    assert blows.undo(HitPoints(now, most=most), {"hp": 4, "temp": 0}).on_sheet == left


@pytest.mark.parametrize(
    ("now", "left_at", "wakes"),
    [(1, 5, True), (0, 5, False), (-2, -2, True), (-3, -2, False), (None, 5, True)],
)
def test_a_victim_wakes_unless_wounded_to_zero_or_fewer_since(now, left_at, wakes):
    assert (blows.state_on_waking(HitPoints(now), "knocked_out", left_at) == "out") is wakes
