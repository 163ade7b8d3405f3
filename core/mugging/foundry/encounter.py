"""One request to mug: both sheets, the scene and the GM's corrections, as a scenario or a list of gaps."""

from collections.abc import Container

from mugging.actors.facts import ActorFacts
from mugging.api import Scenario, ruleset_of
from mugging.attempts.from_sheets import thief_from, victim_from
from mugging.attempts.pair import Choices, Pair, is_head_too_high
from mugging.errors import MuggingError
from mugging.foundry.requests import AboutMugging
from mugging.parsing.text import Words
from mugging.rules.ruleset import Mugging
from mugging.scenario.model import Options
from mugging.scenario.own_values import PREFIX, check_names
from mugging.sheets.facts import FIELDS, Fact, Facts
from mugging.sheets.sheet import Item

SITUATION = "situation_modifier"


_KEYS = Words.of([SITUATION, *(f"{section}.{name}" for section, names in FIELDS.items() for name in names)])


def _key(typed: str) -> str:
    key = typed if typed.startswith(PREFIX) else _KEYS.get(typed)
    if key is None:
        raise MuggingError("unknown_key", "given", **_KEYS.hint(typed, "key"))
    return key


class Encounter:
    """All that is known about one attempt.

    Attributes:
        corrections: The request's `given`, each under the usual spelling of its key.
        weapon_name: The item's, or what the player called an improvised weapon.
        sections: Every fact, by section.
        facts: The facts that this rule set uses, and those that they are derived from, by key.
        own_values: The rule set's own values among those facts, by key.
        missing: The keys that the GM must give before there can be a scenario.
    """

    def __init__(self, request: AboutMugging) -> None:
        self.request = request
        self.ruleset = ruleset_of(request.ruleset)
        self.zero_hp = self.ruleset.rule_at_zero(request.zero_hp, request.health.zero_hp)
        self.corrections = {_key(typed): value for typed, value in request.given.items()}

        by_section, weapon = self._corrections_by_section(), self._weapon()
        self.weapon_name = weapon if isinstance(weapon, str) else weapon.name
        self._given_values = by_section["values"]
        check_names(self._given_values, self.ruleset.values)
        self.thief = ActorFacts(request.game, request.attacker, by_section)
        self.victim = ActorFacts(request.game, request.victim, by_section)
        self.sections = {
            "attacker": self.thief.attacker,
            "weapon": self.thief.weapon_facts(weapon),
            "victim": self.victim.victim,
        }
        self._offer_scene(self.sections["victim"])
        now = ActorFacts(request.game, request.attacker_now) if request.attacker_now else None
        self._known_thief = thief_from(self.thief, self.sections["weapon"], now)
        self._known_victim = victim_from(self.victim)
        self._offer_head(self.sections["victim"])

        used = self.ruleset.facts_under(self.zero_hp)
        self.facts: dict[str, Fact] = {}
        self.missing: list[str] = []
        for section, facts in self.sections.items():
            for name in facts.needed_for(used):
                self.facts[f"{section}.{name}"] = facts.fact(name)
                if facts.lacks(name):
                    self.missing.append(f"{section}.{name}")
        self.own_values = {value.key: value for value in self.ruleset.asked}
        for key, value in self.own_values.items():
            self.facts[key] = (self.victim if value.about == "victim" else self.thief).own_fact(value)
            if self.facts[key].value is None:
                self.missing.append(key)
        # Hit points that are each in range can still be too many once the temporary ones are added.
        self.missing = self.missing or sorted(self._known_victim.doubts.missing & used)

    def _corrections_by_section(self) -> dict[str, dict[str, object]]:
        by_section: dict[str, dict[str, object]] = {section: {} for section in (*FIELDS, "values")}
        for key, value in self.corrections.items():
            if key != SITUATION:
                section, name = key.split(".", 1)
                by_section[section][name] = value
        if self.request.hp_seen != self.request.health.current:
            by_section["victim"].pop("hp", None)
        return by_section

    def _weapon(self) -> Item | str:
        if self.request.weapon is None:
            return self.request.improvised
        for item in self.request.attacker.items:
            if item.id == self.request.weapon:
                return item
        raise MuggingError("weapon_gone", "weapon")

    def _offer_scene(self, victim: Facts) -> None:
        if victim["helpless"]:
            victim.derive("aware", False, note="helpless")
            victim.derive("in_combat", False, note="helpless")

        alertness = self.request.alertness
        if alertness:
            victim.derive("aware", alertness == "alert", note="marked")
        if self.request.must_sneak and self.request.heard is False:
            victim.derive("aware", False, note="unheard")
        victim.assume("aware", False, note="unmarked")

        if self.request.in_tracker and alertness != "unaware":
            victim.assume("in_combat", True, note="tracker")
        victim.derive("in_combat", False, note="marked" if alertness == "unaware" else "no_tracker")

    def _offer_head(self, victim: Facts) -> None:
        if is_head_too_high(self._known_thief, self._known_victim):
            victim.assume("head_reachable", False, note="size")
        victim.derive("head_reachable", True, note="size")

    def keys_of(self, scenario_keys: Container[str]) -> list[str]:
        """The keys of the `facts` that stand for these keys of a scenario."""
        in_scenario = {key: value.fact for key, value in self.own_values.items()}
        return [key for key in self.facts if in_scenario.get(key, key) in scenario_keys]

    def scenario(self) -> Scenario:
        """The scenario to play.

        Raises:
            MuggingError: A fact is missing, or the situation modifier cannot be read.
        """
        if self.missing:
            key = self.missing[0]
            raise (
                self.own_values[key].missing(key) if key in self.own_values else MuggingError("missing", key)
            )
        mugging = self._pair().under(self.ruleset)
        self._show_matrix_thac0(mugging)
        rules = {"ruleset": self.request.ruleset, "waive": mugging.waive}
        return Scenario.read({**dict(mugging.attempt), **rules})

    def is_allowed(self) -> bool:
        """Whether every condition is waived or known to be met. Other facts may still be missing."""
        pair = self._pair()
        unknown = {*pair.missing, *(own.fact for key, own in self.own_values.items() if key in self.missing)}
        in_force = (each for code, each in self.ruleset.conditions.items() if code not in self.request.waive)
        # Without the hit points, it is not known whether the victim is down already.
        if "victim.hp" in unknown or any(unknown.intersection(each.facts) for each in in_force):
            return False
        return not pair.under(self.ruleset).blocked_by()

    def _pair(self) -> Pair:
        request = self.request
        options = Options(multiplier_bonus=request.multiplier_bonus, zero_hp=request.zero_hp)
        choices = Choices(options, request.waive, self.corrections.get(SITUATION, 0), self._given_values)
        return Pair(self._known_thief, self._known_victim, choices)

    def _show_matrix_thac0(self, mugging: Mugging) -> None:
        """If the game system has an attack matrix, make the THAC0's row show the value at the AC attacked."""
        if (armor_class := mugging.armor_class) is None:
            return
        in_matrix = self.request.game.thac0_against(self.request.attacker, self.thief.attacker, armor_class)
        if in_matrix is None:
            return
        fact = self.facts["attacker.thac0"]
        fact.sheet, fact.value = in_matrix, mugging.attempt.attacker.thac0
        if not fact.is_corrected and fact.source != "assumed":
            fact.note = "matrix"
