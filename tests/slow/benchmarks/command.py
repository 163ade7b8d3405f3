"""`mug resolve --json` as a whole process, against importing pydantic and nothing else."""

import json
import shutil
import subprocess
import sys
import sysconfig
from time import perf_counter

from tests.slow.benchmarks.bench import SIZES, Figure, in_turns, random_scenario


def _timed(*command):
    start = perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return (perf_counter() - start) * 1000


def whole_process(bench, rng):
    mug, path = shutil.which("mug", path=sysconfig.get_path("scripts")), bench.folder / "scenario.json"
    for size in SIZES:

        def resolve(size=size):
            path.write_text(json.dumps(random_scenario(rng, size)))
            return _timed(mug, "resolve", path, "--json")

        ours, baseline = in_turns(21, resolve, lambda: _timed(sys.executable, "-c", "import pydantic.main"))
        yield Figure(f"`mug resolve --json`, {size}", ours, baseline, "ms", 2)
