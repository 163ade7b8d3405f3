"""The protocol's operations on a scenario."""

from random import Random
from typing import Annotated, NotRequired

from pydantic import Field, OnErrorOmit
from typing_extensions import TypedDict

from mugging.api import RuleFile, Scenario, resolve
from mugging.odds_data import OddsData, compare_rulesets, odds_data
from mugging.protocol.request import Request
from mugging.rules.odds import curves
from mugging.rules.outcome import LabelledNeed, Need, Outcome, Step
from mugging.rules.play import HIT_DICE, RollNeededError, checked_roll
from mugging.scenario import fields as f
from mugging.version import PROTOCOL, __version__


class HelloReply(TypedDict):
    """Which engine is answering."""

    protocol: int
    version: str


class Hello(Request):
    """The handshake. The bridge checks `token` before the core sees it."""

    protocol: f.Whole = PROTOCOL
    token: str | None = None
    version: str | None = None

    def reply(self) -> HelloReply:
        """Give the versions, for the client to compare with its own."""
        return {"protocol": PROTOCOL, "version": __version__}


class ResolveReply(TypedDict):
    """The next roll and the transcript so far, or else the outcome."""

    need: NotRequired[Need | LabelledNeed]
    steps: NotRequired[list[Step]]
    outcome: NotRequired[Outcome]


class Resolve(Request):
    """Play a scenario as far as `rolls` go."""

    scenario: Scenario
    rolls: Annotated[list[f.Whole], Field(max_length=f.MAX_ROLLS)] = Field(default=[])

    def reply(self) -> ResolveReply:
        """Ask for the next roll, or give the outcome."""
        try:
            return {"outcome": resolve(self.scenario, self.rolls)}
        except RollNeededError as pause:
            return {"need": pause.need, "steps": pause.steps}


class OddsReply(TypedDict):
    """The odds under the scenario's own rule set."""

    odds: OddsData


class GetOdds(Request):
    """Exact odds of a scenario."""

    scenario: Scenario

    def reply(self) -> OddsReply:
        """Give the odds."""
        return {"odds": odds_data(self.scenario)}


MAX_OTHERS = 8


class AcrossRules(Request):
    """A request about every built-in rule set and `others`. Any of those with a mistake is left out."""

    others: Annotated[list[OnErrorOmit[RuleFile]], Field(max_length=MAX_OTHERS)] = Field(default=[])


class CompareReply(TypedDict):
    """The odds by rule set, and the scenario as it was read."""

    odds: dict[str, OddsData]
    scenario: Scenario


class Compare(AcrossRules):
    """Exact odds of a scenario under every rule set."""

    scenario: Scenario

    def reply(self) -> CompareReply:
        """Give the odds under each rule set."""
        return {"odds": compare_rulesets(self.scenario, self.others), "scenario": self.scenario}


class ChartReply(TypedDict):
    """By rule set, the chance of a knockout at each of `hp`, and that the victim ends dead or dying."""

    hp: list[int]
    knocked_out: dict[str, list[float]]
    death: dict[str, list[float]]


class Chart(AcrossRules):
    """The chances against hit points, from 1 to `max_hp`, in at most 100 even steps."""

    scenario: Scenario
    max_hp: Annotated[f.HitPoints, Field(ge=1)] = 100

    def reply(self) -> ChartReply:
        """Give a curve for each rule set."""
        hp = range(1, self.max_hp + 1, (self.max_hp + 99) // 100)
        variants = self.scenario.under_each_ruleset(self.others)
        both = {ruleset: curves(each.rules(), hp) for ruleset, each in variants.items()}
        return {
            "hp": list(hp),
            "knocked_out": {ruleset: knockouts for ruleset, (knockouts, _) in both.items()},
            "death": {ruleset: deaths for ruleset, (_, deaths) in both.items()},
        }


class HitDiceReply(TypedDict):
    """The roll to make, or else the hit points."""

    need: NotRequired[Need]
    hp: NotRequired[int]


class RollHitDice(Request):
    """Turn hit `dice` into hit points, with their `roll` or else a `seed`."""

    dice: f.Formula
    roll: f.Whole | None = None
    seed: f.Whole | None = None

    def reply(self) -> HitDiceReply:
        """Ask for the roll, or give the hit points."""
        roll = self.roll if self.seed is None else self.dice.roll(Random(self.seed))
        try:
            return {"hp": self.dice.hit_points(checked_roll(HIT_DICE, self.dice, roll, []))}
        except RollNeededError as pause:
            return {"need": pause.need}
