"""The protocol's operations on a scenario: each is a request model that can answer itself."""

from collections.abc import Mapping
from typing import Annotated, NotRequired

from pydantic import Field, SkipValidation
from typing_extensions import TypedDict

from mugging import fields as f
from mugging.chances import knockout_curve, odds
from mugging.outcome import Need, Outcome, Result, Step
from mugging.play import RollNeededError, resolve
from mugging.rulesets import RULESETS
from mugging.rulesets.base import ConditionState
from mugging.scenario import Scenario
from mugging.validation import Model
from mugging.version import PROTOCOL, __version__


class Request(Model):
    """What every request holds. Its `id`, which may be any JSON value, is echoed in the reply."""

    op: str
    id: SkipValidation[object] = None

    def answer(self) -> Mapping[str, object]:
        """The reply's own keys, as a typed dictionary."""
        raise NotImplementedError


class HelloReply(TypedDict):
    """Which engine is answering."""

    protocol: int
    version: str


class Hello(Request):
    """The handshake. The bridge checks `token` before the core sees it."""

    protocol: f.Whole = PROTOCOL
    token: str | None = None
    version: str | None = None

    def answer(self) -> HelloReply:
        """Give the versions, for the client to compare with its own."""
        return {"protocol": PROTOCOL, "version": __version__}


class ResolveReply(TypedDict):
    """The next roll and the transcript so far, or else the outcome."""

    need: NotRequired[Need]
    steps: NotRequired[list[Step]]
    outcome: NotRequired[Outcome]


class Resolve(Request):
    """Play a scenario as far as `rolls` go."""

    scenario: Scenario
    rolls: Annotated[list[f.Whole], Field(max_length=100)] = Field(default_factory=list)

    def answer(self) -> ResolveReply:
        """Ask for the next roll, or give the outcome."""
        try:
            return {"outcome": resolve(self.scenario, self.rolls)}
        except RollNeededError as pause:
            return {"need": pause.need, "steps": pause.steps}


class OddsData(TypedDict):
    """Exact chances as fractions such as `2/5`, and how each condition stands."""

    ruleset: str
    chances: dict[Result, str] | None
    blocked_by: list[str]
    conditions: dict[str, ConditionState]


def odds_data(scenario: Scenario) -> OddsData:
    """The odds of `scenario` as the protocol gives them."""
    exact = odds(scenario)
    return {
        "ruleset": scenario.ruleset,
        "chances": {result: str(chance) for result, chance in exact.chances.items()}
        if exact.chances
        else None,
        "blocked_by": exact.blocked_by,
        "conditions": RULESETS[scenario.ruleset](scenario).condition_states(),
    }


def under_each_ruleset(scenario: Scenario) -> list[Scenario]:
    """`scenario` once for every rule set."""
    return [scenario.model_copy(update={"ruleset": ruleset}) for ruleset in RULESETS]


class OddsReply(TypedDict):
    """The odds under the scenario's own rule set."""

    odds: OddsData


class GetOdds(Request):
    """Exact odds of a scenario."""

    scenario: Scenario

    def answer(self) -> OddsReply:
        """Walk the rules."""
        return {"odds": odds_data(self.scenario)}


class CompareReply(TypedDict):
    """The odds by rule set, and the scenario as it was read."""

    odds: dict[str, OddsData]
    scenario: Scenario


class Compare(Request):
    """Exact odds of a scenario under every rule set."""

    scenario: Scenario

    def answer(self) -> CompareReply:
        """Walk each rule set."""
        each = {variant.ruleset: odds_data(variant) for variant in under_each_ruleset(self.scenario)}
        return {"odds": each, "scenario": self.scenario}


class ChartReply(TypedDict):
    """By rule set, the chance of a knockout at each of `hp`."""

    hp: list[int]
    knocked_out: dict[str, list[float]]


class Chart(Request):
    """The chance of a knockout against hit points, from 1 to `max_hp`, in at most 100 even steps."""

    scenario: Scenario
    max_hp: Annotated[f.HitPoints, Field(ge=1)] = 100

    def answer(self) -> ChartReply:
        """Walk each rule set at each point."""
        hp = range(1, self.max_hp + 1, (self.max_hp + 99) // 100)
        curves = {
            variant.ruleset: knockout_curve(variant, hp) for variant in under_each_ruleset(self.scenario)
        }
        return {"hp": list(hp), "knocked_out": curves}


OPERATIONS: dict[str, type[Request]] = {
    "hello": Hello,
    "resolve": Resolve,
    "odds": GetOdds,
    "compare": Compare,
    "chart": Chart,
}
