"""The temporary damage on one victim: each blow's share of it, and how that heals.

Shares are listed oldest first, and only the oldest is healing. For example, two blows each leave 5 points
that heal every round. After 7 rounds the first share is gone, and the second has 3 points left.
"""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from mugging.parsing.model import Model
from mugging.scenario.fields import MAX_HP, HealsEvery

MAX_SHARES = 100
"""The most shares on one victim. Past that, the two oldest become one."""

BlowId = Annotated[str, Field(max_length=100)]


class Share(Model):
    """What is left of one blow's temporary damage.

    Attributes:
        blow: The id of that blow. It is empty for points that the GM added.
        heals_every: The rounds that each point takes to heal.
        waited: The rounds that have passed since it last healed a point.
    """

    blow: BlowId = ""
    points: Annotated[int, Field(ge=1, le=MAX_HP)]
    heals_every: HealsEvery
    waited: Annotated[int, Field(ge=0)] = 0

    @property
    def rounds_left(self) -> int:
        """How long it takes to heal, once it is the oldest."""
        return self.points * self.heals_every - min(self.waited, self.heals_every - 1)


Shares = Annotated[list[Share], Field(max_length=MAX_SHARES, fail_fast=True)]


class StoredDamage(Model):
    """A victim's `shares` as they were stored, and the rounds that have passed since then."""

    shares: Shares = Field(default=[])
    rounds_passed: Annotated[int, Field(ge=0)] = 0

    @property
    def shares_now(self) -> list[Share]:
        """What is left of the shares."""
        return healed(self.shares, self.rounds_passed)


class Tally(TypedDict):
    """A victim's `shares`, their `total`, and the rounds until all of it has healed."""

    shares: list[Share]
    total: int
    rounds_left: int


def tally(shares: Sequence[Share]) -> Tally:
    """`shares`, as a reply gives them."""
    rounds_left = sum(share.rounds_left for share in shares)
    return {"shares": list(shares), "total": total_of(shares), "rounds_left": rounds_left}


def total_of(shares: Sequence[Share]) -> int:
    """The points in all the `shares`, up to the most that a scenario can hold."""
    return min(sum(share.points for share in shares), MAX_HP)


def healed(shares: Sequence[Share], rounds: int) -> list[Share]:
    """What is left of `shares` after `rounds` have passed."""
    for place, share in enumerate(shares):
        if rounds < share.rounds_left:
            spent = share.points * share.heals_every - share.rounds_left + rounds
            points, waited = divmod(spent, share.heals_every)
            oldest = share.model_copy(update={"points": share.points - points, "waited": waited})
            return [oldest, *shares[place + 1 :]]
        rounds -= share.rounds_left
    return []


def without(shares: Sequence[Share], blow_id: str) -> list[Share]:
    """`shares` after that blow is undone. What has already healed of its share is not taken off again."""
    return [share for share in shares if not blow_id or share.blow != blow_id]


def corrected(shares: Sequence[Share], total: int, heals_every: int | None, blow_id: str = "") -> list[Share]:
    """`shares`, changed to come to `total`. Points come off the oldest, and are added as a new share.

    Args:
        shares: As they are now.
        total: What they should come to.
        heals_every: The rate of a new share. If None, it is the newest share's, or else a point a round.
        blow_id: The blow that a new share belongs to, if any.
    """
    if total == total_of(shares):
        return list(shares)
    extra = total - sum(share.points for share in shares)
    if extra < 0:
        return _less(shares, -extra)
    rate = heals_every or (shares[-1].heals_every if shares else 1)
    longer = [*shares, Share(blow=blow_id, points=extra, heals_every=rate)]
    if len(longer) > MAX_SHARES:
        first, second = longer[:2]
        longer[:2] = [first.model_copy(update={"blow": "", "points": first.points + second.points})]
    return longer


def _less(shares: Sequence[Share], points: int) -> list[Share]:
    left = []
    for share in shares:
        if share.points > points:
            left.append(share.model_copy(update={"points": share.points - points}))
        points = max(points - share.points, 0)
    return left
