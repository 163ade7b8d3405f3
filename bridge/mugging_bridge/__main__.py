"""`mug`, which is also `python -m mugging_bridge`."""

from mugging_bridge.cli import main


def run() -> None:
    """Run the command line, named `mug` however it was started."""
    main(prog_name="mug")


if __name__ == "__main__":
    run()
