"""Strikes, spares and undoes in Foundry: `blows` works out the change, and this says what to write."""

from collections.abc import Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from mugging import blows
from mugging.actors.hit_points import HitPoints, HpLost
from mugging.api import Scenario
from mugging.foundry.encounter import Encounter
from mugging.foundry.requests import AboutVictim, Roll
from mugging.rules.outcome import Outcome
from mugging.rules.play import play
from mugging.rules.temporary_damage import Tally, tally
from mugging.sheets.health import Health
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
        taken: What Undo restores.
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


class Struck(TypedDict):
    """The outcome and its writes.

    Attributes:
        if_spared: For a victim left dead or dying who could be spared instead, the scenario for `spare`.
        temporary_damage: What to store with the `updates`, if the blow changes it.
    """

    outcome: Outcome
    writes: Writes
    if_spared: NotRequired[Scenario]
    temporary_damage: NotRequired[Tally]


def strike(encounter: Encounter, rolls: Sequence[Roll], blow_id: str = "") -> Struck:
    """The outcome of the blow, and the writes that give the victim its wound and its statuses.

    Raises:
        RollNeededError: The rolls ran out.
    """
    request, health = encounter.request, encounter.request.health
    shares, with_rolls = request.victim.temporary_damage.shares_now, _with_rolls(request, rolls)
    struck = blows.strike(encounter.scenario(), encounter.victim.hit_points, with_rolls, shares, blow_id)
    result, before, hp_after = struck.outcome.result, struck.before, struck.after.real
    updates = [] if result == "ineligible" else _updates(health, before, struck.after)
    if updates and health.max_path and health.current is None and not health.max:
        updates.append({"path": health.max_path, "value": before.stored})
    writes: Writes = {
        "updates": updates,
        "from_effects": [
            {"effect": effect, "key": str(health.temp_path), "points": points}
            for effect, points in struck.from_effects.items()
        ],
        "marks": request.game.statuses_for(request.victim, result, hp_after),
        "taken": struck.lost,
        "hp_before": before.stored,
        "hp_after": hp_after,
        # A victim who is still on their feet is now alert. One who went down is neither alert nor unaware.
        "alertness": "alert" if result in ("miss", "standing") else None,
    }
    reply: Struck = {"outcome": struck.outcome, "writes": writes}
    if struck.shares != shares and result != "ineligible":
        reply["temporary_damage"] = tally(struck.shares)
    return {**reply, "if_spared": struck.if_spared} if struck.if_spared else reply


def spare(request: AboutVictim, if_spared: Scenario, earlier: Writes, rolls: Sequence[Roll]) -> Struck:
    """The knockout of a victim whom the `earlier` writes left dead or dying.

    Raises:
        MuggingError: The victim has been wounded, healed or killed since.
        RollNeededError: The knockout's duration has not been rolled.
    """
    spared = blows.spare(
        if_spared,
        request.hit_points,
        _with_rolls(request, rolls),
        left_at=earlier["hp_after"],
        lost=earlier["taken"],
        has_died_since="dead" in request.victim.statuses and DEAD not in earlier["marks"],
    )
    writes: Writes = {
        **earlier,
        "updates": _updates(request.health, spared.before, spared.after),
        "marks": request.game.statuses_for(request.victim, "knocked_out", spared.after.real),
        "taken": spared.lost,
        "hp_after": spared.after.real,
    }
    return {"outcome": spared.outcome, "writes": writes}


def undo(request: AboutVictim, lost: HpLost) -> list[Update]:
    """The updates that restore what a blow took. A sheet whose hit points were erased stays empty."""
    now = request.hit_points
    restored = blows.undo(now, lost)
    return _updates(request.health, now, restored.changed(None) if request.health.value is None else restored)


def _with_rolls(request: AboutVictim, rolls: Sequence[Roll]) -> blows.Play:
    """Plays with those `rolls` that the rules still ask for, as the victim may have changed since."""
    totals = {(roll.name, roll.dice): roll.total for roll in rolls}
    round_seconds = request.round_seconds or request.game.round_seconds
    return lambda scenario: play(
        scenario.rules(), lambda name, dice: totals.get((name, dice.rolled)), round_seconds
    )


def _updates(health: Health, before: HitPoints, after: HitPoints) -> list[Update]:
    updates: list[Update] = []
    if health.path and after.on_sheet is not None and after.on_sheet != health.value:
        updates.append({"path": health.path, "value": after.on_sheet})
    if health.temp_path and after.own_temp != before.own_temp:
        updates.append({"path": health.temp_path, "value": after.own_temp})
    return updates
