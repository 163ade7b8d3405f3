"""The unit in which work is counted before it is done, and how much of it one reply may take.

One unit is one name, number or sign of a formula, worked out once. That is at most 50 nanoseconds in CPython.
A count takes no account of what is cached, so the same request always gets the same reply.
"""

from typing import NamedTuple

from mugging.errors import MuggingError

MOST_WORK = 5_000_000
"""The most for one reply, with the loading of its rule files. It is at most a quarter of a second."""

PART_WORK = 3_000_000
"""Where a reply that can come in parts ends its part."""

_LEAST_FOR_ODDS = 1_000_000
"""It is enough for any one rule set against a victim whose hit points are a number."""

STEP_WORK = 20
"""The work of passing one step, besides that of its formulas."""


class Cost(NamedTuple):
    """The work that a rule set's odds take.

    Attributes:
        once: For setting it up for an attempt.
        each_hp: For each number of hit points that the victim may have.
        each_total: For each total of the damage dice at each of those, besides the `steps` themselves.
        steps: How many steps each total passes.
    """

    once: int
    each_hp: int
    each_total: int
    steps: int


def left_for_odds(spent: int) -> int:
    """The most work that a reply may put into odds, when it has `spent` this on its files and sheets."""
    return max(MOST_WORK - spent, _LEAST_FOR_ODDS)


def check_work(work: int, most: int) -> None:
    """Refuse odds that would take more than the `most` work.

    Raises:
        MuggingError: They would.
    """
    if work > most:
        raise MuggingError("too_costly", work=f"{work:,}", limit=f"{most:,}")
