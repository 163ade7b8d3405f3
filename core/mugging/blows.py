"""What a blow, sparing, undo and waking do to a victim. Foundry and the offline page both ask here."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from mugging.actors.hit_points import HitPoints, HpLost
from mugging.adnd.dice import Dice
from mugging.api import Scenario, ruleset_of
from mugging.errors import MuggingError
from mugging.rules.outcome import Outcome, Result
from mugging.rules.temporary_damage import Share, corrected
from mugging.scenario.fields import DEAD_AT, ZeroHp

Play = Callable[[Scenario], Outcome]
"""Plays a scenario with the rolls that have been made. It raises `RollNeededError` if they run out."""

VictimState = Literal["out", "dying", "dead"]


class Aftermath(NamedTuple):
    """What a blow did to its victim.

    Attributes:
        before: Their hit points before it, with the total of any hit dice that it rolled.
        after: The hit points to store.
        lost: What `undo` restores.
        from_effects: The temporary hit points that it takes from each active effect, by the effect's id.
        if_spared: If they are left dead or dying and could be spared instead, the scenario for `spare`.
        shares: Their temporary damage after `strike`. Sparing changes none of it.
    """

    outcome: Outcome
    before: HitPoints
    after: HitPoints
    lost: HpLost
    from_effects: Mapping[str, int] = {}
    if_spared: Scenario | None = None
    shares: Sequence[Share] = ()


def strike(
    scenario: Scenario, before: HitPoints, play: Play, shares: Sequence[Share] = (), blow_id: str = ""
) -> Aftermath:
    """Strike a victim who has the hit points `before`. Temporary ones are lost first.

    `shares` is their temporary damage, and a new share is filed under `blow_id`. If the scenario gives
    another total, the GM has corrected it.

    Raises:
        RollNeededError: The rolls ran out.
    """
    outcome = play(scenario)
    if isinstance(scenario.victim.hp, Dice):
        before = replace(before, typed=outcome.hp_before)
    temp = min(before.usable_temp, outcome.damage)
    from_effects = _shared_out(temp, before.temp_effects)
    own_temp = temp - sum(from_effects.values())

    left = before.real - (outcome.damage - temp)
    if before.floor is not None:
        # A game system treats its floor as death, so a survivor is left one point above it.
        lowest = before.floor + (outcome.result in ("standing", "knocked_out"))
        left = max(left, min(lowest, before.real))
    # Hit points that the GM typed replace the sheet's only if the blow wounds.
    stored = left if outcome.damage > 0 or outcome.was_spared else before.stored

    lost: HpLost = {"hp": before.stored - stored, "temp": own_temp}
    if_spared = scenario.spared() if outcome.result in ("dying", "dead") else None
    rate = ruleset_of(scenario.ruleset).heals_every
    shares = corrected(shares, scenario.victim.temporary_damage, rate)
    shares = corrected(shares, outcome.temporary_damage, rate, blow_id)
    return Aftermath(
        outcome, before, before.changed(stored, -own_temp), lost, from_effects, if_spared, shares
    )


def _shared_out(points: int, temp_effects: Mapping[str, int]) -> dict[str, int]:
    """How many of `points` each effect gives up. Effects expire, so they go before the sheet's own points."""
    shares = {}
    for effect, held in temp_effects.items():
        if (share := min(held, points)) > 0:
            shares[effect] = share
            points -= share
    return shares


def spare(
    if_spared: Scenario,
    now: HitPoints,
    play: Play,
    *,
    left_at: int,
    lost: HpLost,
    has_died_since: bool = False,
) -> Aftermath:
    """Turn a blow that left its victim dead or dying into a knockout at 1 hit point.

    Args:
        if_spared: The `if_spared` of the earlier blow.
        now: The victim's hit points now.
        play: Uses the earlier blow's rolls.
        left_at: The hit points that the earlier blow stored.
        lost: What the earlier blow took.
        has_died_since: Whether something other than that blow has killed the victim.

    Raises:
        MuggingError: The victim has been wounded, healed or killed since.
        RollNeededError: The knockout's duration has not been rolled.
    """
    if has_died_since or now.on_sheet not in (left_at, None):
        raise MuggingError("too_late_to_spare")
    still_lost: HpLost = {"hp": lost["hp"] - (1 - left_at), "temp": lost["temp"]}
    return Aftermath(play(if_spared), now, now.changed(1), still_lost)


def undo(now: HitPoints, lost: HpLost) -> HitPoints:
    """Restore what a blow took, up to the maximum. Later wounds and healing stay."""
    hp = now.on_sheet or 0
    restored = min(lost["hp"], max(now.most - hp, 0)) if now.most else lost["hp"]
    return now.changed(hp + restored, lost["temp"])


def state_on_waking(
    now: HitPoints,
    result: Result,
    left_at: int,
    statuses: Collection[str] = (),
    *,
    zero_hp: ZeroHp | None = None,
    dead_at: int = DEAD_AT,
) -> VictimState:
    """What has become of a victim since a blow felled them. They can wake if they are only `out`.

    Args:
        now: Their hit points now.
        result: What the blow did.
        left_at: The hit points that it stored. A later wound to below this, and to 0 or fewer, stops waking.
        statuses: Their statuses now.
        zero_hp: Their game system's rule at 0 hit points.
        dead_at: The hit points at which the dying die in that game system.
    """
    hp = now.on_sheet or 0
    if "dead" in statuses:
        return "dead"
    if result == "dying":
        # Any dying status is the blow's own, and comes off when they are healed.
        if hp > 0:
            return "out"
    elif now.on_sheet is None or hp > 0 or hp >= left_at:
        return "dying" if "dying" in statuses else "out"
    elif zero_hp == "dead" and "dying" not in statuses:
        return "dead"
    return "dead" if hp <= dead_at else "dying"
