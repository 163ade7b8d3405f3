"""`mug`, which is also `python -m mugging_bridge`."""

import gc


def run() -> None:
    """Run the command line. Imports make no garbage, so the collector is kept off them, now and at exit."""
    gc.disable()
    from mugging_bridge.cli import main

    gc.freeze()
    gc.enable()
    main(prog_name="mug")


if __name__ == "__main__":
    run()
