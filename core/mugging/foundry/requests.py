"""What the module tells the core about a world."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from mugging.actors.facts import hit_points_on
from mugging.actors.hit_points import HitPoints
from mugging.api import RuleSetChoice, Waivers
from mugging.parsing.model import Model
from mugging.rulesets import DEFAULT_RULESET
from mugging.scenario import fields as f
from mugging.sheets.health import Health
from mugging.sheets.sheet import Sheet
from mugging.sheets.system import System
from mugging.systems import adapter


class AboutWorld(Model):
    """A request from one world.

    Attributes:
        system: The world's game system id.
        settings: The game system's settings that its adapter asked for.
    """

    system: str
    settings: dict[str, object] = Field(default_factory=dict)

    @cached_property
    def game(self) -> System:
        """The adapter for this world."""
        return adapter(self.system)(self.settings)


class AboutVictim(AboutWorld):
    """A request about one actor.

    Attributes:
        round_seconds: The length of a round, if it is not the game system's. A knockout that a rule file
            counts in turns, minutes or hours becomes rounds of this length.
    """

    victim: Sheet
    round_seconds: Annotated[float, Field(ge=0.001)] | None = None

    @cached_property
    def health(self) -> Health:
        """Where the victim's hit points are kept, and what the game system does at 0."""
        return self.game.health(self.victim)

    @property
    def hit_points(self) -> HitPoints:
        """What the victim's sheet holds."""
        return hit_points_on(self.health)


class AboutPair(AboutVictim):
    """A request about something that a thief does to the victim.

    Attributes:
        distance: In squares, or `elsewhere` on another scene or level. If None, it does not count.
        players_character: Whether a player owns the victim.
        denied: Whether the GM has denied this thief a request about this victim, and that still stands.
        alertness: How the GM has marked the victim's token.
        gm_was_absent: Whether the request was made before this GM's page was open.
        finds: If a search is asked for, whether its finds are `new`, match a `precedent`, or are for a
            GM's `own` NPC.
        unusual_rules: Whether the request asks for another rule set than the GM has chosen for this thief.
        zero_hp: The GM's rule at 0 hit points. If None, the rule set and the game system decide.
    """

    distance: Annotated[float, Field(ge=0)] | Literal["elsewhere"] | None = None
    players_character: bool = False
    denied: bool = False
    alertness: Literal["unaware", "alert"] | None = None
    gm_was_absent: bool = False
    finds: Literal["new", "precedent", "own"] | None = None
    ruleset: RuleSetChoice = DEFAULT_RULESET
    unusual_rules: bool = False
    zero_hp: f.ZeroHpOption | None = None


class AboutMugging(AboutPair):
    """A request about one attempt.

    Attributes:
        attacker: The thief's sheet as the GM saw it. The rules use its numbers.
        attacker_now: The thief's current sheet, used only to check that they can still act.
        weapon: The id of one of the attacker's items, or None for the `improvised` one.
        must_sneak: Whether the table rolls Move Silently for every request.
        heard: Whether the victim heard the thief, if a roll to Move Silently stands for them.
        in_tracker: Whether the victim is listed in a combat that has started.
        given: The GM's corrections for this mugging only, by key, such as `victim.aware`.
        hp_seen: The sheet's hit points when the GM gave `victim.hp`. If they have changed, the sheet wins.
    """

    attacker: Sheet
    attacker_now: Sheet | None = None
    weapon: str | None = None
    improvised: f.Name = ""
    must_sneak: bool = False
    heard: bool | None = None
    in_tracker: bool = False
    given: dict[str, object] = Field(default_factory=dict)
    hp_seen: int | None = None
    waive: Waivers = ()
    multiplier_bonus: f.Bonus = 1


class Roll(Model):
    """A roll that has been made, under the name and dice that it was asked for."""

    name: str
    dice: str
    total: int
