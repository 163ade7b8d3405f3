"""A search that the GM has approved for the party stands for other tokens of the same actor."""

from collections.abc import Sequence
from hashlib import sha256
from math import inf

from pydantic_core import to_json

from mugging.parsing.model import Model
from mugging.robbery.approvals import Approval, ApprovedFind
from mugging.robbery.finds import GmFind


class Carried(Model):
    """What a victim carries, in a form that names nothing.

    Attributes:
        digest: It is the same for two victims only if they carry the same things.
        counts: How many there are of each find. A purse that is still to be rolled has no count.
    """

    digest: str
    counts: Approval


class Precedent(Model):
    """What a victim `carried`, and what the GM `approved` of it. A find that was struck off is left out."""

    carried: Carried
    approved: Approval


def carried(finds: Sequence[GmFind]) -> Carried:
    """Sum up `finds`, whatever their order."""
    # What an unidentified item is called depends on the GM's language.
    named = [{**find, "name": find["true_name"] or find["name"]} for find in finds]
    return Carried(
        digest=sha256(b"".join(sorted(map(to_json, named)))).hexdigest()[:16],
        counts=[
            ApprovedFind(key=each["key"], count=None if each["dice"] else each["count"]) for each in finds
        ],
    )


def approved_before(now: Carried, precedents: Sequence[Precedent]) -> Approval | None:
    """What the GM last approved of the same things, if they have not struck any of that off since.

    Args:
        now: What the victim carries.
        precedents: Oldest first.
    """
    struck_off: dict[str, float] = {}
    for precedent in reversed(precedents):
        allowed = _limits(precedent.approved)
        if precedent.carried.digest == now.digest:
            is_overruled = any(limit > struck_off.get(key, inf) for key, limit in allowed.items())
            return None if is_overruled else precedent.approved
        for key, count in _limits(precedent.carried.counts).items():
            if (limit := allowed.get(key, 0)) < count:
                struck_off[key] = min(limit, struck_off.get(key, inf))
    return None


def _limits(finds: Approval) -> dict[str, float]:
    return {each.key: inf if each.count is None else each.count for each in finds}
