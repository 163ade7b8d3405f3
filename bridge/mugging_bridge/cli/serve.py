"""`mug serve`."""

import asyncio
import signal
import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from mugging.version import __version__
from mugging_bridge.build.archive import read_tree
from mugging_bridge.build.module import ZIP_NAME
from mugging_bridge.build.output import build
from mugging_bridge.cli.build import show_progress
from mugging_bridge.server.bridge import Bridge
from mugging_bridge.server.constants import DEFAULT_PORT
from mugging_bridge.server.listener import listen
from mugging_bridge.server.pairing import pairing_code
from mugging_bridge.server.site import site

_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@click.command("serve")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="H",
    help="The address to listen on. 0.0.0.0 lets other machines in.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help="The port to listen on. 0 takes any free one.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the offline page.")
@click.option("--bridge-only", is_flag=True, help="Build and serve no files. Needs no Node.js.")
def command(host: str, port: int, no_browser: bool, bridge_only: bool) -> None:
    """Run the bridge, and serve the offline page and the module.

    Builds what is missing, then prints the addresses and the pairing code that the bridge asks of
    its clients. The code is made once and kept; MUG_TOKEN overrides it. Ctrl+C stops the server.
    """
    if not host.strip():
        # An empty host would listen on every interface, and `--host "$UNSET"` is an easy mistake.
        raise click.BadParameter("it is empty. Give an address, such as 127.0.0.1.", param_hint="--host")
    bridge = Bridge(token=pairing_code())
    if not bridge_only:
        port = asyncio.run(_try_port(bridge, host, port))
        with TemporaryDirectory() as folder:
            build(Path(folder), base_url=f"http://{_address(host, port)}", progress=show_progress)
            bridge.files = site(read_tree(Path(folder)))
    asyncio.run(_serve(bridge, host, port, open_page=not (no_browser or bridge_only)))


async def _try_port(bridge: Bridge, host: str, port: int) -> int:
    """Check before the slow build that the port is free, and return its number for the manifest."""
    async with listen(bridge, host, port) as chosen:
        return chosen


async def _serve(bridge: Bridge, host: str, port: int, *, open_page: bool) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set) if loop.is_running() else None)
    async with listen(bridge, host, port) as chosen:
        address = _address(host, chosen)
        click.echo(_banner(bridge, address, everywhere=host in _EVERY_INTERFACE))
        if open_page:
            # A text-mode browser would otherwise hold up the server until it quit.
            threading.Thread(target=webbrowser.open, args=[f"http://{address}/"], daemon=True).start()
        await stop.wait()
    click.echo("Stopped.")


def _address(host: str, port: int) -> str:
    host = _EVERY_INTERFACE.get(host, host)
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _banner(bridge: Bridge, address: str, *, everywhere: bool) -> str:
    lines = [f"Mugging {__version__}", ""]
    if bridge.files:
        lines += [
            f"  Offline page   http://{address}/",
            f"  Module zip     http://{address}/{ZIP_NAME}",
            f"  Manifest URL   http://{address}/module.json  (for a Foundry on this machine)",
        ]
    lines += [f"  Bridge         ws://{address}/ws", f"  Pairing code   {bridge.token}", ""]
    if everywhere:
        lines.append("Other machines can connect too, unencrypted, at this machine's own address.")
    return "\n".join([*lines, "Press Ctrl+C to stop."])
