"""What the module must write to a victim's sheet after a blow, and to take the blow back."""

from typing import Literal

from typing_extensions import TypedDict

from mugging.actors.hit_points import HpLost
from mugging.errors import MuggingError
from mugging.foundry.encounter import Encounter
from mugging.foundry.requests import AboutVictim
from mugging.rules.outcome import Outcome
from mugging.sheets.statuses import DEAD, Status


class Update(TypedDict):
    """A value to store at a path of the actor."""

    path: str
    value: int


class FromEffect(TypedDict):
    """Temporary hit points to subtract from an active effect's change to `key`."""

    effect: str
    key: str
    points: int


class Writes(TypedDict):
    """Store `updates` together, take the points `from_effects`, then add the statuses in `marks` in order.

    Attributes:
        taken: What Undo gives back.
        hp_before: What the sheet held. Unlike the outcome's, this leaves out temporary hit points.
        hp_after: What the sheet holds after `updates`. Waking needs it.
        alertness: How to mark the victim's token.
    """

    updates: list[Update]
    from_effects: list[FromEffect]
    marks: list[Status]
    taken: HpLost
    hp_before: int
    hp_after: int
    alertness: Literal["alert"] | None


def after_blow(encounter: Encounter, outcome: Outcome) -> Writes:
    """The writes that give the victim the wound and the statuses of `outcome`."""
    request = encounter.request
    health, hit_points = request.health, encounter.hit_points_in(outcome)
    stored, taken = hit_points.after_blow(outcome)
    updates = [] if outcome.result == "ineligible" else _updates(request, stored, -taken["temp"])
    if updates and health.max_path and health.current is None and not health.max:
        updates.append({"path": health.max_path, "value": hit_points.before})
    return {
        "updates": updates,
        "from_effects": [
            {"effect": effect, "key": str(health.temp_path), "points": points}
            for effect, points in hit_points.from_effects(outcome).items()
        ],
        "marks": request.game.statuses_for(request.victim, outcome.result, stored),
        "taken": taken,
        "hp_before": hit_points.before,
        "hp_after": stored,
        # A victim who is still on their feet is now alert. One who went down is neither alert nor unaware.
        "alertness": "alert" if outcome.result in ("miss", "standing") else None,
    }


def after_sparing(request: AboutVictim, earlier: Writes) -> Writes:
    """The writes that knock out a victim whom the `earlier` writes left dead or dying.

    Raises:
        MuggingError: The victim has been wounded, healed or killed since.
    """
    if "dead" in request.victim.statuses and DEAD not in earlier["marks"]:
        raise MuggingError("too_late_to_spare")
    stored, taken = request.hit_points().after_sparing(earlier["hp_after"], earlier["taken"])
    return {
        **earlier,
        "updates": _updates(request, stored),
        "marks": request.game.statuses_for(request.victim, "knocked_out", stored),
        "taken": taken,
        "hp_after": stored,
    }


def after_undo(request: AboutVictim, taken: HpLost) -> list[Update]:
    """The updates that give back what a blow took. A sheet whose hit points were erased stays empty."""
    stored = None if request.health.value is None else request.hit_points().after_undo(taken)
    return _updates(request, stored, taken["temp"])


def _updates(request: AboutVictim, hit_points: int | None, more_temp: int = 0) -> list[Update]:
    health = request.health
    updates: list[Update] = []
    if health.path and hit_points is not None and hit_points != health.value:
        updates.append({"path": health.path, "value": hit_points})
    if health.temp_path and more_temp:
        updates.append({"path": health.temp_path, "value": request.hit_points().temp_to_store(more_temp)})
    return updates
