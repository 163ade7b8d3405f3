"""The files that a command is given."""

from typing import TextIO

import click

from mugging.api import Scenario, read_rules, read_scenario
from mugging.errors import MuggingError
from mugging.parsing.limits import MAX_CHARS

_TEXT_FILE = click.File(encoding="utf-8-sig")

file_argument = click.argument("file", type=_TEXT_FILE)
rules_option = click.option(
    "--rules", type=_TEXT_FILE, metavar="FILE", help="Use this rule file instead of the scenario's rule set."
)


def scenario_of(file: TextIO, rules: TextIO | None) -> Scenario:
    """The scenario in `file`, under the rule file `rules` if there is one.

    Raises:
        MuggingError: Either is not valid. A mistake in `rules` says that it is in that file.
    """
    if rules is None:
        return read_scenario(text_of(file))
    if all(getattr(each, "name", "<stdin>") == "<stdin>" for each in (file, rules)):
        raise click.UsageError("only one of FILE and --rules can be standard input")
    text = text_of(rules, "--rules")
    try:
        rule_file = read_rules(text)
    except MuggingError as error:
        raise click.ClickException(f"--rules: {error}") from None
    return read_scenario(text_of(file), rule_file)


def text_of(file: TextIO, called: str = "FILE") -> str:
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
