"""What the benchmark's parts share: the build, the browser, the inputs and the form of a figure."""

import sys
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from mugging import Scenario, resolve
from mugging.adnd.tables import STRENGTH, WEAPONS
from mugging.rules.conditions import WAIVABLE
from mugging.rulesets import RULESETS
from mugging_bridge.build.archive import pack, read_tree, unpack
from mugging_bridge.build.cache import resource
from mugging_bridge.build.output import build
from tests.conftest import CHROMIUM_ARGS, find_chromium
from tests.support import peer

SIZES = ("small", "large")


@dataclass
class Figure:
    """With `faster`, baseline to ours must reach the target. Otherwise ours to baseline must not pass it."""

    what: str
    ours: float
    baseline: float
    unit: str
    target: float
    faster: bool = False

    def __str__(self):
        ratio = self.baseline / self.ours if self.faster else self.ours / self.baseline
        met = ratio >= self.target if self.faster else ratio <= self.target
        shown = (
            f"{ratio:.0f}× faster | ≥ {self.target}×" if self.faster else f"{ratio:.2f}× | ≤ {self.target}×"
        )
        ours, baseline = (f"{float(f'{value:.3g}'):,g} {self.unit}" for value in (self.ours, self.baseline))
        return f"| {self.what} | {ours} | {baseline} | {shown} | {'met' if met else '**missed**'} |"


class Bench:
    def __init__(self, stack):
        self._stack = stack

    @cached_property
    def folder(self):
        return Path(self._stack.enter_context(TemporaryDirectory()))

    @cached_property
    def dist(self):
        build(self.folder / "dist")
        return self.folder / "dist"

    @cached_property
    def module_files(self):
        return unpack((self.dist / "mugging.zip").read_bytes())

    def with_icepool(self, source):
        """The module's files, with icepool in the engine and with `source` run when it starts."""
        core = unpack(self.module_files["pyodide/core.zip"])
        del core["sitecustomize.pyc"]
        core["sitecustomize.py"] = resource("guest/sitecustomize.py") + source.encode()
        core |= read_tree(files("icepool"), "icepool/") | {"peer.py": Path(peer.__file__).read_bytes()}
        return self.module_files | {"pyodide/core.zip": pack(core)}

    @cached_property
    def browser(self):
        chromium = find_chromium(["chromium"])  # The whole browser, as people use it.
        playwright = self._stack.enter_context(sync_playwright())
        return self._stack.enter_context(
            playwright.chromium.launch(
                executable_path=chromium, args=[*CHROMIUM_ARGS, "--js-flags=--expose-gc"]
            )
        )


def empty_caches():
    """Forget all that the core has worked out for earlier requests.

    A cache with no limit of size holds only the core's own data, such as its messages, and is left alone.
    """
    modules = [module for name, module in sys.modules.items() if name.partition(".")[0] == "mugging"]
    for value in (value for module in modules for value in vars(module).values()):
        if hasattr(value, "cache_parameters") and value.cache_parameters()["maxsize"]:
            value.cache_clear()


def in_turns(rounds, *measures):
    """The median of each measure. They take turns, so that a busy spell of the machine hits all alike."""
    samples = [[measure() for measure in measures] for _ in range(rounds)]
    return [median(column) for column in zip(*samples, strict=True)]


def random_scenario(rng, size, ruleset=None):
    """A small one is a table weapon and a few keys. A large one gives every key, and up to 20 dice."""
    thief = {"thief_level": rng.randint(1, 15), "strength": rng.choice(list(STRENGTH))}
    data = {"ruleset": ruleset or rng.choice(list(RULESETS)), "attacker": thief}
    if size == "small":
        return data | {"weapon": {"name": rng.choice(list(WEAPONS))}, "victim": {"hp": rng.randint(1, 60)}}
    thief |= {
        "name": "x" * 200,
        "size": "M",
        "thac0": rng.randint(5, 20),
        "backstab_multiplier": rng.randint(2, 5),
    }
    dice = f"{rng.randint(5, 10)}d{rng.choice([8, 12, 20])}+{rng.randint(1, 10)}d6"
    victim = {
        "name": "y" * 200,
        "hp": rng.randint(30, 600),
        "size": rng.choice("SML"),
        "level": rng.randint(0, 20),
    }
    victim |= {key: rng.randint(0, 10) for key in ("armor_ac", "natural_ac")}
    victim |= {key: rng.randint(0, 3) for key in ("shield", "protection", "dex_adjustment")}
    victim |= {key: rng.randint(3, 18) for key in ("constitution", "save_paralysis", "save_petrification")}
    victim |= {key: rng.random() < 0.5 for key in ("aware", "helmet", "in_combat")}
    weapon = {"name": "maul", "kind": "blunt", "damage": dice, "magic": rng.randint(0, 5)}
    return data | {"weapon": weapon, "victim": victim, "waive": WAIVABLE, "options": {"multiplier_bonus": 2}}


def random_request(rng, size):
    """A `resolve` with all its rolls, so that the reply is a whole outcome."""
    scenario = random_scenario(rng, size)
    rolls = resolve(Scenario.read(scenario), rng=Random(rng.random())).rolls
    return {"op": "resolve", "scenario": scenario, "rolls": rolls}
