"""Whether a request is routine, which means that it needs no click from the GM."""

from collections.abc import Mapping
from typing import Literal

from typing_extensions import TypedDict

from mugging.foundry.permission import Action, Permission, ReasonToAsk, permission
from mugging.foundry.requests import AboutPair
from mugging.sheets.sheet import Sheet

Awareness = Literal["unmarked", "heard", "no_chance", "unrolled"]
ReasonCode = (
    Literal[
        "absent",
        "alert",
        "new_finds",
        "unusual_rules",
        "broken",
        "missing",
        "each_blow",
        "guessed",
        "passing",
        "lethal",
    ]
    | Awareness
    | ReasonToAsk
)


class Reason(TypedDict):
    """Why a request is not routine, with the keys of any facts that it is about.

    Attributes:
        code: `guessed` is for guesses that can be remembered, and `passing` for those that cannot.
            `each_blow` is for a rule file's own values about the blow that are missing.
    """

    code: ReasonCode
    facts: list[str]


class MayReply(Permission):
    """What stands in the way.

    Attributes:
        routine: Whether a first search or a tie needs no GM. For a blow, see the reply to `read`.
        not_routine: Why it does, unless it is barred.
    """

    routine: bool
    not_routine: list[Reason]


def with_routine(may: Permission, action: Action, request: AboutPair, thief: Sheet | None) -> MayReply:
    """Add to a permission whether the request is routine."""
    why = reasons(doubts(action, request, thief))
    return {**may, "routine": action != "strike" and not why and not may["barred_by"], "not_routine": why}


def doubts(action: Action, request: AboutPair, thief: Sheet | None) -> dict[ReasonCode, object]:
    """The reasons to ask that need no rule set, each with whether it holds.

    An earlier approval of this thief excuses none of them. A blow's `request` covers the search after it.
    """
    return {
        # A request that names no thief was stored by 0.2.0, and its distance is unknown.
        "absent": request.gm_was_absent or thief is None,
        **dict.fromkeys(permission(action, request, thief)["needs_gm"], True),
        "alert": request.alertness == "alert",
        "new_finds": request.finds == "new" or (action == "rob" and request.finds is None),
        "unusual_rules": request.unusual_rules,
    }


def reasons(
    applies: Mapping[ReasonCode, object], facts: Mapping[ReasonCode, list[str]] | None = None
) -> list[Reason]:
    """The reasons that apply, each with its `facts`."""
    return [{"code": code, "facts": (facts or {}).get(code, [])} for code, is_so in applies.items() if is_so]
