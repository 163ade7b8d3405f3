"""All that can be read from one exported actor, as a thief and as a victim."""

from collections.abc import Iterable

from typing_extensions import TypedDict

from mugging.actors import exports
from mugging.actors.facts import ActorFacts, Trust, trust
from mugging.actors.hit_points import FormHitPoints, to_form
from mugging.scenario.model import Attacker, Victim, Weapon
from mugging.sheets.facts import SYSTEM_RULE, Facts, Value
from mugging.systems import adapter

Values = dict[str, Value | None]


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


class Report(ActorFacts):
    """The facts of the actor in an export."""

    def __init__(self, text: str, system: str | None = None) -> None:
        """Read `text`, as the game system `system` if one is given.

        Raises:
            MuggingError: It is not an actor, or its game system cannot be told.
        """
        data = exports.parse(text)
        self.system = exports.system_id(data, system)
        game = adapter(self.system)({})
        super().__init__(game, exports.sheet(data, game))
        self.unread_items = exports.unread_items(data)

    def reply(self) -> ExportReply:
        """The facts as the protocol gives them."""
        rule, points, name, held = self.rule_at_zero, self.hit_points, self.sheet.name, self.weapon()
        sources: dict[str, Trust] = {f"victim.{key}": "read" for key in rule}

        def section(prefix: str, title: str, facts: Facts, keys: Iterable[str]) -> Values:
            names = [name for name in keys if name not in ("name", *SYSTEM_RULE)]
            sources.update({f"{prefix}.{name}": trust(facts, name) for name in names})
            return {"name": title} | {name: facts[name] for name in names}

        return {
            "system": self.system,
            "name": name,
            "is_character": self.sheet.is_character,
            "attacker": section("attacker", name, self.attacker, Attacker.model_fields),
            "victim": section("victim", name, self.victim, Victim.model_fields) | rule,
            "weapons": [
                section(f"weapons.{number}", item.name, facts, Weapon.model_fields)
                for number, (item, facts) in enumerate(self.weapons)
            ],
            "fittest_weapon": self.weapons.index(held) if held else None,
            "sources": sources,
            "from_tables": [
                f"{facts.section}.{key}"
                for model, facts in ((Attacker, self.attacker), (Victim, self.victim))
                for key, (base, table) in model.follows.items()
                if base in facts.fact(key).bases
                and facts[base] is not None
                and facts[key] == table(facts[base])
            ],
            "temp_hp": points.temp,
            "hit_points": None if points.on_sheet is None else to_form(points),
            "unread_items": self.unread_items,
        }
