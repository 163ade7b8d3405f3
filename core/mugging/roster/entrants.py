"""A thief or a victim in a roster, with what is guessed and what is missing about them."""

from collections.abc import Callable
from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field, ValidationError

from mugging.parsing.model import Model, faults
from mugging.scenario.model import PLACEHOLDERS, Attacker, Section, Victim, Weapon

_Part = TypeVar("_Part", bound=Section)

_MOST_KEYS = 100


class Unsettled(NamedTuple):
    """The scenario's keys, such as `victim.size`, whose values are guessed and whose values are missing."""

    guessed: frozenset[str]
    missing: frozenset[str]


def _no_matrix(_armor_class: int) -> int | None:
    return None


class Thief(NamedTuple):
    """`thac0_against` gives the THAC0 for an armour class, if the game system has an attack matrix."""

    attacker: Attacker
    weapon: Weapon
    unsettled: Unsettled
    thac0_against: Callable[[int], int | None] = _no_matrix


class Target(NamedTuple):
    """One who might be mugged."""

    victim: Victim
    unsettled: Unsettled


class TypedCharacter(Model):
    """A thief with their weapon, or a victim, as the offline page keeps them.

    Attributes:
        values: By the scenario's dotted keys, as typed. One that cannot be read counts as missing.
        sources: By the same keys: `assumed` or `missing`, where a sheet did not settle the value.
    """

    values: Annotated[dict[str, object], Field(max_length=_MOST_KEYS)]
    sources: Annotated[dict[str, str], Field(max_length=_MOST_KEYS)] = Field(default={})

    def as_thief(self) -> Thief:
        """The thief that it describes."""
        attacker, unread = _read("attacker", Attacker, self._given("attacker"))
        weapon, unread_too = _read("weapon", Weapon, self._given("weapon"))
        return Thief(attacker, weapon, self._unsettled(unread | unread_too))

    def as_target(self) -> Target:
        """The victim that it describes."""
        victim, unread = _read("victim", Victim, self._given("victim"))
        return Target(victim, self._unsettled(unread))

    def _given(self, section: str) -> dict[str, object]:
        start = f"{section}."
        return {
            path.removeprefix(start): value
            for path, value in self.values.items()
            if path.startswith(start) and value is not None and str(value).strip()
        }

    def _unsettled(self, unread: set[str]) -> Unsettled:
        guessed, missing = (
            frozenset(key for key, source in self.sources.items() if source == wanted)
            for wanted in ("assumed", "missing")
        )
        return Unsettled(guessed, missing | unread)


def _read(section: str, model: type[_Part], given: dict[str, object]) -> tuple[_Part, set[str]]:
    """A section with all that can be read of `given`, and the dotted keys that could not be."""
    try:
        return model.model_validate(given), set()
    except ValidationError as error:
        found = list(faults(error))
    placeholders, faulty = PLACEHOLDERS.get(section, {}), {str(fault.field) for fault in found}
    kept = {key: value for key, value in given.items() if key not in faulty}
    if placeholders | kept == given:
        raise found[0]
    part, unread = _read(section, model, placeholders | kept)
    faulty |= placeholders.keys() - kept.keys()
    faulty |= {key for key, (base, _) in model.follows.items() if base in faulty and key not in kept}
    return part, unread | {f"{section}.{key}" for key in faulty}
