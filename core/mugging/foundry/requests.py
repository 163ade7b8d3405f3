"""What the module tells the core about a world."""

from functools import cached_property
from typing import Literal

from pydantic import Field

from mugging import fields as f
from mugging.operations import Request
from mugging.systems import System, adapter
from mugging.systems.sheet import Sheet


class AboutVictim(Request):
    """A request about one actor.

    Attributes:
        system: The world's game system id.
        settings: Those of that system's settings that its adapter asked for.
    """

    system: str
    settings: dict[str, object] = Field(default_factory=dict)
    victim: Sheet

    @cached_property
    def game(self) -> System:
        """The adapter for this world."""
        return adapter(self.system)(self.settings)


class AboutMugging(AboutVictim):
    """A request about one attempt.

    Attributes:
        attacker: The thief as the GM saw them, whose numbers count.
        attacker_now: The thief at this moment, if they may have changed. It tells whether they can still act.
        weapon: The id of one of the attacker's items, or None for the `improvised` one.
        alertness: How the GM has marked the victim's token.
        in_tracker: Whether the victim is listed in a combat that has started.
        given: The GM's word for this mugging alone, by key, such as `victim.aware`.
        hp_seen: The sheet's hit points when the GM gave `victim.hp`. If they have changed, the sheet wins.
        zero_hp: The GM's choice. Without one the rule set and the game system decide.
    """

    attacker: Sheet
    attacker_now: Sheet | None = None
    weapon: str | None = None
    improvised: f.Name = ""
    alertness: Literal["unaware", "alert"] | None = None
    in_tracker: bool = False
    given: dict[str, object] = Field(default_factory=dict)
    hp_seen: int | None = None
    ruleset: f.RuleSetId = "kerry"
    waive: f.Waivers = ()
    multiplier_bonus: f.Bonus = 1
    zero_hp: f.ZeroHpOption | None = None
