"""Builds a scenario from two sheets and the GM's corrections, or lists what is still missing."""

from dataclasses import replace

from mugging.actors.hit_points import HitPoints
from mugging.adnd import tables
from mugging.api import Scenario, ruleset_of
from mugging.errors import MuggingError
from mugging.foundry.permission import permission
from mugging.foundry.requests import AboutMugging
from mugging.parsing.text import Words
from mugging.rules.outcome import Outcome
from mugging.scenario.model import PLACEHOLDERS, SECTIONS
from mugging.sheets.facts import FIELDS, Fact, Facts
from mugging.sheets.reading import read_attacker, read_victim, read_weapon
from mugging.sheets.sheet import Item

SITUATION = "situation_modifier"

_KEYS = Words.of([SITUATION, *(f"{section}.{name}" for section, names in FIELDS.items() for name in names)])


def _key(typed: str) -> str:
    key = _KEYS.get(typed)
    if key is None:
        raise MuggingError("unknown_key", "given", **_KEYS.hint(typed, "key"))
    return key


class Encounter:
    """All that is known about one attempt.

    Attributes:
        given: The request's corrections, each under the usual spelling of its key.
        facts: The facts that this rule set uses, and those that they are derived from, by key.
        missing: The keys that the GM must give before there can be a scenario.
        weapon_name: The item's, or what the player called an improvised weapon.
        hit_dice: What stands in for the victim's hit points, if those are still to be rolled.
    """

    def __init__(self, request: AboutMugging) -> None:
        self.request = request
        self.ruleset = ruleset_of(request.ruleset)
        self.zero_hp = self.ruleset.rule_at_zero(request.zero_hp, request.health.zero_hp)

        self.permission = permission("strike", request, request.attacker_now or request.attacker)
        self.given = {_key(typed): value for typed, value in request.given.items()}
        given, weapon = self._given_by_section(), self._weapon()
        self.weapon_name = weapon if isinstance(weapon, str) else weapon.name
        self.sections = {
            "attacker": read_attacker(request.game, request.attacker, given["attacker"]),
            "weapon": read_weapon(request.game, request.attacker, weapon, given["weapon"]),
            "victim": read_victim(request.game, request.victim, given["victim"]),
        }
        self._read_scene(self.sections["attacker"], self.sections["victim"])
        hp = self.sections["victim"].fact("hp")
        self.hit_dice = hp.value if isinstance(hp.value, str) else None
        self.hit_points = request.hit_points(
            None if hp.source == "read" else self.sections["victim"].number("hp")
        )
        if self.hit_dice:
            self.hit_points = replace(self.hit_points, temp=0, temp_effects={})

        self.facts: dict[str, Fact] = {}
        self.missing: list[str] = []
        for section, facts in self.sections.items():
            self._keep_used_facts(section, facts)

    def _given_by_section(self) -> dict[str, dict[str, object]]:
        given: dict[str, dict[str, object]] = {section: {} for section in FIELDS}
        for key, value in self.given.items():
            if key != SITUATION:
                section, name = key.split(".")
                given[section][name] = value
        if self.request.hp_seen != self.request.health.current:
            given["victim"].pop("hp", None)
        return given

    def _weapon(self) -> Item | str:
        if self.request.weapon is None:
            return self.request.improvised
        for item in self.request.attacker.items:
            if item.id == self.request.weapon:
                return item
        raise MuggingError("weapon_gone", "weapon")

    def _read_scene(self, attacker: Facts, victim: Facts) -> None:
        attacker.read("down", "thief_down" in self.permission["barred_by"])
        if victim["helpless"]:
            victim.derive("aware", False, note="helpless")
            victim.derive("in_combat", False, note="helpless")

        alertness = self.request.alertness
        if alertness:
            victim.derive("aware", alertness == "alert", note="marked")
        victim.assume("aware", False, note="unmarked")

        if self.request.in_tracker and alertness != "unaware":
            victim.assume("in_combat", True, note="tracker")
        victim.derive("in_combat", False, note="marked" if alertness == "unaware" else "no_tracker")

        if not tables.can_reach_head(str(attacker["size"] or "M"), str(victim["size"] or "M")):
            victim.assume("head_reachable", False, note="size")
        victim.derive("head_reachable", True, note="size")

    def _keep_used_facts(self, section: str, facts: Facts) -> None:
        for name in facts.needed_for(self.ruleset.facts_under(self.zero_hp)):
            self.facts[f"{section}.{name}"] = facts.fact(name)
            if facts.lacks(name):
                self.missing.append(f"{section}.{name}")

    def hit_points_in(self, outcome: Outcome) -> HitPoints:
        """The victim's hit points before `outcome`. If it rolled their hit dice, that total is used."""
        return replace(self.hit_points, typed=outcome.hp_before) if self.hit_dice else self.hit_points

    def scenario(self) -> Scenario:
        """The scenario to play.

        Raises:
            MuggingError: A fact is missing.
        """
        if self.missing:
            raise MuggingError("missing", self.missing[0])
        request = self.request
        parts: dict[str, dict[str, object]] = {section: {} for section in FIELDS}
        parts["weapon"] = dict(PLACEHOLDERS["weapon"])
        for key, fact in self.facts.items():
            section, name = key.split(".")
            if fact.value is not None and name in SECTIONS[section].model_fields:
                parts[section][name] = fact.value
        parts["victim"]["hp"] = self.hit_dice or self.hit_points.for_the_rules
        options = {
            "multiplier_bonus": request.multiplier_bonus,
            "zero_hp": self.zero_hp,
            "dead_at": request.health.dead_at,
        }
        situation = self.given.get(SITUATION, 0)
        return self._with_matrix_thac0(
            Scenario.read(
                {"ruleset": request.ruleset, "waive": request.waive, "options": options, SITUATION: situation}
                | parts
            )
        )

    def _with_matrix_thac0(self, scenario: Scenario) -> Scenario:
        """Take THAC0 from the game system's attack matrix, if any, at the AC that the rule set attacks."""
        armor_class = scenario.rules().armor_class
        if armor_class is None:
            return scenario
        fact = self.facts["attacker.thac0"]
        thac0 = self.request.game.thac0_against(self.request.attacker, self.sections["attacker"], armor_class)
        if thac0 is None:
            return scenario
        fact.sheet = thac0
        if fact.source in ("given", "remembered"):
            return scenario
        fact.value = thac0
        if fact.source != "assumed":
            fact.note = "matrix"
        return scenario.with_thac0(thac0)
