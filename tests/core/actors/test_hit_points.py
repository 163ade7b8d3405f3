"""What the rules see of a victim's hit points, what a blow stores, and what Undo gives back."""

import pytest

from mugging import MuggingError, Outcome
from mugging.actors.hit_points import HitPoints
from mugging.rules.outcome import step


def blow(damage, result="standing", steps=()):
    return Outcome(result, [], damage, 0, None, [], list(steps))


@pytest.mark.parametrize(
    ("hit_points", "seen"),
    [
        (HitPoints(8), 8),
        (HitPoints(8, temp=3), 11),
        (HitPoints(8, temp=-3), 8),
        (HitPoints(0, temp=3), 0),
        (HitPoints(8, typed=5, temp=3), 8),
        (HitPoints(None, typed=5), 5),
    ],
)
def test_the_rules_see_typed_points_first_and_temporary_ones_only_above_zero(hit_points, seen):
    assert hit_points.for_the_rules == seen


@pytest.mark.parametrize(("damage", "stored", "hp", "temp"), [(2, 8, 0, 2), (3, 8, 0, 3), (5, 6, 2, 3)])
def test_a_blow_takes_temporary_points_before_real_ones(damage, stored, hp, temp):
    assert HitPoints(8, temp=3).after_blow(blow(damage)) == (stored, {"hp": hp, "temp": temp})


@pytest.mark.parametrize(
    ("damage", "from_effects", "temp"), [(0, {}, 0), (1, {"aid": 1}, 0), (4, {"aid": 2, "ward": 1}, 1)]
)
def test_a_blow_takes_the_temporary_points_of_effects_before_the_sheets_own(damage, from_effects, temp):
    hit_points = HitPoints(8, temp=7, temp_effects={"aid": 2, "ward": 1})
    assert hit_points.from_effects(blow(damage)) == from_effects
    assert hit_points.after_blow(blow(damage)) == (8, {"hp": 0, "temp": temp})
    assert hit_points.temp_to_store(-temp) == 4 - temp


@pytest.mark.parametrize(
    ("floor", "result", "stored"),
    [(None, "dead", -4), (0, "dead", 0), (0, "knocked_out", 1), (-3, "standing", -2), (-10, "dying", -4)],
)
def test_only_the_dead_are_stored_at_the_game_systems_floor(floor, result, stored):
    after = HitPoints(2, floor=floor).after_blow(blow(6, result))
    assert after == (stored, {"hp": 2 - stored, "temp": 0})


def test_typed_points_replace_the_sheets_only_if_the_blow_wounds():
    hit_points = HitPoints(8, typed=1)
    spared = blow(0, "knocked_out", [step("zero.knocked_out", "victim")])
    assert hit_points.after_blow(blow(0, "miss"))[0] == 8
    assert hit_points.after_blow(blow(1, "dying"))[0] == 0
    assert hit_points.after_blow(spared) == (1, {"hp": 7, "temp": 0})


def test_an_empty_sheet_gets_the_typed_points_even_from_a_miss():
    assert HitPoints(None, typed=5).after_blow(blow(0, "miss")) == (5, {"hp": 0, "temp": 0})


def test_sparing_leaves_one_point_and_undo_then_restores_the_rest():
    stored, taken = HitPoints(-2).after_sparing(-2, {"hp": 6, "temp": 1})
    assert (stored, taken) == (1, {"hp": 3, "temp": 1})
    assert HitPoints(stored).after_undo(taken) == 4


@pytest.mark.parametrize("now", [-3, 2])
def test_a_victim_wounded_or_healed_since_the_blow_cannot_be_spared(now):
    with pytest.raises(MuggingError) as caught:
        HitPoints(now).after_sparing(-2, {"hp": 6, "temp": 0})
    assert caught.value.code == "too_late_to_spare"


@pytest.mark.parametrize(
    ("now", "most", "stored"), [(6, 10, 10), (3, 10, 7), (9, 10, 10), (12, 10, 12), (9, None, 13)]
)
def test_undo_keeps_later_changes_and_stops_at_the_maximum(now, most, stored):
    assert HitPoints(now, most=most).after_undo({"hp": 4, "temp": 0}) == stored


@pytest.mark.parametrize(
    ("now", "left_at", "wakes"),
    [(1, 5, True), (0, 5, False), (-2, -2, True), (-3, -2, False), (None, 5, True)],
)
def test_a_victim_wakes_unless_wounded_to_zero_or_fewer_since(now, left_at, wakes):
    assert HitPoints(now).can_wake(left_at) is wakes
