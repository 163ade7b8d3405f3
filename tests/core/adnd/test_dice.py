from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from mugging import MuggingError
from mugging.adnd.dice import Dice


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("1D6 + 1", "1d6+1"),
        ("d6", "1d6"),
        ("1W8 + w4", "1d8+1d4"),
        (" 2 d 4 ", "2d4"),
        ("1d4 \N{MINUS SIGN} 1", "1d4-1"),
        ("1d6+1d4+2-1", "1d6+1d4+1"),
        ("\N{FULLWIDTH DIGIT ONE}\N{FULLWIDTH LATIN SMALL LETTER D}6", "1d6"),
        (3, "3"),
        ("2-7", "1d6+1"),
        ("2 \N{EN DASH} 8", "2d4"),
        ("3-12", "3d4"),
        ("2-4", "1d3+1"),
        ("1-2", "1d2"),
        ("0-3", "1d4-1"),
        ("4-14", "2d6+2"),
        ("2-7+1", "1d6+2"),
        ("2-8 - 1", "2d4-1"),
        ("1-6+1d4", "1d6+1d4"),
        ("20d20", "20d20"),
    ],
)
def test_dice_are_read_as_people_type_them(typed, read):
    assert str(Dice.parse(typed)) == read


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("1d6-1d4", "dice_subtracted"),
        ("0d6", "dice_zero"),
        ("d0", "dice_zero"),
        ("21d2", "dice_limit"),
        ("20d20+1", "dice_limit"),
        ("99999999999d99999999999", "dice_limit"),
        ("7-2", "dice_range"),
        ("1+2-7", "dice"),
        ("2-1d4", "dice_subtracted"),
        ("1d6 1", "dice"),
        ("1d6+", "dice"),
        ("1d6/1d8", "dice"),
        ("", "dice"),
        ("1+" * 500 + "1", "too_long"),
    ],
)
def test_what_is_not_dice_is_refused_with_the_reason(typed, code):
    with pytest.raises(MuggingError) as caught:
        Dice.parse(typed)
    assert caught.value.code == code


def test_a_roll_is_asked_for_without_its_flat_part():
    dice = Dice.parse("1d6+1d4+3")
    assert (dice.rolled, dice.low, dice.high) == ("1d6+1d4", 2, 10)


def test_the_ways_to_each_total_are_those_of_counting_the_faces():
    counted = Counter(map(sum, product(range(1, 7), range(1, 7), range(1, 5))))
    assert dict(Dice.parse("2d6+1d4").ways) == counted


def test_whatever_is_accepted_is_shown_in_a_form_that_reads_back_the_same():
    rng, accepted = Random(1), set()

    def term(most):
        return rng.choice(["", "d", f"{rng.choice('0123456789٣')}d"]) + str(rng.randint(0, most))

    for _ in range(3000):
        typed = term(99) + "".join(rng.choice("+-") + term(9) for _ in range(rng.randint(0, 3)))
        with suppress(MuggingError):
            accepted.add(Dice.parse(typed))
    assert len(accepted) > 500
    assert [dice for dice in accepted if Dice.parse(str(dice)) != dice] == []
