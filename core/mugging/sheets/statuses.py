"""The statuses that a blow can give its victim."""

from typing_extensions import TypedDict


class Status(TypedDict):
    """A status to put on the victim.

    Attributes:
        ids: The first of these that the world defines is used.
        ends_on_waking: Whether waking removes it. If not, only Undo does.
        overlay: Whether its icon covers the token.
    """

    ids: list[str]
    ends_on_waking: bool
    overlay: bool


def status(*ids: str, ends_on_waking: bool = False, overlay: bool = False) -> Status:
    """A status to put on the victim."""
    return {"ids": list(ids), "ends_on_waking": ends_on_waking, "overlay": overlay}


UNCONSCIOUS = status("unconscious", ends_on_waking=True, overlay=True)
PRONE = status("prone")
DEAD = status("dead", overlay=True)

SENSELESS = ["unconscious", "dying", "dead"]
"""Whoever has one of these is out, in any game system."""
