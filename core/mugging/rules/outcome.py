"""The results of the rules, as data. The message catalogue supplies the words."""

from dataclasses import dataclass
from typing import Literal, Self

from typing_extensions import TypedDict

from mugging.adnd.dice import Dice

Result = Literal["ineligible", "miss", "standing", "knocked_out", "dying", "dead"]
RESULTS: tuple[Result, ...] = ("knocked_out", "standing", "miss", "dying", "dead")
"""The results that the odds give a chance for, in the order in which they are shown."""

Roller = Literal["attacker", "victim", "gm"]
"""Whose die it is."""

Audience = Literal["all", "victim", "gm"]
"""Who may be shown a step: everyone; the GM and the victim's own player; or the GM alone."""

Values = dict[str, int | str]


class Step(TypedDict):
    """One line of the transcript. Its message is `step.<code>` in the catalogue."""

    code: str
    values: Values
    audience: Audience


@dataclass(slots=True)
class Need:
    """The next roll: the sum of `dice`, from `low` to `high`. The catalogue labels it `roll.<name>`."""

    name: str
    dice: str
    low: int
    high: int
    by: Roller

    @classmethod
    def of(cls, name: str, dice: Dice, by: Roller) -> Self:
        """The roll of `dice`, without their flat part."""
        return cls(name, dice.rolled, dice.low, dice.high, by)


@dataclass(slots=True)
class Outcome:
    """How a mugging ended.

    Attributes:
        result: The ending.
        blocked_by: For `ineligible`, the codes of the broken conditions, sorted.
        damage: Hit points really lost.
        hp_after: Hit points left.
        rounds: For `knocked_out`, how long it lasts.
        rolls: Every roll, in order. Resolving with these replays the mugging.
        steps: The transcript.
    """

    result: Result
    blocked_by: list[str]
    damage: int
    hp_after: int
    rounds: int | None
    rolls: list[int]
    steps: list[Step]


def step(code: str, audience: Audience, /, **values: int | str) -> Step:
    """One line of the transcript."""
    return {"code": code, "values": values, "audience": audience}


def term(number: int) -> str:
    """`number` as it follows another in a sum: `+ 3` or `− 2`."""
    return f"− {-number}" if number < 0 else f"+ {number}"
