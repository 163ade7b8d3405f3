"""Run `python -m tests.support.monsters` to see how well size and immunity are guessed from names alone."""

import json
from pathlib import Path
from typing import NamedTuple

from tests.support.scenarios import call


class Monster(NamedTuple):
    """A monster and the right guesses. `sizes` is empty, or `immune` None, if the answer is unclear."""

    name: str
    sizes: str
    immune: bool | None


def books():
    found = {}
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            monsters = found[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            for entry in line.split(" | "):
                name, label = entry.split(" = ")
                sizes, _, immune = label.partition(" ")
                monsters.append(Monster(name, sizes.strip("?"), None if immune == "?" else bool(immune)))
    return found


def guessed(name):
    actor = {"name": name, "type": "monster", "system": {}}
    return call(op="export", text=json.dumps(actor), system="ose")["victim"]


def score(monsters):
    """For size and for immunity: how many monsters have a clear answer, and the wrong guesses."""
    guesses = [(monster, guessed(monster.name)) for monster in monsters]
    sized = [(each.name, guess["size"], guess["size"] in each.sizes) for each, guess in guesses if each.sizes]
    typed = [
        (each.name, guess["immune"], guess["immune"] == each.immune)
        for each, guess in guesses
        if each.immune is not None
    ]
    return {
        fact: (len(cases), {name: guess for name, guess, right in cases if not right})
        for fact, cases in (("size", sized), ("immune", typed))
    }


if __name__ == "__main__":
    for book, listed in books().items():
        for fact, (count, wrong) in score(listed).items():
            print(f"{book}, {fact}: {count - len(wrong)} of {count}", wrong or "")
