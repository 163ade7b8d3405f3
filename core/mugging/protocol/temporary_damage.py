"""The operation on temporary damage between blows: time passing, a correction, and Undo."""

from typing import Annotated

from typing_extensions import TypedDict

from mugging.api import RuleSetChoice, ruleset_of
from mugging.page.sleepers import ROUNDS_IN, Passing
from mugging.parsing.limits import MAX_TIMED_VICTIMS, at_most
from mugging.protocol.request import Request
from mugging.rules.temporary_damage import StoredDamage, Tally, corrected, healed, tally, without
from mugging.scenario import fields as f


class DamageChange(StoredDamage):
    """One victim's temporary damage, and what to change.

    Attributes:
        total: What the GM says that it comes to now.
        undo: The id of a blow whose share is to be removed, after that.
    """

    total: f.TemporaryDamage | None = None
    undo: str = ""


class TalliesReply(TypedDict):
    """Each victim's temporary damage, by the same id."""

    victims: dict[str, Tally]


class TallyDamage(Request):
    """Work out the temporary damage of `victims`, who are given by id, after the time that is `passing`.

    Attributes:
        ruleset: Points that the GM adds heal at this rule set's rate, if it has one.
    """

    victims: Annotated[dict[str, DamageChange], at_most(MAX_TIMED_VICTIMS)]
    passing: Passing = "nothing"
    ruleset: RuleSetChoice | None = None

    def reply(self) -> TalliesReply:
        """Correct, undo and heal, in that order."""
        return {"victims": {key: self._tally(victim) for key, victim in self.victims.items()}}

    def _tally(self, victim: DamageChange) -> Tally:
        shares = victim.shares_now
        if victim.total is not None:
            rate = ruleset_of(self.ruleset).heals_every if self.ruleset else None
            shares = corrected(shares, victim.total, rate)
        return tally(healed(without(shares, victim.undo), ROUNDS_IN[self.passing]))
