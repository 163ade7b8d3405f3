"""Whether a request is routine, which means that it needs no click from the GM."""

from collections.abc import Mapping
from typing import Literal

from typing_extensions import TypedDict

from mugging.foundry.permission import Action, ReasonToAsk, permission
from mugging.foundry.requests import AboutPair
from mugging.sheets.sheet import Sheet

Awareness = Literal["unmarked", "heard", "no_chance", "unrolled"]
ReasonCode = (
    Literal["absent", "alert", "new_finds", "broken", "missing", "guessed", "passing", "lethal"]
    | Awareness
    | ReasonToAsk
)


class Reason(TypedDict):
    """Why a request is not routine, with the keys of any facts that it is about.

    Attributes:
        code: `guessed` is for guesses that can be remembered, and `passing` for those that cannot.
    """

    code: ReasonCode
    facts: list[str]


def doubts(action: Action, request: AboutPair, thief: Sheet | None) -> dict[ReasonCode, object]:
    """The reasons to ask that need no rule set, each with whether it holds.

    An earlier approval of this thief excuses none of them. A blow's `request` covers the search after it.
    """
    return {
        # A request that names no thief is from before this release, and its distance is unknown.
        "absent": request.gm_was_absent or thief is None,
        **dict.fromkeys(permission(action, request, thief)["needs_gm"], True),
        "alert": request.alertness == "alert",
        "new_finds": request.finds == "new" or (action == "rob" and request.finds is None),
    }


def reasons(
    applies: Mapping[ReasonCode, object], facts: Mapping[ReasonCode, list[str]] | None = None
) -> list[Reason]:
    """The reasons that apply, each with its `facts`."""
    return [{"code": code, "facts": (facts or {}).get(code, [])} for code, is_so in applies.items() if is_so]
