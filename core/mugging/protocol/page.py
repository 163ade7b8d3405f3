"""The offline page's operations: opening files, and a blow with what follows it."""

from typing import Annotated

from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from mugging.actors.hit_points import FormHitPoints, HpLost
from mugging.actors.summary import ExportReply
from mugging.api import RuleSetChoice, Scenario, read_scenario, ruleset_of
from mugging.page import striking
from mugging.page.form import Form, differences, form_answers
from mugging.page.sleepers import ROUNDS_IN, CountDownReply, Passing, Sleeper, count_down
from mugging.page.striking import FinishedBlow, TypedDice, UndoneBlow, UnfinishedBlow
from mugging.page.temporary_damage import FormDamage
from mugging.parsing.limits import MAX_TIMED_VICTIMS, at_most
from mugging.parsing.text import whole
from mugging.protocol.request import Request
from mugging.protocol.rules import AcrossRules
from mugging.protocol.temporary_damage import WithHealing
from mugging.rules.temporary_damage import BlowId, Shares, healed, tally, without
from mugging.scenario import fields as f

TypedRoll = Annotated[int | str, BeforeValidator(lambda typed: typed if typed == "00" else whole(typed))]


class ScenarioReply(TypedDict):
    """The keys that the file gives or implies, with their values in the plain form.

    Attributes:
        answers: Its `values`, under the keys `values.<rule file's id>.<name>`.
    """

    scenario: dict[str, object]
    answers: dict[str, str | bool]


class ReadScenario(AcrossRules):
    """Read a scenario file, in JSON or TOML. If it holds no rule file, its `values` are for `others`."""

    text: str

    def reply(self) -> ScenarioReply:
        """Parse and validate it."""
        scenario = read_scenario(self.text)
        return {
            "scenario": scenario.model_dump(mode="json", exclude_unset=True),
            "answers": form_answers(scenario, self.others),
        }


class ReadExport(Request):
    """Read an actor exported from Foundry. Its game `system` is needed only if the file does not tell.

    Attributes:
        ruleset: With the GM's `zero_hp`, it says whether a thief at 0 hit points or fewer is down. That is
            then a guess, as other rules may differ.
    """

    text: str
    system: str | None = None
    ruleset: RuleSetChoice | None = None
    zero_hp: f.ZeroHpOption | None = None

    def reply(self) -> ExportReply:
        """Give its facts, and where each came from."""
        # Imported late, as it loads every game system, which would slow the page's start.
        from mugging.actors.report import Report

        report = Report(self.text, self.system)
        return (
            report.summary_under(ruleset_of(self.ruleset), self.zero_hp) if self.ruleset else report.summary()
        )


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
    """Strike a blow. `temp_hp` and `max_hp` describe the scenario's `victim.hp`, as in `FormHitPoints`.

    Attributes:
        shares: The victim's temporary damage, as the last reply about them gave it.
        blow_id: What `undo_blow` will call this blow.
    """

    temp_hp: f.Whole = 0
    max_hp: f.Whole | None = None
    shares: Shares = Field(default=[])
    blow_id: BlowId = ""

    def reply(self) -> UnfinishedBlow | FinishedBlow:
        """Ask for the next roll, or give the outcome."""
        dice = TypedDice(self.rolls, self.seed)
        return striking.strike(self.scenario, dice, self.temp_hp, self.max_hp, self.shares, self.blow_id)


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


class UndoBlow(WithHealing, AfterBlow):
    """Restore what a blow took, up to the victim's maximum, and any `hit_dice` that it rolled.

    What is left of the share of `blow_id` comes off the victim's temporary `damage`.
    """

    hit_dice: f.Name | None = None
    damage: FormDamage | None = None
    blow_id: BlowId = ""

    def reply(self) -> UndoneBlow:
        """Work out the new hit points. Later wounds and healing stay."""
        undone = striking.undo(self.hit_points, self.hp_after, self.taken, self.hit_dice)
        if self.damage:
            undone["temporary_damage"] = tally(without(self.damage.corrected(self.heals_every), self.blow_id))
        return undone


class CountDown(WithHealing):
    """Let time pass for `sleepers`, who are given by id. With `to_the_end`, all their rounds pass.

    With `passing` set to `nothing`, no time passes, and only the healed get up.

    Attributes:
        damage: The temporary damage that is to heal, by each victim's id. They need not be sleepers.
    """

    sleepers: Annotated[dict[str, Sleeper], at_most(MAX_TIMED_VICTIMS)]
    damage: Annotated[dict[str, FormDamage], at_most(MAX_TIMED_VICTIMS)] = Field(default={})
    passing: Passing = "round"
    to_the_end: bool = False

    def reply(self) -> CountDownReply:
        """Count down, wake those who can wake, and heal."""
        reply = count_down(self.sleepers, self.passing, to_the_end=self.to_the_end)
        if self.damage:
            rate, rounds = self.heals_every, ROUNDS_IN[self.passing]
            reply["temporary_damage"] = {
                id: tally(healed(each.corrected(rate), rounds)) for id, each in self.damage.items()
            }
        return reply
