"""The files that a command is given."""

from collections.abc import Sequence
from typing import IO, TextIO

import click

from mugging.api import RuleFile, Scenario, read_rules, read_scenario
from mugging.errors import MuggingError
from mugging.parsing.limits import MAX_CHARS

TEXT_FILE = click.File(encoding="utf-8-sig")

file_argument = click.argument("file", type=TEXT_FILE)
rules_option = click.option(
    "--rules", type=TEXT_FILE, metavar="FILE", help="Use this rule file instead of the scenario's rule set."
)


def scenario_of(file: TextIO, rules: TextIO | None) -> Scenario:
    """The scenario in `file`, under the rule file `rules` if there is one.

    Raises:
        MuggingError: Either is not valid. A mistake in `rules` says that it is in that file.
    """
    own = rule_files([rules] if rules else [], beside=file)
    return read_scenario(text_of(file), *own)


def rule_files(files: Sequence[TextIO], beside: TextIO | None) -> list[RuleFile]:
    """The rule sets in the `files` of --rules, with the ids `file`, `file 2` and so on."""
    if sum(getattr(each, "name", "<stdin>") == "<stdin>" for each in (beside, *files) if each) > 1:
        raise click.UsageError("only one of FILE and --rules can be standard input")
    found = []
    for number, file in enumerate(files, 1):
        text = text_of(file, "--rules")
        try:
            found.append(read_rules(text).model_copy(update={"id": f"file {number}".removesuffix(" 1")}))
        except MuggingError as error:
            which = f" {file.name}" if len(files) > 1 else ""
            raise click.ClickException(f"--rules{which}: {error}") from None
    return found


def text_of(file: IO[str], called: str = "FILE") -> str:
    """The whole of `file`, which an error names as `called`.

    Raises:
        MuggingError: It is not UTF-8, or is longer than a request may be.
    """
    try:
        text = file.read(MAX_CHARS + 1)
    except UnicodeDecodeError:
        raise MuggingError("not_utf8", called) from None
    if len(text) > MAX_CHARS:
        raise MuggingError("too_long", called, limit=MAX_CHARS)
    return text
