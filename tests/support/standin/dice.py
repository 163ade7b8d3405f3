"""Dice: a user's scripted totals first, then seeded random ones."""

import random
import re
from collections import defaultdict, deque

TERM = re.compile(r"([+-]?)(?:(\d*)d(\d+)|(\d+))")


class Dice:
    def __init__(self, seed):
        self._seed = seed
        self._random = {}
        self.scripts = defaultdict(deque)

    def roll(self, user_id, formula):
        """The total. Raises ValueError for a formula that is not a sum, or an impossible scripted total."""
        ranges = _ranges(formula)
        if not self.scripts[user_id]:
            generator = self._random.setdefault(user_id, random.Random(f"{self._seed} {user_id}"))
            return sum(generator.randint(*each) for each in ranges)
        total = self.scripts[user_id].popleft()
        lowest, highest = map(sum, zip(*ranges, strict=True))
        if not lowest <= total <= highest:
            raise ValueError(f"The scripted total {total} is impossible on {formula}")
        return total


def _ranges(formula):
    ranges = []
    for text in re.split(r"(?<=.)(?=[+-])", formula.replace(" ", "")):
        if not (term := TERM.fullmatch(text)):
            raise ValueError(f"The formula {formula!r} is not modelled")
        sign, count, faces, constant = term.groups()
        low, high = (1, int(faces)) if faces else (int(constant), int(constant))
        ranges += [(-high, -low) if sign == "-" else (low, high)] * int(count or 1)
    return ranges
