"""From two sheets and the GM's word to a scenario, or to the list of what is still missing."""

from mugging import tables
from mugging.errors import MuggingError
from mugging.foundry.requests import AboutMugging
from mugging.rulesets import RULESETS
from mugging.scenario import Attacker, Scenario, Victim, Weapon
from mugging.systems.facts import FIELDS, Fact, Facts
from mugging.systems.reading import disabling_statuses, read_attacker, read_victim, read_weapon
from mugging.systems.sheet import Item
from mugging.typed import Words

SITUATION = "situation_modifier"

_KEYS = Words.of([SITUATION, *(f"{section}.{name}" for section, names in FIELDS.items() for name in names)])
_SCENARIO_KEYS = {
    "attacker": Attacker.model_fields,
    "weapon": Weapon.model_fields,
    "victim": Victim.model_fields,
}


class Encounter:
    """All that is known about one attempt.

    Attributes:
        facts: By key, those that matter under this rule set, with the ones that they rest on.
        missing: The keys that the GM must give before there can be a scenario.
    """

    def __init__(self, request: AboutMugging) -> None:
        self.request = request
        self.health = request.game.health(request.victim)
        self.zero_hp = RULESETS[request.ruleset].rule_at_zero(request.zero_hp, self.health.zero_hp)

        given = self._given()
        self.sections = {
            "attacker": read_attacker(request.game, request.attacker, given["attacker"]),
            "weapon": read_weapon(request.game, request.attacker, self._weapon(), given["weapon"]),
            "victim": read_victim(request.game, request.victim, given["victim"]),
        }
        self._read_the_moment(self.sections["attacker"], self.sections["victim"])

        self.facts: dict[str, Fact] = {}
        self.missing: list[str] = []
        for section, facts in self.sections.items():
            self._keep_what_matters(section, facts)

    def _given(self) -> dict[str, dict[str, object]]:
        given: dict[str, dict[str, object]] = {section: {} for section in FIELDS}
        for typed, value in self.request.given.items():
            key = _KEYS.get(typed)
            if key is None:
                raise MuggingError("unknown_key", "given", **_KEYS.hint(typed, "key"))
            if key != SITUATION:
                section, name = key.split(".")
                given[section][name] = value
        if self.request.hp_seen != self.health.current:
            given["victim"].pop("hp", None)
        return given

    def _weapon(self) -> Item | str:
        if self.request.weapon is None:
            return self.request.improvised
        for item in self.request.attacker.items:
            if item.id == self.request.weapon:
                return item
        raise MuggingError("weapon_gone", "weapon")

    def _read_the_moment(self, attacker: Facts, victim: Facts) -> None:
        attacker.read("down", self._thief_is_down())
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

        if tables.classes_larger(str(victim["size"] or "M"), str(attacker["size"] or "M")) > 1:
            victim.assume("head_reachable", False, note="size")
        victim.derive("head_reachable", True, note="size")

    def _thief_is_down(self) -> bool:
        request = self.request
        thief = request.attacker_now or request.attacker
        if not disabling_statuses(type(request.game)).isdisjoint(thief.statuses):
            return True
        # Most systems set no status at 0 hit points. Only a Constitution check keeps anyone up there.
        health = request.game.health(thief)
        rules = request.zero_hp, RULESETS[request.ruleset].rule_at_zero(None, health.zero_hp)
        down_at = health.dead_at if "con_check" in rules else 0
        return health.current is not None and health.current <= down_at

    def _keep_what_matters(self, section: str, facts: Facts) -> None:
        used = set(RULESETS[self.request.ruleset].facts)
        if self.zero_hp == "con_check":
            used.add("victim.constitution")
        names = {
            base for name in FIELDS[section] if f"{section}.{name}" in used for base in facts.with_bases(name)
        }
        for name in FIELDS[section]:
            if name in names:
                self.facts[f"{section}.{name}"] = facts.fact(name)
                if facts.lacks(name):
                    self.missing.append(f"{section}.{name}")

    @property
    def temp_hp(self) -> int:
        """The temporary hit points, which a blow takes first."""
        hp = self.sections["victim"].number("hp")
        return max(self.health.temp, 0) if hp and hp > 0 else 0

    def scenario(self) -> Scenario:
        """The scenario to play.

        Raises:
            MuggingError: A fact is missing.
        """
        if self.missing:
            raise MuggingError("missing", self.missing[0])
        request = self.request
        parts: dict[str, dict[str, object]] = {section: {} for section in FIELDS}
        parts["weapon"]["damage"] = 0  # A scenario holds one even where the rule set has no use for it.
        for key, fact in self.facts.items():
            section, name = key.split(".")
            if fact.value is not None and name in _SCENARIO_KEYS[section]:
                parts[section][name] = fact.value
        parts["victim"]["hp"] = (self.sections["victim"].number("hp") or 0) + self.temp_hp
        options = {
            "multiplier_bonus": request.multiplier_bonus,
            "zero_hp": self.zero_hp,
            "dead_at": self.health.dead_at,
        }
        situation = request.given.get(SITUATION, 0)
        return self._on_the_matrix(
            Scenario.read(
                {"ruleset": request.ruleset, "waive": request.waive, "options": options, SITUATION: situation}
                | parts
            )
        )

    def _on_the_matrix(self, scenario: Scenario) -> Scenario:
        """Where a system has an attack matrix, THAC0 depends on the AC that the rule set aims at."""
        fact = self.facts["attacker.thac0"]
        armor_class = RULESETS[scenario.ruleset](scenario).armor_class
        thac0 = self.request.game.thac0_against(self.request.attacker, self.sections["attacker"], armor_class)
        if thac0 is None:
            return scenario
        fact.sheet = thac0
        if fact.source in ("given", "remembered"):
            return scenario
        fact.value = thac0
        if fact.source != "assumed":
            fact.note = "matrix"
        return scenario.model_copy(update={"attacker": scenario.attacker.model_copy(update={"thac0": thac0})})
