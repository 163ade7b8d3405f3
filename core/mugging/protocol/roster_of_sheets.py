"""The roster's operations on the sheets of Foundry's actors, and on what is guessed about them."""

from functools import partial
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from mugging.actors.facts import ActorFacts
from mugging.api import ruleset_of, with_distinct_ids
from mugging.attempts.from_sheets import thief_holding, victim_from
from mugging.attempts.known import KnownVictim
from mugging.errors import MuggingError
from mugging.foundry.requests import AboutWorld
from mugging.parsing.limits import at_most, only_the_first
from mugging.parsing.model import Model
from mugging.protocol.roster import MAX_THIEVES, MAX_VICTIMS, AboutRoster, AsksForRows, RosterReply
from mugging.protocol.rules import AcrossRules
from mugging.roster.guesses import GuessesReply, Role, guesses
from mugging.roster.rows import UnreadVictim
from mugging.rules.work import MOST_WORK
from mugging.sheets.facts import Value, clean, place_of
from mugging.sheets.sheet import Sheet

_MOST_OBJECTS = 4_000
"""Victims past this many JSON objects are not even validated, as one reply would not reach them."""


class SheetWithWeapon(Model):
    """A thief, with the id of their `weapon`. Without one, they hold their fittest."""

    sheet: Sheet
    weapon: str | None = None


class RosterOfSheets(AsksForRows, AboutWorld):
    """As `roster`, from the actors' sheets."""

    thieves: Annotated[list[SheetWithWeapon], Field(max_length=MAX_THIEVES)]
    victims: Annotated[
        list[Sheet], Field(max_length=MAX_VICTIMS), only_the_first(_MOST_OBJECTS), at_most(MAX_VICTIMS)
    ]

    def reply(self) -> RosterReply:
        """Give the odds."""
        reading = sum(each.sheet.work for each in self.thieves)
        if len(self.thieves) > 1 and self._loading + reading > MOST_WORK:
            raise MuggingError("thieves_too_large", "thieves")
        thieves = [thief_holding(ActorFacts(self.game, each.sheet), each.weapon) for each in self.thieves]
        victims = (UnreadVictim(sheet.work, partial(self._victim, sheet)) for sheet in self.victims)
        return self.roster(thieves, victims, reading)

    def _victim(self, sheet: Sheet) -> KnownVictim:
        return victim_from(ActorFacts(self.game, sheet))


class Guesses(AboutRoster, AboutWorld, SheetWithWeapon):
    """List what is guessed or missing about one actor in a `role`, if any of the rule sets reads it."""

    role: Role

    def reply(self) -> GuessesReply:
        """Give the rows, as the prompt does."""
        actor = ActorFacts(self.game, self.sheet)
        return guesses(self.house, actor, self.role, self.weapon)


class Cleaned(TypedDict):
    """The value as it should be stored."""

    value: Value


class CheckFact(AcrossRules):
    """Read what the GM has `typed` for the fact with this `key`, such as `victim.size`.

    For a rule file's own value, that file must be among the `others`.
    """

    key: str
    typed: object

    def reply(self) -> Cleaned:
        """Validate it."""
        own = {
            value.key: value for file in with_distinct_ids(self.others) for value in ruleset_of(file).values
        }
        if self.key in own:
            return {"value": own[self.key].read(self.typed)}
        return {"value": clean(*place_of(self.key), self.typed)}
