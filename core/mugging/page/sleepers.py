"""Lets time pass for the victims on the page who are out."""

from collections.abc import Mapping
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from mugging.actors.hit_points import FormHitPoints, from_form
from mugging.blows import state_on_waking
from mugging.rules.outcome import Result
from mugging.rules.temporary_damage import Tally

Passing = Literal["nothing", "round", "turn"]

ROUNDS_IN_A_TURN = 10
ROUNDS_IN: dict[Passing, int] = {"nothing": 0, "round": 1, "turn": ROUNDS_IN_A_TURN}


class Sleeper(TypedDict):
    """A victim with `rounds` left unconscious. `hp_after` is what the blow left them at, if known.

    Attributes:
        rounds: Null if their time is up, or the blow left them dying.
        result: What the blow did. A knockout, unless this says otherwise.
    """

    hit_points: FormHitPoints
    hp_after: int | None
    rounds: int | None
    result: NotRequired[Result]


class CountDownReply(TypedDict):
    """The rounds that each sleeper has left, by id, and the ids of those who wake.

    A sleeper whose time is up has null. They stay unconscious if they have since been wounded to 0 or fewer.

    Attributes:
        temporary_damage: What is left of it, by the same ids as the request's `damage`.
    """

    rounds: dict[str, int | None]
    woken: list[str]
    temporary_damage: NotRequired[dict[str, Tally]]


def count_down(sleepers: Mapping[str, Sleeper], passing: Passing, *, to_the_end: bool) -> CountDownReply:
    """Take the time that is `passing` off each sleeper's rounds, and wake those who then can."""
    reply: CountDownReply = {"rounds": {}, "woken": []}
    for key, sleeper in sleepers.items():
        left = 0 if to_the_end else max((sleeper["rounds"] or 0) - ROUNDS_IN[passing], 0)
        reply["rounds"][key] = left or None
        if not left and _can_wake(sleeper):
            reply["woken"].append(key)
    return reply


def _can_wake(sleeper: Sleeper) -> bool:
    result, left_at = sleeper.get("result", "knocked_out"), sleeper["hp_after"]
    now = from_form(sleeper["hit_points"], left_at or 0)
    # The page has no statuses, so a victim is dead for as long as the blow that killed them stands.
    statuses = ["dead"] if result == "dead" else []
    return state_on_waking(now, result, now.real if left_at is None else left_at, statuses) == "out"
