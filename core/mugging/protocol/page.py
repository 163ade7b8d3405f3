"""The offline page's operations: opening files, and a blow with what follows it."""

from typing import Annotated

from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from mugging.actors.hit_points import FormHitPoints, HpLost
from mugging.actors.summary import ExportReply
from mugging.api import Scenario, read_scenario
from mugging.page import striking
from mugging.page.form import Form, differences
from mugging.page.sleepers import CountDownReply, Passing, Sleeper, count_down
from mugging.page.striking import FinishedBlow, TypedDice, UnfinishedBlow
from mugging.parsing.limits import MAX_TIMED_VICTIMS, at_most
from mugging.parsing.text import whole
from mugging.protocol.request import Request
from mugging.scenario import fields as f

TypedRoll = Annotated[int | str, BeforeValidator(lambda typed: typed if typed == "00" else whole(typed))]


class ScenarioReply(TypedDict):
    """The keys that the file gives or implies, with their values in the plain form."""

    scenario: dict[str, object]


class ReadScenario(Request):
    """Read a scenario file, in JSON or TOML."""

    text: str

    def reply(self) -> ScenarioReply:
        """Parse and validate it."""
        return {"scenario": read_scenario(self.text).model_dump(mode="json", exclude_unset=True)}


class ReadExport(Request):
    """Read an actor exported from Foundry. Its game `system` is needed only if the file does not tell."""

    text: str
    system: str | None = None

    def reply(self) -> ExportReply:
        """Give its facts, and where each came from."""
        # Imported late, as it loads every game system, which would slow the page's start.
        from mugging.actors.report import Report

        return Report(self.text, self.system).summary()


class DifferencesReply(TypedDict):
    """The dotted keys whose values differ."""

    fields: list[str]


class Differences(Request):
    """Compare the page's values with those of a file or a link. Either may be half typed."""

    ours: Form
    theirs: Form

    def reply(self) -> DifferencesReply:
        """Compare meanings: `−5` is `-5`, a blank is its default, and a club is blunt."""
        return {"fields": differences(self.ours, self.theirs)}


class WithDice(Request):
    """A scenario and the `rolls` so far, as typed. Given a `seed`, the core rolls the remaining dice."""

    scenario: Scenario
    rolls: Annotated[list[TypedRoll], Field(max_length=f.MAX_ROLLS)] = Field(default=[])
    seed: f.Whole | None = None


class Blow(WithDice):
    """Strike a blow. `temp_hp` and `max_hp` describe the scenario's `victim.hp`, as in `FormHitPoints`."""

    temp_hp: f.Whole = 0
    max_hp: f.Whole | None = None

    def reply(self) -> UnfinishedBlow | FinishedBlow:
        """Ask for the next roll, or give the outcome."""
        return striking.strike(self.scenario, TypedDice(self.rolls, self.seed), self.temp_hp, self.max_hp)


class AfterBlow(Request):
    """A victim's `hit_points` now, with the `hp_after` and the `taken` of an earlier blow on them."""

    hit_points: FormHitPoints
    hp_after: f.Whole
    taken: HpLost


class SpareBlow(WithDice, AfterBlow):
    """Play the `if_spared` of a blow. It is refused if the victim's hit points have changed since."""

    def reply(self) -> UnfinishedBlow | FinishedBlow:
        """Ask for the rounds, or give the new outcome."""
        dice = TypedDice(self.rolls, self.seed)
        return striking.spare(self.scenario, dice, self.hit_points, self.hp_after, self.taken)


class UndoBlow(AfterBlow):
    """Restore what a blow took, up to the victim's maximum."""

    def reply(self) -> FormHitPoints:
        """Work out the new hit points. Later wounds and healing stay."""
        return striking.undo(self.hit_points, self.hp_after, self.taken)


class CountDown(Request):
    """Let time pass for `sleepers`, who are given by id. With `to_the_end`, all their rounds pass.

    With `passing` set to `nothing`, no time passes, and only the healed get up.
    """

    sleepers: Annotated[dict[str, Sleeper], at_most(MAX_TIMED_VICTIMS)]
    passing: Passing = "round"
    to_the_end: bool = False

    def reply(self) -> CountDownReply:
        """Count down, and wake those who can wake."""
        return count_down(self.sleepers, self.passing, to_the_end=self.to_the_end)
