"""An exported actor's facts as plain data."""

from typing import Literal

from typing_extensions import TypedDict

from mugging.actors.hit_points import FormHitPoints

Trust = Literal["read", "assumed", "missing"]

Values = dict[str, bool | int | str | None]


class ExportReply(TypedDict):
    """An actor in the scenario's keys, with null for what is missing.

    Attributes:
        victim: With the game system's rule at 0. It has no `zero_hp` if the system has none.
        fittest_weapon: Which of `weapons` is best for a mugging, if any is carried.
        sources: By key, such as `victim.size` or `weapons.0.kind`. A value derived from an assumed
            or missing one counts as assumed.
        from_tables: The keys that only repeat what the AD&D tables give for another key. A form leaves
            them blank, so that they follow a correction. A number on the sheet is never listed.
        temp_hp: Temporary hit points, which `victim.hp` leaves out.
        hit_points: What the offline page keeps for the victim, or null if the sheet has no hit points.
        unread_items: How many items the file holds only by id.
    """

    system: str
    name: str
    is_character: bool
    attacker: Values
    victim: Values
    weapons: list[Values]
    fittest_weapon: int | None
    sources: dict[str, Trust]
    from_tables: list[str]
    temp_hp: int
    hit_points: FormHitPoints | None
    unread_items: int
