"""A real ARS character, and real actors of systems that have no adapter. The files are not ours to ship."""

import json

import pytest

from tests.support import samples

FOLDER = samples.FOLDER.parent / "more-actors"
needs_more_actors = pytest.mark.skipif(
    not FOLDER.is_dir(), reason=f"These real actors cannot be shipped. Put them in {FOLDER}."
)


def real_actor(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
