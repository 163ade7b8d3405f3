"""The changes to a victim's sheet after a blow, and those that take it back. All are absolute values."""

from typing import Literal

from typing_extensions import TypedDict

from mugging.foundry.encounter import Encounter
from mugging.foundry.requests import AboutVictim
from mugging.outcome import Outcome
from mugging.systems.base import Health, Mark


class Update(TypedDict):
    """A value to store at a path of the actor."""

    path: str
    value: int


class FromEffect(TypedDict):
    """Temporary hit points to take off the change to `key` that the active effect `effect` makes."""

    effect: str
    key: str
    points: int


class Taken(TypedDict):
    """What a blow really took from the sheet, after the system's floor."""

    hp: int
    temp: int


class Writes(TypedDict):
    """Store `updates` together, take the points `from_effects`, then add `marks` in order.

    Undo needs `taken`, and waking `hp_after`.
    """

    updates: list[Update]
    from_effects: list[FromEffect]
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
        before, after = health.current, after if _wounds(outcome) else health.current

    updates: list[Update] = []
    if health.path and after != health.value and outcome.result != "ineligible":
        updates.append({"path": health.path, "value": after})
        if health.max_path and health.current is None and not health.max:
            updates.append({"path": health.max_path, "value": before})
    from_effects = _from_effects(health, temp)
    taken: Taken = {"hp": before - after, "temp": temp - sum(each["points"] for each in from_effects)}
    if health.temp_path and taken["temp"]:
        updates.append({"path": health.temp_path, "value": health.stored_temp - taken["temp"]})
    return {
        "updates": updates,
        "from_effects": from_effects,
        "marks": request.game.marks(request.victim, outcome.result, after),
        "taken": taken,
        "hp_before": before,
        "hp_after": after,
        # One who stood up to it is on their guard. One who went down is no longer marked either way.
        "alertness": "alert" if outcome.result in ("miss", "standing") else None,
    }


def _wounds(outcome: Outcome) -> bool:
    """Whether the blow did real damage, or would have had the victim not been spared at 1 hit point."""
    return outcome.damage > 0 or any(step["code"] == "zero.knocked_out" for step in outcome.steps)


def _from_effects(health: Health, points: int) -> list[FromEffect]:
    """As many of `points` as active effects can give. They go first, as they would run out anyway."""
    spent: list[FromEffect] = []
    for effect, held in health.temp_effects.items():
        if health.temp_path and (share := min(held, points)) > 0:
            spent.append({"effect": effect, "key": health.temp_path, "points": share})
            points -= share
    return spent


def after_sparing(request: AboutVictim, earlier: Writes) -> Writes:
    """Bring one whom the `earlier` writes left dead or dying up to 1 hit point, knocked out."""
    health = request.game.health(request.victim)
    now = earlier["hp_after"] if health.value is None else health.value
    after = max(now, 1)
    taken = earlier["taken"].copy()
    taken["hp"] -= min(after - now, 1 - earlier["hp_after"])
    return {
        "updates": [{"path": health.path, "value": after}] if health.path and after != now else [],
        "from_effects": earlier["from_effects"],
        "marks": request.game.marks(request.victim, "knocked_out", after),
        "taken": taken,
        "hp_before": earlier["hp_before"],
        "hp_after": after,
        "alertness": None,
    }


def giving_back(health: Health, taken: Taken) -> list[Update]:
    """Add what was taken to what is there now, up to the maximum. Later wounds and healing stay."""
    updates: list[Update] = []
    if health.path and health.value is not None:
        room = max(health.max - health.value, 0) if health.max else taken["hp"]
        if back := min(taken["hp"], room):
            updates.append({"path": health.path, "value": health.value + back})
    if health.temp_path and taken["temp"]:
        updates.append({"path": health.temp_path, "value": health.stored_temp + taken["temp"]})
    return updates
