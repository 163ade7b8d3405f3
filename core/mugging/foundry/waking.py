"""Whether a victim in Foundry can wake, and which statuses keep them out."""

from mugging import blows
from mugging.foundry.requests import AboutVictim
from mugging.rules.outcome import Result
from mugging.sheets.statuses import SENSELESS
from mugging.sheets.system import System


def out_statuses(system: type[System]) -> frozenset[str]:
    """The statuses with which someone is still out when a knockout ends, such as a magical sleep."""
    return system.helpless_statuses - system.wrestling_statuses | {*SENSELESS, "petrified"}


def victim_state(request: AboutVictim, result: Result, left_at: int) -> blows.VictimState:
    """What has become of a victim whom a blow with this `result` left at `left_at` hit points."""
    health, statuses = request.health, request.victim.statuses
    return blows.state_on_waking(
        request.hit_points, result, left_at, statuses, zero_hp=health.zero_hp, dead_at=health.dead_at
    )
