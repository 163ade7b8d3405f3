"""`mug`, which is also `python -m mugging_bridge`."""

import atexit
import gc

from mugging_bridge.cli import main


def run() -> None:
    """Run the command line, named `mug` however it was started."""
    gc.set_threshold(100_000)  # The core leaves almost no garbage, so collecting less often saves a tenth.
    atexit.register(gc.freeze)  # Nor is there any point in collecting as the process ends.
    main(prog_name="mug")


if __name__ == "__main__":
    run()
