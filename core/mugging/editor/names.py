"""Makes up the names that a file needs, for the values and conditions that a GM has added from menus."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from unicodedata import normalize

from mugging.editor.parts import Part
from mugging.errors import MuggingError
from mugging.formulas.program import check_name_is_free, read_name
from mugging.rulefile.lines import RESERVED

_LONGEST = 30


def name_for_value(value: Part, in_use: Iterable[str]) -> str:
    """A free name that is like the value's label: `save_vs_death`, or `victim_strength` for "Strength"."""
    typed, taken = value["values"], _folded(in_use)
    plain = normalize("NFKD", typed.get("label", "").casefold()).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", plain)
    for choice in (words, [typed.get("about", ""), *words]) if words else ():
        with suppress(MuggingError):
            name = read_name("_".join(choice)[:_LONGEST].rstrip("_"))
            check_name_is_free(name, RESERVED)
            if name.replace("_", "") not in taken:
                return name
    return typed.get("key", "")


def codes_for_conditions(in_use: Iterable[str]) -> Iterator[str]:
    """`own_1`, `own_2` and so on, but for those `in_use`."""
    taken = _folded(in_use)
    return (f"own_{number}" for number in count(1) if f"own{number}" not in taken)


def _folded(names: Iterable[str]) -> set[str]:
    """Only the letters and digits of each name, which is how a file tells names apart."""
    return {re.sub(r"[\W_]", "", name.casefold()) for name in names}
