"""The changes to a victim's sheet after a blow, and those that take it back. All are absolute values."""

from typing import Literal

from typing_extensions import TypedDict

from mugging.foundry.encounter import Encounter
from mugging.outcome import Outcome
from mugging.systems.base import Health, Mark


class Update(TypedDict):
    """A value to store at a path of the actor."""

    path: str
    value: int


class Taken(TypedDict):
    """What a blow really took from the sheet, after the system's floor."""

    hp: int
    temp: int


class Writes(TypedDict):
    """Store `updates` together, then add `marks` in order. Undo needs `taken`, and waking `hp_after`."""

    updates: list[Update]
    marks: list[Mark]
    taken: Taken
    hp_before: int
    hp_after: int
    alertness: Literal["alert"] | None


def after_blow(encounter: Encounter, outcome: Outcome) -> Writes:
    """Spend temporary hit points first, then real ones down to the system's floor."""
    health, request = encounter.health, encounter.request
    before = encounter.sections["victim"].number("hp") or 0
    temp = min(encounter.temp_hp, outcome.damage)
    after = before - (outcome.damage - temp)
    if health.floor is not None and after < before:
        # A system takes its floor for death, so one who will get up again is kept just above it.
        lowest = health.floor + (outcome.result in ("standing", "knocked_out"))
        after = max(after, min(lowest, before))

    if health.current is not None:
        # Hit points that the GM typed over the sheet's reach it only with a wound, and Undo takes both back.
        before, after = health.current, health.current if after == before else after

    updates: list[Update] = []
    if health.path and after != health.value and outcome.result != "ineligible":
        updates.append({"path": health.path, "value": after})
        if health.max_path and health.current is None and not health.max:
            updates.append({"path": health.max_path, "value": before})
    if health.temp_path and temp:
        updates.append({"path": health.temp_path, "value": health.temp - temp})
    return {
        "updates": updates,
        "marks": request.game.marks(request.victim, outcome.result, after),
        "taken": {"hp": before - after, "temp": temp},
        "hp_before": before,
        "hp_after": after,
        # One who stood up to it is on their guard. One who went down is no longer marked either way.
        "alertness": "alert" if outcome.result in ("miss", "standing") else None,
    }


def giving_back(health: Health, taken: Taken) -> list[Update]:
    """Add what was taken to what is there now, up to the maximum. Later wounds and healing stay."""
    updates: list[Update] = []
    if health.path and health.value is not None:
        room = max(health.max - health.value, 0) if health.max else taken["hp"]
        if back := min(taken["hp"], room):
            updates.append({"path": health.path, "value": health.value + back})
    if health.temp_path and taken["temp"]:
        updates.append({"path": health.temp_path, "value": health.temp + taken["temp"]})
    return updates
