"""`mug read`."""

from typing import TextIO

import click
from rich.console import Console
from rich.table import Table

from mugging.actors.exports import OTHER
from mugging.actors.facts import trust
from mugging.actors.report import Report
from mugging.errors import one_line
from mugging.messages import word
from mugging.scenario.model import OF_THE_MOMENT
from mugging.sheets.facts import FIELDS, OF_THE_WORLD, Fact, Facts
from mugging.sheets.health import Health
from mugging.systems import SYSTEMS
from mugging_bridge.cli.files import file_argument, text_of
from mugging_bridge.cli.terminal import json_option, print_json


@click.command("read")
@file_argument
@click.option(
    "--system",
    metavar="ID",
    help=f"The game system, if the file does not say: {', '.join(SYSTEMS)} or {OTHER}.",
)
@json_option
def command(file: TextIO, system: str | None, as_json: bool) -> None:
    """Show what is read from an actor exported from Foundry.

    FILE is the JSON that Export Data saves from an actor's menu in the sidebar; - reads standard input.
    """
    report = Report(text_of(file), system)
    if as_json:
        print_json(report.summary())
    else:
        _draw(report)


def _names(facts: Facts) -> list[str]:
    """The facts to show. The rows about a single total AC are left out if the sheet lists its parts."""
    hidden = {"name", "temporary_damage", *OF_THE_MOMENT}
    if facts["move_silently"] is None:
        hidden.add("move_silently")
    if not facts.offered("all_in_ac"):
        hidden |= {"all_in_ac", "armor_worn"}
    hidden |= {name for name in OF_THE_WORLD if not facts.offered(name)}
    return [name for name in FIELDS[facts.section] if name not in hidden]


def _value(value: object) -> str:
    return "-" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _remark(fact: Fact) -> str:
    if fact.unreadable:
        return f"The sheet holds {one_line(fact.unreadable)}."
    if fact.source == "remembered" and fact.sheet is not None:
        return f"Without the correction: {_value(fact.sheet)}."
    return word(f"why.{fact.note}") if fact.note else ""


def _rule_at_zero(health: Health) -> str:
    label = word("field.victim.zero_hp")
    if health.zero_hp is None:
        return f"{label}: none, so the rule set decides. The dying die at {health.dead_at}."
    dying = f" The dying die at {health.dead_at}." if health.zero_hp == "deaths_door" else ""
    return f"{label}: {word(f'zero_hp.{health.zero_hp}')}.{dying}"


def _draw(report: Report) -> None:
    sections = [("As a victim", report.victim), ("As a thief", report.attacker)]
    sections += [(f"Weapon: {one_line(item.name)}", facts) for item, facts in report.weapons]
    grid = Table(box=None, show_header=False, pad_edge=False)
    for no_wrap in (True, True, True, False):
        grid.add_column(no_wrap=no_wrap)
    missing = []
    for title, facts in sections:
        grid.add_row()
        grid.add_row(title[:40], style="bold")
        for name in _names(facts):
            fact, label = facts.fact(name), word(f"field.{facts.section}.{name}")
            style = {"read": "", "assumed": "yellow", "missing": "red"}[trust(facts, name)]
            grid.add_row(
                f"  {label}", _value(fact.value), word(f"source.{fact.source}"), _remark(fact), style=style
            )
            if facts.lacks(name):
                missing.append(f"{label} ({title[0].lower()}{title[1:]})")

    click.secho(one_line(f"{report.sheet.name or 'Unnamed'} ({report.system})"), bold=True)
    Console(markup=False, emoji=False, highlight=False).print(grid)
    click.echo(f"\nMissing: {'; '.join(missing)}." if missing else "\nNothing is missing.")
    click.echo(_rule_at_zero(report.health))
    if report.temp_hp:
        click.echo(word("notice.temp_hp", {"temp": report.temp_hp}))
    if report.unread_items:
        click.echo(f"Items held only by id, and so not read: {report.unread_items}.")
    if report.system not in SYSTEMS:
        click.echo("Mugging does not know this game system, so only the token's bar, names and AC were read.")
