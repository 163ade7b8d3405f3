"""`python -m mugging_bridge` is `mug`."""

from mugging_bridge.cli import main

main(prog_name="mug")
