"""Output that the commands share."""

from fractions import Fraction

import click
from pydantic_core import to_json

from mugging.api import Scenario
from mugging.errors import one_line
from mugging.messages import word
from mugging.scenario.model import Weapon

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for another program.")


def print_json(value: object) -> None:
    """Print `value` as JSON, in UTF-8 whatever the terminal's encoding."""
    click.echo(to_json(value, indent=2))


def percent(fraction: str) -> str:
    """A chance such as `2/5` as a percentage. One that is merely tiny never reads as 0%."""
    chance = Fraction(fraction)
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{int(chance * 1000 + Fraction(1, 2)) / 10}%"  # Halves round up, as on the page.


def headline(scenario: Scenario) -> str:
    """Who strikes whom with what, safe to print."""
    return one_line(
        f"{scenario.attacker.name or 'The thief'} mugs {scenario.victim.name or 'the victim'} "
        f"({weapon_name(scenario.weapon)}, {scenario.weapon.damage})"
    )


def weapon_name(weapon: Weapon) -> str:
    """Its name, or else its kind."""
    return weapon.name or word(f"kind.{weapon.kind}").lower()
