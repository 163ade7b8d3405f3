"""The operations that check a scenario, play it or count its odds, and the handshake."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Annotated, NotRequired, Self

from pydantic import Field, OnErrorOmit, ValidationError, model_validator
from typing_extensions import TypedDict

from mugging.adnd.dice import Dice
from mugging.api import RuleFile, Scenario, resolve
from mugging.errors import MuggingError
from mugging.odds_data import ChartReply, Comparison, OddsData, chart, odds_data, work_of_choice
from mugging.page.form import implied_values, typical_hp, without_unfounded_odds
from mugging.parsing.limits import at_most
from mugging.parsing.model import faults, loosely
from mugging.protocol.request import FieldFault, Request
from mugging.rulefile.costs import work_of_loading
from mugging.rules.odds import work_of
from mugging.rules.outcome import LabelledNeed, Need, Outcome, Step, Values
from mugging.rules.play import RollNeededError, hit_points_from
from mugging.rules.work import MOST_WORK, check_work, left_for_odds
from mugging.scenario import fields as f
from mugging.version import PROTOCOL, __version__

MAX_OTHERS = 8
_MOST_MISSING = 100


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
        check_work(work_of(self.scenario.rules()), left_for_odds(work_of_choice(self.scenario.ruleset)))
        return {"odds": odds_data(self.scenario)}


class AcrossRules(Request):
    """A request about every built-in rule set and `others`. Any of those with a mistake is left out."""

    others: Annotated[list[OnErrorOmit[RuleFile]], Field(max_length=MAX_OTHERS), at_most(MAX_OTHERS)] = Field(
        default=[]
    )
    _loading: int = 0

    @model_validator(mode="wrap")
    @classmethod
    def _count_loading(cls, data: object, read: Callable[[object], Self]) -> Self:
        """Count the work of loading the rule files before any is loaded. One file alone is never refused."""
        texts = set(_texts_in(data))
        work = sum(map(work_of_loading, texts))
        if len(texts) > 1 and work > MOST_WORK:
            raise MuggingError("others_too_large", "others")
        request = read(data)
        request._loading = work
        return request

    @property
    def most_work(self) -> int:
        """The most that the reply may put into odds."""
        return left_for_odds(self._loading)


def _texts_in(request: object) -> Iterator[str]:
    """The text of each rule file in a request that has not been validated."""
    others = loosely(request, "others")
    files = others[:MAX_OTHERS] if isinstance(others, list) else []
    for file in (*files, loosely(loosely(request, "scenario"), "ruleset")):
        if isinstance(text := loosely(file, "text"), str):
            yield text


class CompareReply(TypedDict):
    """The odds by rule set, and the scenario as it was read."""

    odds: dict[str, OddsData]
    scenario: Scenario


class Compare(AcrossRules):
    """Exact odds of a scenario under every rule set."""

    scenario: Scenario

    def reply(self) -> CompareReply:
        """Give the odds under each rule set."""
        comparison = Comparison(self.scenario, self.others)
        check_work(sum(comparison.work.values()), self.most_work)
        return {"odds": comparison.odds(self.most_work), "scenario": self.scenario}


class FaultyForm(TypedDict):
    """Everything that is wrong with the form."""

    faults: list[FieldFault]


class ValidForm(FaultyForm):
    """No faults, the odds by rule set, and the value that each blank field has.

    Attributes:
        hp: The victim's hit points, or the middle of what their hit dice give.
        hit_dice: Those dice, if they have not been rolled.
    """

    odds: dict[str, OddsData]
    implied: Values
    hp: int
    hit_dice: str | None


def _faulty(errors: Iterable[MuggingError]) -> FaultyForm:
    return {"faults": [{"field": each.field, "code": each.code, "values": each.values} for each in errors]}


class Review(AcrossRules):
    """Check a scenario that may be half typed. Faults are listed in the reply, and are not a refusal.

    Attributes:
        missing: The dotted keys that an actor's sheet did not give. A rule set that reads one has no odds.
    """

    scenario: dict[str, object]
    missing: Annotated[list[f.Name], Field(max_length=_MOST_MISSING), at_most(_MOST_MISSING)] = Field(
        default=[]
    )

    def reply(self) -> FaultyForm | ValidForm:
        """Validate every field, then work out the odds under each rule set."""
        try:
            scenario = Scenario.model_validate(self.scenario)
        except ValidationError as error:
            return _faulty(faults(error))
        if unanswered := scenario.answers().faults:
            return _faulty(fault.at(value.key) for value, fault in unanswered.items())
        odds = Comparison(scenario, self.others).odds(self.most_work)
        if self.missing:
            copies = scenario.under_each_ruleset(self.others)
            odds = {id: without_unfounded_odds(odds[id], each, self.missing) for id, each in copies.items()}
        hp = scenario.victim.hp
        return {
            "faults": [],
            "odds": odds,
            "implied": implied_values(scenario),
            "hp": typical_hp(scenario),
            "hit_dice": str(hp) if isinstance(hp, Dice) else None,
        }


class Chart(AcrossRules):
    """The chances against hit points, from 1 to `max_hp`, at up to 100 evenly spaced values.

    Attributes:
        start: Asks for the chart in parts, from the point with this index. Without it, the reply is the whole
            chart or a refusal.
    """

    scenario: Scenario
    max_hp: Annotated[f.HitPoints, Field(ge=1)] = 100
    start: Annotated[int, Field(ge=0)] | None = None

    def reply(self) -> ChartReply:
        """Give a curve for each rule set."""
        return chart(self.scenario, self.others, self.max_hp, self.start, self.most_work)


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
            return {"hp": hit_points_from(self.dice, roll)}
        except RollNeededError as pause:
            return {"need": pause.need}
