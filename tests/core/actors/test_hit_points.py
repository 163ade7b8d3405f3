"""What the rules see of a victim's hit points."""

import pytest

from mugging.actors.hit_points import HitPoints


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
