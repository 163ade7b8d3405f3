"""What the GM is shown of a search, to approve."""

from typing_extensions import TypedDict

from mugging.robbery import finds
from mugging.robbery.approvals import ApprovedFind
from mugging.robbery.finds import Find, GmFind
from mugging.robbery.precedents import Carried, Precedent, approved_before, carried
from mugging.robbery.purse import Handful
from mugging.robbery.requests import AboutSearch
from mugging.robbery.working_copy import WorkingCopy
from mugging.sheets.sheet import as_list

_LONGEST_HINT = 500


class Searched(TypedDict):
    """What a search would turn up.

    Attributes:
        treasure: What the sheet says in words.
        moves_coins: False if the system has no adapter, and the sheet has no usual place for coins.
        carried: The finds, as a precedent keeps them.
        precedent: What the GM allowed of these very finds before, if they have approved such a search.
    """

    finds: list[GmFind]
    treasure: str
    can_have_purse: bool
    moves_coins: bool
    carried: Carried
    precedent: list[ApprovedFind] | None


def search(request: AboutSearch, precedents: list[Precedent]) -> Searched:
    """List what the victim carries."""
    victim = request.working_copy(request.victim)
    found = _finds_for_gm(victim, request.unrolled(), request.unknown)
    now = carried(found)
    return {
        "finds": found,
        "carried": now,
        "precedent": approved_before(now, precedents),
        "treasure": _treasure_text(victim),
        "can_have_purse": request.can_have_purse,
        "moves_coins": request.layout.knows_coins_of(request.victim, request.victim.items),
    }


def _finds_for_gm(victim: WorkingCopy, unrolled: list[Handful], unknown: str) -> list[GmFind]:
    """All that `victim` carries, with the coins of their purse that are still `unrolled`."""
    layout = victim.layout
    dice_by_key = [(victim.purse_heap(each.coin).key, str(each)) for each in unrolled]

    def for_gm(find: Find) -> GmFind:
        item = finds.item_of(victim, find)
        is_secret = item is not None and item.id == find["key"] and layout.is_secret(item)
        return {
            **find,
            "dice": [dice for key, dice in dice_by_key if key == find["key"]],
            "true_name": layout.true_name(item) if item and is_secret else None,
            "item": item.id if item and item.id != find["inside"] else None,
            "hidden": finds.is_hidden(victim, find),
            "doubtful": item is not None and layout.is_natural(victim.actor, item) is None,
        }

    listed = map(for_gm, finds.everything(victim, unknown))
    return finds.coins_first([find for find in listed if find["count"] or find["dice"]])


def _treasure_text(victim: WorkingCopy) -> str:
    """What the sheet says about treasure, in words."""
    stated = map(victim.actor.raw, victim.layout.treasure_paths)
    words = [each for value in stated for each in as_list(value) or [value] if isinstance(each, str)]
    return ", ".join(words)[:_LONGEST_HINT]
