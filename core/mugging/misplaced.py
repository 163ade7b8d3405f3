"""Finds a scenario's keys that are spelt right but stand in the wrong section."""

from mugging.errors import MuggingError
from mugging.scenario import Attacker, Options, Scenario, Victim, Weapon
from mugging.typed import Words

_TOP = Words.of(Scenario.model_fields)
_SECTIONS = {
    model.__name__.lower(): Words.of(model.model_fields) for model in (Attacker, Weapon, Victim, Options)
}


def check_places(data: dict[str, object], *, toml: bool) -> None:
    """Raise a `MuggingError` that says where to move the first misplaced key of `data`, if it has one."""
    for typed, value in data.items():
        section = _TOP.get(typed)
        if section is None:
            _check_other_sections(typed, "", _TOP)
        elif section in _SECTIONS and isinstance(value, dict):
            for key in value:
                if _SECTIONS[section].get(key):
                    continue
                # In TOML, a key added at the end of the file falls into the last section.
                if proper := _TOP.get(key):
                    code = "key_after_section" if toml else "key_inside_section"
                    raise MuggingError(code, f"{section}.{proper}", section=section)
                _check_other_sections(key, f"{section}.", _SECTIONS[section])


def _check_other_sections(typed: str, prefix: str, here: Words[str]) -> None:
    homes = {section: key for section, keys in _SECTIONS.items() if (key := keys.get(typed))}
    if homes and here.nearest(typed) is None:  # The attacker's `level` is a slip for `thief_level`.
        raise MuggingError("key_of_section", prefix + next(iter(homes.values())), sections=", ".join(homes))
