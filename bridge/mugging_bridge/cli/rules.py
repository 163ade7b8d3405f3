"""`mug rules`."""

from typing import TextIO

import click

from mugging.api import ruleset_of
from mugging.errors import one_line
from mugging.formulas.vocabulary import NAMES
from mugging.messages import word
from mugging.parsing.text import Words
from mugging.rulefile.explain import explain
from mugging.rulefile.loader import examine
from mugging.rulesets import RULESETS, text_of_ruleset
from mugging_bridge.cli.files import file_argument, text_of


@click.group("rules", invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    """List the rule sets, print one's file, or check your own.

    To write your own, save `mug rules show kerry` as a file, edit it, and give it to `mug resolve` or
    `mug odds` with --rules.
    """
    if ctx.invoked_subcommand is None:
        loaded = {ruleset: ruleset_of(ruleset) for ruleset in RULESETS}
        _print_list({ruleset: f"{each.name}. {each.description}" for ruleset, each in loaded.items()})


@command.command()
@click.argument("ruleset", metavar="ID")
def show(ruleset: str) -> None:
    """Print the file of a built-in rule set."""
    click.echo(text_of_ruleset(Words.of(RULESETS).read(ruleset)), nl=False)


@command.command()
@file_argument
@click.pass_context
def check(ctx: click.Context, file: TextIO) -> None:
    """Explain a rule file in words, or list its mistakes.

    - as FILE reads standard input.
    """
    loaded = examine(text_of(file))
    if isinstance(loaded, list):
        for fault in loaded:
            click.echo(f"Error: {one_line(str(fault))}", err=True)
        ctx.exit(1)
    click.echo("\n".join(explain(*loaded)))


@command.command()
def names() -> None:
    """List the names that a formula may use."""
    _print_list({name: word(f"name.{name}") for name in NAMES})


def _print_list(rows: dict[str, str]) -> None:
    formatter = click.HelpFormatter()
    formatter.write_dl(list(rows.items()))
    click.echo(formatter.getvalue(), nl=False)
