"""All that can be read from one exported actor, as a thief and as a victim."""

from collections.abc import Iterable
from functools import cached_property

from mugging.actors import exports
from mugging.actors.facts import ActorFacts, trust
from mugging.actors.hit_points import to_form
from mugging.actors.summary import ExportReply, Trust, Values
from mugging.rules.ruleset import RuleSet
from mugging.scenario.fields import ZeroHpChoice
from mugging.scenario.model import OF_THE_MOMENT, Attacker, Victim, Weapon
from mugging.sheets.facts import SYSTEM_RULE, Facts
from mugging.systems import adapter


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
        self.temp_hp = max(self.health.temp, 0)

    @cached_property
    def victim(self) -> Facts:
        """Their facts as a victim. An export has no scene, so the facts about one are assumed."""
        facts = super().victim
        for name in OF_THE_MOMENT:
            facts.assume(name, Victim.model_fields[name].default)
        return facts

    def summary(self) -> ExportReply:
        """The facts as the protocol gives them."""
        rule, name, held = self.rule_at_zero, self.sheet.name, self.weapon()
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
            "temp_hp": self.temp_hp,
            "hit_points": None if self.victim.number("hp") is None else to_form(self.hit_points),
            "unread_items": self.unread_items,
        }

    def summary_under(self, ruleset: RuleSet, zero_hp: ZeroHpChoice | None) -> ExportReply:
        """The same, where these rules say whether a thief at 0 hit points or fewer is down."""
        summary = self.summary()
        # If the most lenient rule would keep them standing, it depends on the rules, and so is a guess.
        if summary["attacker"]["down"] and not self.is_down(ruleset, "con_check"):
            summary["attacker"]["down"] = self.is_down(ruleset, zero_hp)
            summary["sources"]["attacker.down"] = "assumed"
        return summary
