"""The alley's people in tabs with no page, and the fixture that gathers them."""

from contextlib import ExitStack
from zipfile import ZipFile

import pytest

from tests.support.alley import GM_ROLLS
from tests.support.pageless.server import Node
from tests.support.pageless.world import PagelessWorld
from tests.support.party import Party, line_of


class PagelessParty(Party):
    def approve(self):
        self.gm.press("approve")

    def undo(self, tab=None, card=-1):
        (tab or self.gm).press("undo", card)

    def resume(self, tab=None, action="resume"):
        (tab or self.gm).press(action)

    def read_by(self, user):
        """The stored text of each message that this user can see."""
        self.world.settle()
        seen = (each for each in self.world.messages if user.id in (each["whisper"] or [user.id]))
        return [line_of(each) for each in seen]

    @property
    def why_asked(self):
        """For each request that waits for the GM, the codes of the reasons why it is not routine."""
        return self.gm.view("asked")["why"]

    @property
    def resumable(self):
        """The rows of the GM's prompt that offer Resume."""
        return [row for row in self.gm.view("prompt")["underWay"] if row["resume"]]

    @property
    def sleepers(self):
        """The rows of the GM's list of who is out."""
        return self.gm.view("panel")["list"]["rows"]

    @property
    def temporary_damage(self):
        """Each total in the GM's list."""
        return [row["total"] for row in self.gm.view("panel")["damage"]["rows"]]


@pytest.fixture(scope="session")
def node(module_zip, tmp_path_factory):
    folder = tmp_path_factory.mktemp("module")
    with ZipFile(module_zip) as archive:
        archive.extractall(folder, [name for name in archive.namelist() if name.endswith((".mjs", ".json"))])
    process = Node(folder)
    yield process
    process.stop()


@pytest.fixture
def gather(node, module_zip, profile):
    """`gather(*others, **options)` gives a `Party` whose tabs have no page, and in which the GM rolls.

    `others` are as for `Gathering`, and `options` as for `World`. The world is saved, for `rewind`.
    """
    node.restart_if_full()
    with ExitStack() as stack:

        def make(*others, system="ars", **options):
            world = PagelessWorld(node, module_zip, profile, system=system, settings=GM_ROLLS, **options)
            stack.callback(world.close)
            stack.callback(world.check)
            party = PagelessParty(world, system).open().join(others)
            world.save()
            return party

        yield make
