"""Published compendium actors and items. The files are not ours to ship."""

import json
import os
from pathlib import Path

import pytest
import yaml

from tests.support.actors import WORLDS
from tests.support.paths import ROOT

FOLDER = Path(os.environ.get("MUG_SAMPLE_ACTORS") or ROOT.resolve().parent / "shared" / "actors")
needs_samples = pytest.mark.skipif(
    not FOLDER.is_dir(),
    reason=f"The compendium samples cannot be shipped. Put them in {FOLDER}, or set MUG_SAMPLE_ACTORS.",
)

ACTOR_FILES = ("monster-", "npc", "character")
SAMPLED_SYSTEMS = ("ose", "basicfantasyrpg", "swords-wizardry", "dnd5e")


def load(name):
    [file] = FOLDER.glob(f"{name}.*")
    text = file.read_text(encoding="utf-8")
    return yaml.load(text, yaml.CSafeLoader) if file.suffix == ".yml" else json.loads(text)


def samples(*prefixes):
    return {
        f"{file.parent.name}/{file.stem}" for file in FOLDER.glob("*/*") if file.name.startswith(prefixes)
    }


def town_of(system):
    """The exports of a system's thieves and its monsters. A thief is constructed if there is none."""
    actors = [load(name) for name in sorted(samples(*ACTOR_FILES)) if name.startswith(f"{system}/")]
    thieves = [each for each in actors if each["type"] == "character"] or [WORLDS[system].thief().data]
    monsters = [each for each in actors if each["type"] != "character"]
    for side in (thieves, monsters):
        for number, each in enumerate(side, 1):
            each |= {"name": f"{each['name']} ({number})", "_stats": {"systemId": system}}
    return thieves, monsters
