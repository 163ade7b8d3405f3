"""Reads one table of a rule file. A mistaken key gets a placeholder, so that the rest can be checked."""

from typing import TypeVar

from pydantic import ValidationError

from mugging.errors import MuggingError, shortened
from mugging.parsing import model as models
from mugging.parsing.model import Model, key_words
from mugging.parsing.text import MOST_HINTS, Words
from mugging.rulefile.faults import Faults
from mugging.rulefile.model import Head

AnyModel = TypeVar("AnyModel", bound=Model)

_PLACEHOLDERS = {
    **dict.fromkeys(("name", "label"), "-"),
    **dict.fromkeys(("by", "about"), "thief"),
    **dict.fromkeys(("dice", "at_least", "at_most"), "1"),
    **dict.fromkeys(("broken_when", "passes_when", "fails_when"), "false"),
}
"""For the keys that cannot simply be left out."""

_MOST_READ = 30
"""A list that is a little too long is still checked, as a GM may have added one entry too many."""


def has_unknown_key(model: type[Model], data: dict[str, object]) -> bool:
    """Whether `data` has a key that `model` lacks. It may be a misspelling of one that seems missing."""
    return not all(typed in model.model_fields or key_words(model).get(typed) for typed in data)


def read_table(model: type[AnyModel], data: dict[str, object], field: str, faults: Faults) -> AnyModel:
    """`data` as a `model`. Each of its mistakes is added to `faults`, as a part of `field`."""
    known: dict[str, object] = {}
    for typed, value in data.items():
        with faults.at(field):
            key = _key_of(model, typed, with_hint=len(faults.found) < MOST_HINTS)
            if key in known:
                raise MuggingError("repeated_key", key)
            known[key] = value
    has_unread_key = len(known) < len(data)

    too_many: dict[str, object] = {}
    while True:
        try:
            return model.model_validate(known).model_copy(update=too_many)
        except ValidationError as error:
            for details, fault in zip(error.errors(), models.faults(error), strict=True):
                if not (has_unread_key and fault.code == "missing"):
                    faults.add(fault, field)
                key, *entry = map(str, details["loc"])
                value = known.pop(key, None)
                if fault.code == "too_many" and isinstance(value, dict | list) and len(value) <= _MOST_READ:
                    too_many[key] = value
                elif isinstance(value, dict) and entry and entry[0] in value:
                    known[key] = {name: each for name, each in value.items() if name != entry[0]}
                elif key in _PLACEHOLDERS:
                    known[key] = _PLACEHOLDERS[key]


def _key_of(model: type[Model], typed: str, *, with_hint: bool) -> str:
    """The proper spelling of a key. For an unknown one, the error says where it belongs or what is known."""
    if key := typed if typed in model.__pydantic_fields__ else key_words(model).get(typed):
        return key
    if key_words(Head).get(typed):
        raise MuggingError("rule_key_late", shortened(typed))
    hint = (key_words(model) if with_hint else Words.of([])).hint(typed, "key")
    raise MuggingError("rule_key", shortened(typed), keys=", ".join(model.model_fields), **hint)
