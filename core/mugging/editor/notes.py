"""Keeps the comments of a rule file while it is in the editor, as notes on its parts."""

import re
from collections import defaultdict

from mugging.errors import one_line
from mugging.parsing.limits import TOML_STRING

_LINE = re.compile(rf"(?P<code>(?:{TOML_STRING}|[^#\n])*+)(?:#(?P<comment>[^\n]*))?", re.DOTALL)


def notes_in(text: str) -> dict[int, str]:
    """The comments in `text`, by the number of the step that they are in or just above. The top is 0."""
    notes: dict[int, list[str]] = defaultdict(list)
    number, above = 0, []
    for line in _LINE.finditer(text.removeprefix("\ufeff")):
        code, comment = line["code"].strip(), (line["comment"] or "").strip()
        if comment:
            above.append(f"{code.partition('=')[0].strip()}: {comment}" if "=" in code else comment)
        number += code.startswith("[[")
        if code:
            notes[number] += above
            above = []
    notes[number] += above
    return {number: "\n".join(lines) for number, lines in notes.items() if lines}


def as_comments(notes: str) -> str:
    """`notes` as lines of a TOML file."""
    return "".join(f"# {one_line(' '.join(line.split()))}\n" for line in notes.splitlines() if line.strip())
