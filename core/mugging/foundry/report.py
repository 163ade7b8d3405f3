"""All that can be read from one exported actor, as a thief and as a victim."""

from collections.abc import Iterable
from typing import Literal

from typing_extensions import TypedDict

from mugging.foundry import exports
from mugging.foundry.hit_points import FormHitPoints, HitPoints, to_form
from mugging.scenario.model import Attacker, Victim, Weapon
from mugging.sheets.facts import SYSTEM_RULE, Facts, Value
from mugging.sheets.reading import OF_THE_MOMENT, is_thief_down, read_attacker, read_victim, read_weapon
from mugging.systems import adapter

Trust = Literal["read", "assumed", "missing"]
Values = dict[str, Value | None]


class ExportReply(TypedDict):
    """An actor in the scenario's keys, with null for what is missing.

    Attributes:
        victim: With the game system's rule at 0. It has no `zero_hp` if the system has none.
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
    attacker: Values
    victim: Values
    weapons: list[Values]
    sources: dict[str, Trust]
    from_tables: list[str]
    temp_hp: int
    hit_points: FormHitPoints | None
    unread_items: int


def trust(facts: Facts, name: str) -> Trust:
    """Whether a fact was read, assumed or missing. One that is derived from a guess counts as assumed."""
    fact = facts.fact(name)
    if fact.value is None:
        return "missing"
    guessed = fact.source == "derived" and any(trust(facts, base) != "read" for base in fact.bases)
    return "assumed" if guessed or fact.source == "assumed" else "read"


class Report:
    """The facts of the actor in an export."""

    def __init__(self, text: str, system: str | None = None) -> None:
        """Read `text`, as the game system `system` if one is given.

        Raises:
            MuggingError: It is not an actor, or its game system cannot be told.
        """
        data = exports.parse(text)
        self.system = exports.system_id(data, system)
        game = adapter(self.system)({})
        sheet = exports.sheet(data, game)
        self.name = sheet.name
        self.health = game.health(sheet)
        self.temp_hp = max(self.health.temp, 0)
        self.unread_items = exports.unread_items(data)
        self.attacker = read_attacker(game, sheet)
        self.attacker.read("down", is_thief_down(game, sheet))
        self.weapons = [(item.name, read_weapon(game, sheet, item)) for item in sheet.items_of("weapon")]
        self.victim = read_victim(game, sheet)
        for name in OF_THE_MOMENT:
            self.victim.assume(name, Victim.model_fields[name].default)

    def reply(self) -> ExportReply:
        """The facts as the protocol gives them."""
        rule: Values = {key: value for key in SYSTEM_RULE if (value := getattr(self.health, key)) is not None}
        sources: dict[str, Trust] = {f"victim.{key}": "read" for key in rule}
        points = HitPoints(self.victim.number("hp"), temp=self.temp_hp, most=self.health.max)

        def section(prefix: str, title: str, facts: Facts, keys: Iterable[str]) -> Values:
            names = [name for name in keys if name not in ("name", *SYSTEM_RULE)]
            sources.update({f"{prefix}.{name}": trust(facts, name) for name in names})
            return {"name": title} | {name: facts[name] for name in names}

        return {
            "system": self.system,
            "name": self.name,
            "attacker": section("attacker", self.name, self.attacker, Attacker.model_fields),
            "victim": section("victim", self.name, self.victim, Victim.model_fields) | rule,
            "weapons": [
                section(f"weapons.{number}", name, facts, Weapon.model_fields)
                for number, (name, facts) in enumerate(self.weapons)
            ],
            "sources": sources,
            "from_tables": [
                f"{facts.section}.{key}"
                for model, facts in ((Attacker, self.attacker), (Victim, self.victim))
                for key, (base, table) in model.follows.items()
                if base in facts.fact(key).bases
                and facts[base] is not None
                and facts[key] == table(facts[base])
            ],
            "temp_hp": self.temp_hp,
            "hit_points": None if points.on_sheet is None else to_form(points),
            "unread_items": self.unread_items,
        }
