"""Dice formulas, and the number of ways to roll each total."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from math import prod
from random import Random

from mugging.errors import MuggingError, quoted
from mugging.parsing.text import as_text, tidy

MAX_DICE = 20
MAX_TOTAL = 400

_TERM = r"(?:(\d*) ?d ?(\d+)|(\d+))"
_FORMULA = re.compile(rf"\+? ?{_TERM}(?: ?[+-] ?{_TERM})*")
_SIGNED_TERM = re.compile(rf"([+-]?) ?{_TERM}")
_LEADING_RANGE = re.compile(r"\+? ?(\d+) ?- ?(\d+)(?= ?[+-]|$)")
_GERMAN_DIE = re.compile(r"(?<![a-z])w(?= ?\d)")


@dataclass(frozen=True)
class Dice:
    """A formula such as 1d6+1d4+2. A *roll* of it is the sum of the faces, without the flat part.

    Attributes:
        groups: How many dice of how many faces. A constant has none.
        flat: What is added to the roll.
    """

    groups: tuple[tuple[int, int], ...]
    flat: int = 0

    @staticmethod
    def parse(value: object) -> "Dice":
        """Read `1d6+1`, `D6`, `1W6`, `1d6 + 1d4`, a constant, or a range as the books print it (`2-7`).

        Raises:
            MuggingError: It is in none of those forms, or is too large.
        """
        return value if isinstance(value, Dice) else _parse(as_text(value))

    def __str__(self) -> str:
        if not self.groups:
            return str(self.flat)
        return f"{self.rolled}{self.flat:+}" if self.flat else self.rolled

    @cached_property
    def rolled(self) -> str:
        """The formula without its flat part: what a player is asked to roll."""
        return "+".join(f"{count}d{faces}" for count, faces in self.groups)

    @cached_property
    def low(self) -> int:
        """The lowest roll."""
        return sum(count for count, _ in self.groups)

    @cached_property
    def high(self) -> int:
        """The highest roll."""
        return sum(count * faces for count, faces in self.groups)

    @cached_property
    def outcomes(self) -> int:
        """How many equally likely ways the dice can fall."""
        return prod(faces**count for count, faces in self.groups)

    @cached_property
    def ways(self) -> tuple[tuple[int, int], ...]:
        """Each roll, lowest first, with the number of ways to make it."""
        ways = [1]
        for count, faces in self.groups:
            for _ in range(count):
                # Adding a die replaces each count with the sum of the last `faces` counts.
                sums = [0] * faces + list(accumulate(ways + [0] * (faces - 1)))
                ways = [upto - before for before, upto in zip(sums, sums[faces:], strict=False)]
        return tuple(enumerate(ways, self.low))

    @cached_property
    def _ways_below(self) -> tuple[int, ...]:
        return (0,) * self.low + tuple(accumulate((ways for _, ways in self.ways), initial=0))

    def ways_below(self, roll: int) -> int:
        """The number of ways to roll less than `roll`."""
        if roll > self.high:
            return self.outcomes
        return self._ways_below[roll] if roll > 0 else 0

    def hit_points(self, roll: int) -> int:
        """What `roll` comes to if these are hit dice. Everyone has at least 1 hit point."""
        return max(roll + self.flat, 1)

    @cached_property
    def possible_hit_points(self) -> tuple[int, ...]:
        """The `hit_points` of each roll, in the order of `ways`."""
        return tuple(map(self.hit_points, range(self.low, self.high + 1)))

    def roll(self, rng: Random) -> int:
        """Roll the dice."""
        return sum(rng.randint(1, faces) for count, faces in self.groups for _ in range(count))


def tidy_dice(value: object) -> str:
    """`value` as tidy text, in which a German `1W8` is `1d8`."""
    return _GERMAN_DIE.sub("d", tidy(value))


@lru_cache(maxsize=256)  # The same dice then share one distribution, which is costly to work out.
def _parse(typed: str) -> Dice:
    text = tidy_dice(typed)
    if span := _LEADING_RANGE.match(text):  # `2-7+1` is a range and a plus, never the sum −4.
        ranged = _from_range(int(span[1]), int(span[2]))
        if ranged is None:
            raise MuggingError("dice_range", value=quoted(typed))
        text = f"{ranged}{text[span.end() :]}"
    dice = _from_formula(text, quoted(typed)) if _FORMULA.fullmatch(text) else None
    if dice is None or (not dice.groups and dice.flat < 0):
        raise MuggingError("dice", value=quoted(typed))
    if dice.low > MAX_DICE or dice.high + max(dice.flat, 0) > MAX_TOTAL or dice.flat < -MAX_TOTAL:
        raise MuggingError("dice_limit", value=quoted(typed), dice=MAX_DICE, total=MAX_TOTAL)
    return dice


def _from_formula(text: str, shown: str) -> Dice:
    groups, flat = [], 0
    for sign, count, faces, constant in _SIGNED_TERM.findall(text):
        if constant:
            flat += int(sign + constant)
        elif sign == "-":
            raise MuggingError("dice_subtracted", value=shown)
        else:
            groups.append((int(count or 1), int(faces)))
    if any(0 in group for group in groups):
        raise MuggingError("dice_zero", value=shown)
    return Dice(tuple(groups), flat)


def _from_range(low: int, high: int) -> Dice | None:
    if high <= low:
        return None
    for faces in (4, 6, 8, 10, 12, 20, 100):
        if low * faces == high:
            return Dice(((low, faces),))
    faces = next(faces for faces in (20, 12, 10, 8, 6, 4, 3, 2) if (high - low) % (faces - 1) == 0)
    count = (high - low) // (faces - 1)
    return Dice(((count, faces),), low - count)


D20 = Dice(((1, 20),))
D100 = Dice(((1, 100),))
