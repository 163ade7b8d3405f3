"""The roster's operations on the sheets of Foundry's actors, and on what is guessed about them."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from mugging.actors.facts import ActorFacts
from mugging.attempts.from_sheets import thief_holding, victim_from
from mugging.foundry.requests import AboutWorld
from mugging.parsing.model import Model
from mugging.protocol.request import Request
from mugging.protocol.roster import MAX_THIEVES, MAX_VICTIMS, AboutRoster, RosterReply
from mugging.roster.guesses import GuessesReply, Role, guesses
from mugging.sheets.facts import Value, clean, place_of
from mugging.sheets.sheet import Sheet


class SheetWithWeapon(Model):
    """A thief, with the id of their `weapon`. Without one, they hold their fittest."""

    sheet: Sheet
    weapon: str | None = None


class RosterOfSheets(AboutRoster, AboutWorld):
    """As `roster`, from the actors' sheets."""

    thieves: Annotated[list[SheetWithWeapon], Field(max_length=MAX_THIEVES)]
    victims: Annotated[list[Sheet], Field(max_length=MAX_VICTIMS)]

    def reply(self) -> RosterReply:
        """Give the odds."""
        thieves = [thief_holding(ActorFacts(self.game, each.sheet), each.weapon) for each in self.thieves]
        return self.roster(thieves, (victim_from(ActorFacts(self.game, sheet)) for sheet in self.victims))


class Guesses(AboutRoster, AboutWorld, SheetWithWeapon):
    """List what is guessed or missing about one actor in a `role`, if any of the rule sets reads it."""

    role: Role

    def reply(self) -> GuessesReply:
        """Give the rows, as the prompt does."""
        return guesses(self.house, ActorFacts(self.game, self.sheet), self.role, self.weapon)


class Cleaned(TypedDict):
    """The value as it should be stored."""

    value: Value


class CheckFact(Request):
    """Read what the GM has `typed` for the fact with this `key`, such as `victim.size`."""

    key: str
    typed: object

    def reply(self) -> Cleaned:
        """Validate it."""
        return {"value": clean(*place_of(self.key), self.typed)}
