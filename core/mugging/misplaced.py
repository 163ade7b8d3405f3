"""Finds a scenario's keys that are spelt right but stand in the wrong section."""

from collections.abc import Iterator

from mugging.errors import MuggingError
from mugging.scenario import Attacker, Options, Scenario, Victim, Weapon
from mugging.typed import Words

_TOP = Words.of(Scenario.model_fields)
_SECTIONS = {
    model.__name__.lower(): Words.of(model.model_fields) for model in (Attacker, Weapon, Victim, Options)
}


def check_places(data: dict[str, object], *, toml: bool) -> None:
    """Raise a `MuggingError` that says where to move the first stray key of `data`, if it has a place."""
    stray = next(_stray_keys(data), None)
    if stray is None:
        return
    section, typed = stray
    if key := _TOP.get(typed):
        # In TOML, a key added at the end of the file falls into the last section.
        code = "key_after_section" if toml else "key_inside_section"
        raise MuggingError(code, f"{section}.{key}", section=section)
    homes = [name for name, keys in _SECTIONS.items() if keys.get(typed)]
    # The attacker's `level` is not the victim's gone astray, but a slip for `thief_level`.
    if homes and _SECTIONS.get(section, _TOP).nearest(typed) is None:
        field = f"{section}.{_SECTIONS[homes[0]].read(typed)}".removeprefix(".")
        raise MuggingError("key_of_section", field, sections=", ".join(homes))


def _stray_keys(data: dict[str, object]) -> Iterator[tuple[str, str]]:
    """Each key that is unknown where it stands, after its section. That is empty at the top level."""
    for typed, value in data.items():
        section = _TOP.get(typed)
        if section is None:
            yield "", typed
        elif section in _SECTIONS and isinstance(value, dict):
            yield from ((section, key) for key in value if _SECTIONS[section].get(key) is None)
