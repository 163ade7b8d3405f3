"""`mug resolve`."""

import re
from random import Random
from typing import TextIO

import click

from mugging import MuggingError, Outcome, Scenario, resolve
from mugging.api import ruleset_of
from mugging.messages import word
from mugging.parsing.text import whole
from mugging.rules.wording import line_text
from mugging_bridge.cli.files import file_argument, rules_option, scenario_of
from mugging_bridge.cli.terminal import headline, json_option, print_json


@click.command("resolve")
@file_argument
@rules_option
@click.option("--rolls", metavar="15,2,3", help="The rolls, in order: each is the sum of the faces.")
@click.option("--seed", type=int, metavar="N", help="Roll at random, the same way every time.")
@json_option
def command(file: TextIO, rules: TextIO | None, rolls: str | None, seed: int | None, as_json: bool) -> None:
    """Play a mugging, and show the arithmetic.

    FILE is a scenario in TOML or JSON; - reads standard input. The dice are rolled at random
    unless you give --rolls.
    """
    if rolls is not None and seed is not None:
        raise click.UsageError("give --rolls or --seed, not both")
    scenario = scenario_of(file, rules)
    outcome = resolve(scenario, rng=Random(seed)) if rolls is None else resolve(scenario, _read_rolls(rolls))
    if as_json:
        print_json(outcome)
    else:
        _draw(scenario, outcome)


def _read_rolls(typed: str) -> list[int]:
    try:
        return [whole(roll) for roll in re.findall(r"[^,;\s]+", typed)]
    except MuggingError as error:
        raise error.at("rolls") from None


def _draw(scenario: Scenario, outcome: Outcome) -> None:
    click.secho(f"{headline(scenario)}, by {ruleset_of(scenario.ruleset).name}", bold=True)
    for line in outcome.steps:
        click.echo("  " + line_text(line))
    if outcome.duration:
        summary = word("result.lasting", {"duration": outcome.duration})
    else:
        summary = word(f"result.{outcome.result}")
    if outcome.blocked_by:
        summary += f": {', '.join(outcome.blocked_by)}"
    else:
        summary += f": {outcome.damage} damage, hit points now {outcome.hp_after}"
        if outcome.temporary_damage:
            summary += f", temporary damage now {outcome.temporary_damage}"
    click.secho(summary, bold=True)
    if outcome.rolls:
        click.secho(f"Replay it with --rolls {','.join(map(str, outcome.rolls))}", dim=True)
