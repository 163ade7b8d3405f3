"""What `scripts/play` runs: a seeded world on the stand-in, for people to open in their own browser."""

import random
import signal
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import click

from mugging_bridge.build.module import ZIP_NAME
from mugging_bridge.build.output import build
from mugging_bridge.errors import BuildError
from tests.support.actors import UNKNOWN, WORLDS, item
from tests.support.alley import Alley
from tests.support.goods import thing
from tests.support.harness import V13, V14, World

PROFILES = {str(profile): profile for profile in (V13, V14)}

HOW_TO_PLAY = """\
Open each address in its own window. Alice plays Shadow, and Bram plays Wren.

  1. As the GM, choose a rule set on the first card in the chat, or keep Kerry's.
  2. As a player, point at a victim and press T to target them. The Paymaster has the most to lose.
  3. Right-click your thief and click the masked figure, or select the thief and press Shift+M.
     Choose what follows a knockout, such as Tie up and Take everything, and click Mug.
  4. As the GM, click Approve. The player then rolls. After a knockout, the chat says what was taken.
     After a miss the victim is alert, so click Undo as the GM to try again.

Click a token to select it, and move it with the arrow keys. The controls above the chat set its hit points
and statuses, and let the GM pass time. The gears open the settings. Drag a window by its title.

This is not real Foundry, and nothing is saved. Press Ctrl+C to stop, and run it again to start afresh."""


def purse_flag(dice):
    return {"purseDice": {"version": 1, "text": dice}}


def seed(world, system):
    """Fill the world with two thieves and their victims, and give the users by name."""
    alley = Alley(world, system, hp=8)
    world.set_setting("mugging.welcomed", False)
    world.update(alley.guard_actor, {"flags.mugging": purse_flag("3d6 sp")})
    alley.add_token(alley.add_actor("Wren", alley.game.thief(), alley.bram), True, at=(5, 3))

    def add_victim(name, hp, at, purse=None, gear=()):
        victim = alley.game.guard(hp)
        victim.data["items"] += gear
        if purse:
            victim.data["flags"] = {"mugging": purse_flag(purse)}
        return alley.add_token(alley.add_actor(name, victim), at=at)

    valuables = [
        thing(system, "Signet ring"),
        thing(system, "Garnet", count=3),
        thing(system, "Sealed letter"),
    ]
    helmet = item("Iron helmet", "item", equipped=True, location={"state": "equipped"})
    add_victim("Paymaster", 6, (4, 2), "100-600 gp", valuables)
    add_victim("Helmeted sergeant", 14, (7, 4), "2d6 gp", [helmet, thing(system, "Gatehouse key")])
    add_victim("Weak recruit", 2, (2, 2), "d% cp")
    add_victim("Skeleton", 5, (6, 2))
    sleeper = add_victim("Sleeping watchman", 8, (4, 1), "2d6 sp", [thing(system, "Lantern")])
    status = "sleeping" if system == "dnd5e" else "sleep"
    world.add("ActiveEffect", {"name": "Asleep", "statuses": [status]}, sleeper)
    return {"GM": world.gm, "Alice": alley.alice, "Bram": alley.bram}


def serve(module_zip, system, profile):
    """Print the addresses, and then each problem that the stand-in finds, until interrupted."""
    world = World(None, module_zip, profile, system=system, cached=False, seed=random.getrandbits(32))
    with closing(world), suppress(KeyboardInterrupt):
        users = seed(world, system)
        click.echo(f"Mugging in an imitation of Foundry {profile}, with the game system {system}.\n")
        for name, user in users.items():
            click.echo(f"  {name:6} {world.address(user=user.id, controls='on')}")
        click.echo(f"\n{HOW_TO_PLAY}")
        while True:
            time.sleep(0.2)
            while world.log.problems:
                click.echo(f"Problem: {world.log.problems.pop(0).text}", err=True)


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--system",
    type=click.Choice(list(WORLDS)),
    default="ars",
    show_default=True,
    help=f"The game system. The module has no adapter for {UNKNOWN}, so it asks the GM for the facts.",
)
@click.option(
    "--profile",
    type=click.Choice(list(PROFILES)),
    default=str(V14),
    show_default=True,
    help="The Foundry version that the stand-in plays.",
)
def play(system, profile):
    """Build the module and serve a world on the Foundry stand-in, for a GM and two players.

    It can be reached only from this computer.
    """
    for number in (signal.SIGINT, signal.SIGTERM):  # A shell starts a background job with SIGINT ignored.
        signal.signal(number, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="mugging-play-") as folder:
        try:
            build(Path(folder), progress=lambda step: click.echo(f"{step}...", err=True))
        except BuildError as error:
            raise click.ClickException(str(error)) from error
        serve(Path(folder, ZIP_NAME), system, PROFILES[profile])


if __name__ == "__main__":
    play(prog_name="scripts/play")
