"""What has become of a victim since the blow, and so whether they can wake."""

from typing import Literal

from mugging.foundry.requests import AboutVictim
from mugging.rules.outcome import Result
from mugging.sheets.statuses import SENSELESS
from mugging.sheets.system import System

Condition = Literal["out", "dying", "dead"]


def out_statuses(system: type[System]) -> frozenset[str]:
    """The statuses with which someone is still out when a knockout ends, such as a magical sleep."""
    return system.helpless_statuses - system.wrestling_statuses | {*SENSELESS, "petrified"}


def condition(request: AboutVictim, result: Result, left_at: int) -> Condition:
    """The condition of a victim whom a blow with this `result` left at `left_at` hit points."""
    statuses, health = request.victim.statuses, request.health
    if "dead" in statuses:
        return "dead"
    if result == "dying":
        # Any dying status is the blow's own, and comes off when they are healed.
        if (health.current or 0) > 0:
            return "out"
    elif request.hit_points().can_wake(left_at):
        return "dying" if "dying" in statuses else "out"
    elif health.zero_hp == "dead" and "dying" not in statuses:
        return "dead"
    return "dead" if (health.current or 0) <= health.dead_at else "dying"
