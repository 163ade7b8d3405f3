"""Plans a robbery or its undo: plays it on working copies, and lists the changes to each actor."""

from typing import Annotated, Literal

from typing_extensions import TypedDict

from mugging.robbery import finds, moving, purse
from mugging.robbery.approvals import ApprovedFind, counted
from mugging.robbery.changes import Changes
from mugging.robbery.finds import Find
from mugging.robbery.loot import MOST_FINDS, Loot, LootTotal, summed
from mugging.robbery.requests import AboutRobbery, WantedFind
from mugging.robbery.working_copy import WorkingCopy

Wanted = Literal["coins", "everything"] | Annotated[list[WantedFind], MOST_FINDS]


class Transfer(TypedDict):
    """Apply `to_taker` first, then `to_giver`, so that an interruption loses nothing."""

    to_taker: Changes
    to_giver: Changes


class Left(TypedDict):
    """What is left of one approval, and what its thieves can still find."""

    approved: list[ApprovedFind]
    finds: list[Find]


class Moved(TypedDict):
    """The changes that move some loot.

    Attributes:
        reversal: Rolls `transfer` back, if it cannot be finished. Its taker is the transfer's giver.
        left: For each of the `approvals`, in order.
    """

    transfer: Transfer
    reversal: Transfer
    left: list[Left]


class PurseUnrolled(TypedDict):
    """The dice to roll for the victim's purse, in order."""

    dice: list[str]


class Robbed(Moved):
    """A robbery.

    Attributes:
        goods: The loot, summed for the card.
        short: Whether some of what the thief asked for is no longer there.
    """

    loot: Loot
    goods: list[LootTotal]
    short: bool


class RobberyUndone(Moved):
    """The undoing of a robbery. What is `missing` could not be returned, as the thief no longer has it."""

    missing: list[LootTotal]


def rob(request: AboutRobbery, take: Wanted, rolls: list[int]) -> PurseUnrolled | Robbed:
    """Move what the thief wants to `take`, as far as it is approved. A new approval rolls the purse first."""
    victim, thief = request.working_copies()
    is_new = any(each.count is None for approval in request.approvals for each in approval)
    handfuls = request.unrolled() if is_new else []
    dice = [each.dice.rolled for each in handfuls if each.dice.groups]
    if len(dice) != len(rolls):
        return {"dice": dice}
    purse.fill(victim, handfuls, rolls)

    there = finds.everything(victim, request.unknown)
    approved = _approved_counts(request, there)
    in_view = finds.found(victim, there, approved[0])
    if isinstance(take, list):
        wanted = {each.key: each.count for each in take}
    else:
        wanted = {each["key"]: each["count"] for each in in_view if each["coin"] or take != "coins"}
    chosen = moving.with_contents(in_view, wanted)
    loot = moving.take(victim, thief, chosen)
    counts = {find["key"]: find["count"] for find in chosen}
    approved[0] = {key: most - counts.get(key, 0) for key, most in approved[0].items()}
    return {
        **_moved(victim, thief, _left(victim, approved, request.unknown)),
        "loot": loot,
        "goods": summed(chosen),
        "short": any(counts.get(key, 0) < count for key, count in wanted.items()),
    }


def undo(request: AboutRobbery, loot: Loot) -> RobberyUndone:
    """Return what the thief still has of `loot`. It can then be taken again under the same approval."""
    victim, thief = request.working_copies()
    approved = _approved_counts(request, finds.everything(victim, request.unknown))
    missing = moving.return_loot(thief, victim, loot)
    for each in (*loot["coins"], *loot["items"]):
        if each["key"] in approved[0]:
            approved[0][each["key"]] += each["count"]
    return {**_moved(thief, victim, _left(victim, approved, request.unknown)), "missing": missing}


def _approved_counts(request: AboutRobbery, there: list[Find]) -> list[dict[str, int]]:
    """For each approval, how many of each find may be taken. With no approvals, one that is empty."""
    counts = {find["key"]: find["count"] for find in there}
    return [counted(each, counts) for each in request.approvals or [[]]]


def _left(victim: WorkingCopy, approved: list[dict[str, int]], unknown: str) -> list[Left]:
    there = finds.everything(victim, unknown)
    return [
        {
            "approved": [ApprovedFind(key=key, count=count) for key, count in each.items()],
            "finds": finds.found(victim, there, each),
        }
        for each in approved
    ]


def _moved(giver: WorkingCopy, taker: WorkingCopy, left: list[Left]) -> Moved:
    return {
        "transfer": {"to_taker": taker.changes(), "to_giver": giver.changes()},
        "reversal": {"to_taker": giver.rollback(), "to_giver": taker.rollback()},
        "left": left,
    }
