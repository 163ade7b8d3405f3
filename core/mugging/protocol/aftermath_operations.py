"""The offline page's operations after a blow: spare, undo and wake."""

from dataclasses import replace
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from mugging.actors.hit_points import FormHitPoints, HpLost, from_form, to_form
from mugging.protocol.blow_operations import (
    FinishedBlow,
    UnfinishedBlow,
    WithDice,
    finished,
    known_to_have_had,
)
from mugging.protocol.request import Request
from mugging.rules.outcome import Outcome, Result
from mugging.scenario import fields as f

_ROUNDS_IN = {"nothing": 0, "round": 1, "turn": 10}


class AfterBlow(Request):
    """A victim's `hit_points` now, with the `hp_after` and the `taken` of an earlier blow on them."""

    hit_points: FormHitPoints
    hp_after: f.Whole
    taken: HpLost


class SpareBlow(WithDice, AfterBlow):
    """Play the `if_spared` of a blow. It is refused if the victim's hit points have changed since."""

    def reply(self) -> UnfinishedBlow | FinishedBlow:
        """Ask for the rounds, or give the new outcome."""
        now = from_form(self.hit_points, self.hp_after)
        left, taken = now.after_sparing(self.hp_after, self.taken)
        played = self._play()
        return finished(played, replace(now, on_sheet=left), taken) if isinstance(played, Outcome) else played


class UndoBlow(AfterBlow):
    """Give back what a blow took, up to the victim's maximum."""

    def reply(self) -> FormHitPoints:
        """Work out the new hit points. Later wounds and healing stay."""
        now = from_form(self.hit_points, self.hp_after)
        restored = known_to_have_had(now, self.hp_after + self.taken["hp"]).after_undo(self.taken)
        return to_form(replace(now, on_sheet=restored, temp=now.temp + self.taken["temp"]))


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
    """

    rounds: dict[str, int | None]
    woken: list[str]


class CountDown(Request):
    """Let time pass for `sleepers`, who are given by id. With `to_the_end`, all their rounds pass.

    With `passing` set to `nothing`, no time passes, and only the healed get up.
    """

    sleepers: dict[str, Sleeper]
    passing: Literal["nothing", "round", "turn"] = "round"
    to_the_end: bool = False

    def reply(self) -> CountDownReply:
        """Count down, and wake those who can wake."""
        reply: CountDownReply = {"rounds": {}, "woken": []}
        for key, sleeper in self.sleepers.items():
            left = 0 if self.to_the_end else max((sleeper["rounds"] or 0) - _ROUNDS_IN[self.passing], 0)
            reply["rounds"][key] = left or None
            if not left and _can_get_up(sleeper):
                reply["woken"].append(key)
        return reply


def _can_get_up(sleeper: Sleeper) -> bool:
    result, left_at = sleeper.get("result", "knocked_out"), sleeper["hp_after"]
    if result == "knocked_out":
        return left_at is None or from_form(sleeper["hit_points"], left_at).can_wake(left_at)
    return result == "dying" and from_form(sleeper["hit_points"], 0).for_the_rules > 0
