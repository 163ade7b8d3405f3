"""Explains the common mistakes that stop a TOML or JSON parser."""

import re
from json import JSONDecodeError
from unicodedata import name

from mugging.errors import one_line, shortened
from mugging.messages import inset
from mugging.parsing.text import DASHES, MAX_TEXT

_TOML_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)$")
_CURLY_QUOTE = re.compile(r"[“”„«»]|^[‘’\u201a]|[‘’]$")


Reason = dict[str, str | int]
"""The values that fill an error's slot `reason`."""


def explain_toml(text: str, complaint: str) -> Reason:
    """Say what to change in `text`. tomllib gives the position only inside its `complaint`."""
    lines = text.split("\n")
    place = _TOML_PLACE.search(complaint)
    line, column = (int(place[1]), int(place[2])) if place else (len(lines), len(lines[-1]) + 1)
    if complaint.startswith(("Cannot overwrite", "Cannot declare")):
        return inset("reason", "syntax.repeated", line=line)
    if complaint.startswith("Expected '='") and lines[line - 1][column - 1 : column] == ":":
        return inset("reason", "syntax.colon", line=line)
    return _explain(text, line, column) or {"reason": complaint, "line": line}


def explain_json(error: JSONDecodeError) -> Reason:
    """Say what to change in the text that caused `error`."""
    text, at = error.doc, error.pos
    # Python 3.13 points at a trailing comma, and earlier versions at the bracket after it.
    comma = len(text[: at + 1].removesuffix("}").removesuffix("]").rstrip()) - 1
    if re.match(r",\s*[\]}]", text[comma:]):
        return inset("reason", "syntax.last_comma", line=text.count("\n", 0, comma) + 1)
    return _explain(text, error.lineno, error.colno) or {"reason": str(error), "line": error.lineno}


def _explain(text: str, line: int, column: int) -> Reason | None:
    """Say what to change at this line and column (from 1), or None if it is not a common mistake."""
    row = text.split("\n", line)[line - 1].rstrip("\r")
    before, after = row[: column - 1][-MAX_TEXT:], row[column - 1 :][:MAX_TEXT]
    head, tail = re.split(r"[=:,\[{]", before)[-1], re.split(r"[,\]}#]", after)[0]
    value = (head + tail).strip()
    follows_a_key = before.removesuffix(head).endswith(":") or "=" in before

    def slip(code: str, character: str = " ", **values: str) -> Reason:
        shown = f"{one_line(character)} (U+{ord(character):04X} {name(character, '')}".rstrip() + ")"
        return inset("reason", f"syntax.{code}", line=line, character=shown, **values)

    if curly := _CURLY_QUOTE.search(value):
        return slip("curly_quote", curly[0])
    if DASHES.match(value):
        return slip("minus", value[0])
    if after and after[0] != "\t" and not after[0].isprintable():
        return slip("invisible", after[0])
    if row.startswith("```"):
        return slip("fence")
    if after.startswith(("//", ";")):
        return slip("comment")
    if not follows_a_key or not tail.strip() or '"' in value or value.startswith("'"):
        return None
    if value.lower() in ("true", "false"):
        return slip("capitals", value=value, proper=value.lower())
    return slip("unquoted", value=shortened(value))
