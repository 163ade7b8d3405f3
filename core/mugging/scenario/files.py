"""Reads a scenario from the text of a file, and says where a key that is in the wrong section belongs."""

from collections.abc import Iterator
from typing import TypeVar

from mugging.errors import MuggingError
from mugging.parsing import documents, limits
from mugging.parsing.text import Words
from mugging.scenario.model import SECTIONS, Attempt

AnyAttempt = TypeVar("AnyAttempt", bound=Attempt)

_SECTION_KEYS = {name: Words.of(model.model_fields) for name, model in SECTIONS.items()}


def read_file(
    text: str, model: type[AnyAttempt], instead: dict[str, object], context: object = None
) -> AnyAttempt:
    """Read TOML or JSON into `model`. The keys of `instead` replace the file's own. Validators get `context`.

    Raises:
        MuggingError: It is not a valid scenario.
    """
    # Decimals are kept as typed, because a Strength of `18.00` or `1.000` hit points could mean two things.
    data = documents.parse(text, decimal=str)
    if documents.is_actor(data):
        raise MuggingError("is_an_actor")
    if "step" in map(str.lower, data):
        raise MuggingError("is_a_rule_file")
    limits.check_scenario(text)
    top_keys = Words.of(model.model_fields)
    _check_places(data, top_keys, toml=not documents.is_json(text))
    kept = {key: value for key, value in data.items() if top_keys.get(key) not in instead}
    return model.read(kept | instead, context)


def _check_places(data: dict[str, object], top_keys: Words[str], *, toml: bool) -> None:
    """If the first unknown key of `data` belongs in another section, raise an error that says so."""
    stray = next(_stray_keys(data, top_keys), None)
    if stray is None:
        return
    section, typed = stray
    if key := top_keys.get(typed):
        # In TOML, a key added at the end of the file falls into the last section.
        code = "key_after_section" if toml else "key_inside_section"
        raise MuggingError(code, f"{section}.{key}", section=section)
    homes = [name for name, keys in _SECTION_KEYS.items() if keys.get(typed)]
    # The attacker's `level` is more likely a slip for `thief_level` than the victim's key in the wrong place.
    if homes and _SECTION_KEYS.get(section, top_keys).nearest(typed) is None:
        field = f"{section}.{_SECTION_KEYS[homes[0]].read(typed)}".removeprefix(".")
        raise MuggingError("key_of_section", field, sections=", ".join(homes))


def _stray_keys(data: dict[str, object], top_keys: Words[str]) -> Iterator[tuple[str, str]]:
    """The section and the name of each key that is unknown where it stands. The top level's section is ""."""
    for typed, value in data.items():
        section = top_keys.get(typed)
        if section is None:
            yield "", typed
        elif section in _SECTION_KEYS and isinstance(value, dict):
            yield from ((section, key) for key in value if _SECTION_KEYS[section].get(key) is None)
