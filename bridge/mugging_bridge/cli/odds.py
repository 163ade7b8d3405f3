"""`mug odds`."""

from fractions import Fraction
from typing import TextIO

import click
from rich import box
from rich.console import Console
from rich.table import Table

from mugging import Scenario
from mugging.api import OddsData, compare_rulesets, odds_data
from mugging.messages import word
from mugging.rules.conditions import UNWAIVABLE
from mugging.rules.outcome import RESULTS
from mugging_bridge.cli.files import file_argument, rules_option, scenario_of
from mugging_bridge.cli.terminal import headline, json_option, print_json


@click.command("odds")
@file_argument
@rules_option
@click.option("--compare", is_flag=True, help="Show every rule set side by side.")
@json_option
def command(file: TextIO, rules: TextIO | None, compare: bool, as_json: bool) -> None:
    """Work out the exact chance of each result.

    FILE is a scenario in TOML or JSON; - reads standard input. Where a condition is broken, the
    odds are those with it waived or met.
    """
    scenario = scenario_of(file, rules)
    columns = list(compare_rulesets(scenario).values()) if compare else [odds_data(scenario)]
    if as_json:
        print_json({column["ruleset"]: column for column in columns} if compare else columns[0])
    else:
        _draw(scenario, columns)


def _percent(chance: Fraction) -> str:
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{int(chance * 1000 + Fraction(1, 2)) / 10}%"  # Halves round up, as on the page.


def _draw(scenario: Scenario, columns: list[OddsData]) -> None:
    exact = len(columns) == 1
    grid = Table(box=box.SIMPLE_HEAD)
    grid.add_column("Result", no_wrap=True)
    for column in columns:
        grid.add_column(_name(column), justify="right")
    if exact:
        grid.add_column("Exactly", justify="right", overflow="fold")
    for result in RESULTS:
        chances = [column["chances"] and column["chances"][result] for column in columns]
        cells = [_percent(Fraction(chance)) if chance else "-" for chance in chances]
        grid.add_row(word(f"result.{result}"), *cells, *([chances[0] or "-"] if exact else []))

    click.secho(headline(scenario), bold=True)
    Console(markup=False, emoji=False).print(grid)
    for column in columns:
        for code in column["blocked_by"]:
            remark = _remark(code) if column["chances"] else ""
            click.echo(f"{_name(column)}: {_word(column, f'step.broken.{code}')}{remark}")


def _word(column: OddsData, key: str) -> str:
    return column.get("wording", {}).get(key) or word(key)


def _name(column: OddsData) -> str:
    return _word(column, f"ruleset.{column['ruleset']}")


def _remark(code: str) -> str:
    if code in UNWAIVABLE:
        return " These odds hold only once that has changed."
    return f" These odds need `{code}` waived."
