"""Tries the editor's form: gives its mistakes, or else its file with a preview."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NotRequired

from pydantic_core import to_json
from typing_extensions import TypedDict

from mugging.api import RuleFile
from mugging.editor.form import RuleForm, form_of
from mugging.editor.preview import Preview, Trial, preview
from mugging.editor.writer import Writer
from mugging.errors import MuggingError, quoted
from mugging.messages import RULE_FILES, catalogue
from mugging.parsing.text import MAX_TEXT, tidy
from mugging.rulefile.document import MAX_CHARS
from mugging.rulefile.loader import examine
from mugging.rulefile.reference import Understood, understood
from mugging.rules.outcome import Values

_MOST_FORM_BYTES = 12 * MAX_CHARS
"""The form of the longest file is below this. A far longer one would be slow to write out."""


class Mistake(TypedDict):
    """What is wrong with the form: the message `key`. A `field` is like `head.name` or `step.2.target`.

    Attributes:
        let_name: If the mistake is in one line of a step's `let`, the name that the line defines.
    """

    field: str
    let_name: NotRequired[str]
    key: str
    values: Values


class TryRulesReply(TypedDict):
    """The form's mistakes or, if there are none, its file with a preview."""

    mistakes: list[Mistake]
    text: NotRequired[str]
    rules: NotRequired[Understood]
    preview: NotRequired[Preview]


def try_form(form: RuleForm, trial: Trial, other_names: Iterable[str]) -> TryRulesReply:
    """Write `form` as a rule file, and preview it. It may not have one of `other_names`."""
    if len(to_json(form)) > _MOST_FORM_BYTES:
        return {"mistakes": [_mistake(MuggingError("rule_too_long", limit=MAX_CHARS))]}
    writer = Writer(form)
    is_unchanged = "file" in form and writer.text == _as_written(form["file"])
    loaded = examine(form["file"] if is_unchanged else writer.text)
    faults = _name_faults(form["head"]["values"].get("name", ""), other_names) + writer.faults.found
    if isinstance(loaded, list) or faults:
        faults += map(writer.at_its_field, loaded) if isinstance(loaded, list) else []
        return {"mistakes": list(map(_mistake, faults))}
    writer.keep_the_words_of(loaded[0])
    text = form["file"] if is_unchanged else writer.text
    tried = preview(RuleFile(text=text), trial)
    return {"mistakes": [], "text": text, "rules": understood(*loaded), "preview": tried}


@lru_cache(maxsize=1)  # The same file comes with each keystroke.
def _as_written(file: str) -> str:
    return Writer(form_of(file)).text


def _name_faults(name: str, other_names: Iterable[str]) -> list[MuggingError]:
    is_taken = tidy(name[:MAX_TEXT]) in map(tidy, other_names)
    return [MuggingError("name_in_use", "head.name", value=quoted(name.strip()))] if is_taken else []


def _mistake(fault: MuggingError) -> Mistake:
    """Some messages speak of a file's keys or of commands, so the editor has its own for those."""
    key = f"editor.error.{fault.code}"
    key = key if key in catalogue(RULE_FILES) else f"error.{fault.code}"
    mistake: Mistake = {"field": fault.field or "", "key": key, "values": fault.values}
    _, _, let_name = mistake["field"].partition(".let.")
    return {**mistake, "let_name": let_name} if let_name else mistake
