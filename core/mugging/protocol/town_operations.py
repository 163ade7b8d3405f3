"""The protocol's operations for a roster of Foundry actors, and for settling what is guessed about them."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from mugging.actors.facts import ActorFacts
from mugging.foundry.prompt import FactData, sheet_row
from mugging.foundry.requests import AboutWorld
from mugging.parsing.model import Model
from mugging.protocol.request import Request
from mugging.protocol.roster_operations import MAX_THIEVES, MAX_VICTIMS, AboutRoster, RosterReply
from mugging.roster.sheets import target_from, thief_from
from mugging.sheets.facts import Facts, Value, clean, place_of
from mugging.sheets.reading import TRANSIENT
from mugging.sheets.sheet import Sheet

_ALWAYS_SHOWN = ("victim.helmet", "victim.size", "victim.immune")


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
        thieves = [thief_from(ActorFacts(self.game, each.sheet), each.weapon) for each in self.thieves]
        return self.roster(thieves, (target_from(ActorFacts(self.game, sheet)) for sheet in self.victims))


class GuessesReply(TypedDict):
    """The facts that the GM may want to settle: those that are guessed, missing or already answered.

    Attributes:
        weapon: For a thief, the id of the weapon that they hold.
        is_thief: False if the sheet shows that they have no level as a thief.
    """

    facts: list[FactData]
    weapon: str | None
    is_thief: bool


class Guesses(AboutRoster, AboutWorld, SheetWithWeapon):
    """List what is unsettled about one actor in a `role`, as far as any of the rule sets reads it."""

    role: Literal["attacker", "victim"]

    def reply(self) -> GuessesReply:
        """Give the rows, as the prompt does."""
        actor = ActorFacts(self.game, self.sheet)
        held = actor.weapon(self.weapon) if self.role == "attacker" else None
        sections = [
            actor.victim if self.role == "victim" else actor.attacker,
            *([held.facts] if held else []),
        ]
        return {
            "facts": [row for facts in sections for row in self._rows(actor, facts)],
            "weapon": held.item.id if held else None,
            "is_thief": actor.attacker["thief_level"] != 0,
        }

    def _rows(self, actor: ActorFacts, facts: Facts) -> list[FactData]:
        used = frozenset[str]().union(
            *(
                ruleset.facts_under(ruleset.rule_at_zero(self.options.zero_hp, actor.health.zero_hp))
                for ruleset in self.house.rulesets.values()
            )
        )
        return [
            sheet_row(facts, name)
            for name in facts.needed_for(used)
            if name not in TRANSIENT
            and (
                facts.fact(name).source in ("assumed", "remembered")
                or facts.lacks(name)
                or f"{facts.section}.{name}" in _ALWAYS_SHOWN
            )
        ]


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
