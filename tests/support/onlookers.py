"""What players are shown of a mugging, by the module's own JavaScript, which `onlookers.mjs` runs in Node."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path
from random import Random

from tests.support.languages import WORDS
from tests.support.scenarios import call


def played(scenario, roll):
    """The core's requests for rolls, each answered by `roll(need)`, and its outcome, in their JSON form."""
    rolls = []
    while "need" in (reply := call(op="resolve", scenario=scenario, rolls=[each["total"] for each in rolls])):
        rolls.append({"need": reply["need"], "total": roll(reply["need"])})
    assert reply["ok"], reply
    return {"rolls": rolls, "outcome": reply["outcome"]}


def by_name(**totals):
    """Rolls each die as `totals` says under its name, and any other as high as it goes."""
    return lambda need: totals.get(need["name"], need["high"])


def seeded_rolls(seed):
    """Rolls the same for the same name and dice. Most attacks hit, so that the later steps are reached."""

    def roll(need):
        rng = Random(f"{seed} {need['name']}")
        tries = 3 if need["name"] == "attack" else 1
        return max(rng.randint(need["low"], need["high"]) for _ in range(tries))

    return roll


@contextmanager
def onlookers(language="en"):
    """Gives a function from muggings to the lines that `thief`, `victim` and `bystander` are shown."""
    command = ["node", str(Path(__file__).with_suffix(".mjs"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as node:

        def watch(*muggings, npc=False, show_rounds=False):
            world = {"npc": npc, "showRounds": show_rounds}
            print(json.dumps([each | world for each in muggings]), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        print(json.dumps(WORDS[language]), file=node.stdin)
        yield watch
