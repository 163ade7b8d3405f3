"""The GM's optional roll to see whether the victim hears the thief coming, and what it counts for."""

from mugging.adnd.dice import D100
from mugging.foundry.encounter import Encounter
from mugging.foundry.permission import permission
from mugging.foundry.routine import Awareness
from mugging.rules.outcome import Need

ROLL = Need.of("move_silently", D100, "gm")


def is_heard(chance: int, roll: int) -> bool:
    """Whether a thief with this percentage `chance` to Move Silently fails on `roll`."""
    return roll > chance


def awareness_doubt(encounter: Encounter) -> Awareness | None:
    """Why the victim cannot be taken to be unaware, apart from an alert mark."""
    request = encounter.request
    if request.heard:
        return "heard"
    if request.alertness == "alert" or encounter.sections["victim"]["helpless"]:
        return None
    if not request.must_sneak:
        return None if request.alertness else "unmarked"
    if request.heard is not None:
        return None
    is_known = encounter.sections["attacker"].fact("move_silently").source not in ("missing", "assumed")
    return "unrolled" if is_known else "no_chance"


def is_roll_due(encounter: Encounter) -> bool:
    """Whether to roll without a click. A failure marks the victim, so the roll needs what a blow needs."""
    if awareness_doubt(encounter) != "unrolled":
        return False
    request = encounter.request
    may = permission("strike", request, request.attacker_now or request.attacker)
    is_stopped = may["barred_by"] or may["needs_gm"] or request.gm_was_absent
    is_down = encounter.sections["victim"]["unconscious"]
    return not is_stopped and not is_down
