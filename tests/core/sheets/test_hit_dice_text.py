"""A monster's hit dice, as compendiums and GMs write them."""

import pytest

from tests.support.encounters import Ambush, change


@pytest.mark.parametrize(
    ("written", "dice", "level"),
    [
        ("4+1", "4d8+1", 4),
        ("6+3**", "6d8+3", 6),
        ("1-1", "1d8-1", 0),
        ("1-1 hp", "1d8-1", 0),
        ("1/2", "1d4", 0),
        ("10 + 1d4hp", "10d8+1d4", 10),
        ("15 + 1d6+1 hit points", "15d8+1d6+1", 15),
        ("10+d4", "10d8+1d4", 10),
        ("8+2hp", "8d8+2", 8),
        ("7 HD + 3 hp", "7d8+3", 7),
        ("4+1 HD", "4d8+1", 4),
        ("2W8+1", "2d8+1", 2),
        ("7 TW + 3 TP", "7d8+3", 7),
        ("3, " + "and so on " * 30, None, 3),
        ("8 + 1-2", "8d8+1d2", 8),
        ("12 + 2-7 hp", "12d8+1d6+1", 12),
        ("10d8+1d4hp", "10d8+1d4", 10),
        ("1d4hp", "1d4", 0),
        ("1-4 hp", "1d4", 0),
        ("1 hp", "1", 0),
        ("8 (40 hp)", "40", 8),
        ("1/2 (1d4 hp)", "1d4", 0),
        ("3-5", None, 3),
        ("3 + some", None, 3),
        ("0", None, 0),
    ],
)
def test_a_monster_with_no_hit_points_has_its_whole_hit_dice(written, dice, level):
    ambush = Ambush("swords-wizardry", hp=0, ruleset="thiefs_handbook")
    change(ambush.guard, {"hd": written})
    hp, read_level = ambush.values("victim.hp", "victim.level")
    assert (hp and str(hp), read_level) == (dice, level)
