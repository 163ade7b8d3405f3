"""A thief or a victim whose values were typed, as on the offline page."""

from typing import Annotated

from pydantic import Field

from mugging.attempts.known import Doubts, KnownThief, KnownVictim, read_section
from mugging.parsing.limits import at_most
from mugging.parsing.model import Model
from mugging.scenario.model import Attacker, Victim, Weapon
from mugging.scenario.own_values import AnswerFor, answers_in

_MOST_KEYS = 300


class TypedCharacter(Model):
    """A thief with their weapon, or a victim, as the offline page keeps them.

    Attributes:
        values: By the scenario's dotted keys, as typed. One that cannot be read counts as missing.
        sources: By the same keys: `assumed` or `missing`, where a sheet did not give the value.
    """

    values: Annotated[dict[str, object], Field(max_length=_MOST_KEYS)]
    sources: Annotated[dict[str, str], Field(max_length=_MOST_KEYS), at_most(_MOST_KEYS)] = Field(default={})

    def as_thief(self) -> KnownThief:
        """The thief that it describes."""
        attacker, unread = read_section("attacker", Attacker, self._filled_in("attacker"))
        weapon, unread_too = read_section("weapon", Weapon, self._filled_in("weapon"))
        return KnownThief(attacker, weapon, self._doubts(unread | unread_too), answer_for=self._answer_for)

    def as_victim(self) -> KnownVictim:
        """The victim that it describes."""
        victim, unread = read_section("victim", Victim, self._filled_in("victim"))
        return KnownVictim(victim, self._doubts(unread), self._answer_for)

    @property
    def _answer_for(self) -> AnswerFor:
        return answers_in(self._filled_in("values"))

    def _filled_in(self, section: str) -> dict[str, object]:
        start = f"{section}."
        return {
            path.removeprefix(start): value
            for path, value in self.values.items()
            if path.startswith(start) and value is not None and str(value).strip()
        }

    def _doubts(self, unread: set[str]) -> Doubts:
        guessed, missing = (
            frozenset(key for key, source in self.sources.items() if source == wanted)
            for wanted in ("assumed", "missing")
        )
        return Doubts(guessed, missing | unread)
