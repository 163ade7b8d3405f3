"""The operation on temporary damage between blows: time passing, a correction, and Undo."""

from typing import Annotated

from typing_extensions import TypedDict

from mugging.api import RuleSetChoice, ruleset_of
from mugging.parsing.limits import MAX_TIMED_VICTIMS, at_most
from mugging.protocol.request import Request
from mugging.rules.temporary_damage import StoredDamage, Tally, corrected, tally, without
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


class WithHealing(Request):
    """A request about temporary damage. Points that the GM adds heal at the rate of `ruleset`."""

    ruleset: RuleSetChoice | None = None

    @property
    def heals_every(self) -> int | None:
        """That rate, if the rule set has one."""
        return ruleset_of(self.ruleset).heals_every if self.ruleset else None


class TallyDamage(WithHealing):
    """Work out the temporary damage of `victims`, who are given by id."""

    victims: Annotated[dict[str, DamageChange], at_most(MAX_TIMED_VICTIMS)]

    def reply(self) -> TalliesReply:
        """Heal, correct and undo, in that order."""
        return {"victims": {key: self._tally(victim) for key, victim in self.victims.items()}}

    def _tally(self, victim: DamageChange) -> Tally:
        shares = victim.shares_now
        if victim.total is not None:
            shares = corrected(shares, victim.total, self.heals_every)
        return tally(without(shares, victim.undo))
