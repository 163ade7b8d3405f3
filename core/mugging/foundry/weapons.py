"""Which of a thief's weapons the module offers for a mugging."""

from typing_extensions import TypedDict

from mugging.actors.facts import ActorFacts


class WeaponsReply(TypedDict):
    """Which of a thief's weapons to offer first.

    Attributes:
        fittest: The id of the one that is best for a mugging, or None if they carry none.
        not_carried: The ids of those that are kept elsewhere.
    """

    fittest: str | None
    not_carried: list[str]


def weapons_at_hand(thief: ActorFacts) -> WeaponsReply:
    """The fittest weapon of `thief`, and those that they do not carry."""
    fittest = thief.weapon()
    return {
        "fittest": fittest.item.id if fittest else None,
        "not_carried": [item.id for item, _ in thief.weapons if item.id in thief.absent_items],
    }
