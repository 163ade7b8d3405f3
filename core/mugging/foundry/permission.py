"""May this actor strike, rob or tie that one? The prompt, routine approval and every job ask here."""

from typing import Literal

from typing_extensions import TypedDict

from mugging.actors.facts import ActorFacts
from mugging.api import ruleset_of
from mugging.foundry.requests import AboutPair
from mugging.foundry.waking import out_statuses, victim_state
from mugging.rules.outcome import Result
from mugging.sheets.sheet import Sheet
from mugging.sheets.system import System

Action = Literal["strike", "rob", "tie"]
Bar = Literal["thief_down", "not_helpless", "dead"]
ReasonToAsk = Literal["too_far", "players_character", "denied", "awake"]

_REACH: dict[Action, int] = {"strike": 2, "rob": 3, "tie": 3}
"""In squares. From this far away or further, the GM is asked."""


class Permission(TypedDict):
    """What stands in the way of an action.

    Attributes:
        barred_by: Why nobody can approve it. A rule set adds its own conditions to a blow's.
        needs_gm: Why it may not be done without a click from the GM.
    """

    barred_by: list[Bar]
    needs_gm: list[ReasonToAsk]


def helpless_statuses(system: type[System]) -> frozenset[str]:
    """The statuses with which someone can be searched. So can anyone who is tied up."""
    return out_statuses(system) | system.helpless_statuses


def permission(
    action: Action,
    request: AboutPair,
    thief: Sheet | None,
    *,
    is_approved: bool = False,
    result: Result = "knocked_out",
    left_at: int = 1,
) -> Permission:
    """What stands in the way when `thief` does `action` to the victim of `request`.

    Args:
        action: Searching is part of `rob`.
        request: The victim, the distance and the table's rules.
        thief: None if the GM acts for nobody in particular.
        is_approved: Whether the GM has already let this thief do it.
        result: What the blow that felled the victim did, if one did.
        left_at: The hit points that it stored.
    """
    victim, distance = request.victim, request.distance
    is_dead = victim_state(request, result, left_at) == "dead"
    system = type(request.game)
    is_helpless = victim.tied_up or not helpless_statuses(system).isdisjoint(victim.statuses)
    is_awake = out_statuses(system).isdisjoint(victim.statuses)
    may_be_wrestled = is_helpless and not victim.tied_up
    may_resist = is_awake and (action == "tie" or (action == "rob" and may_be_wrestled))
    bars: dict[Bar, bool] = {
        "thief_down": thief is not None and _is_down(request, thief),
        "not_helpless": action == "rob" and not is_helpless,
        "dead": action == "tie" and is_dead,
    }
    is_far = distance is not None and (distance == "elsewhere" or distance >= _REACH[action])
    reasons: dict[ReasonToAsk, bool] = {
        "too_far": is_far and not is_approved,
        "players_character": request.players_character and not is_approved,
        "denied": request.denied,
        "awake": may_resist and not is_approved,
    }
    return {
        "barred_by": [bar for bar, holds in bars.items() if holds],
        "needs_gm": [reason for reason, holds in reasons.items() if holds],
    }


def _is_down(request: AboutPair, thief: Sheet) -> bool:
    return ActorFacts(request.game, thief).is_down(ruleset_of(request.ruleset), request.zero_hp)
