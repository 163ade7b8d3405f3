"""What the GM lets the thieves find on one victim."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from mugging.parsing.model import Model


class ApprovedFind(Model):
    """How many of one find may still be taken. With no `count`, the GM has just approved all of it.

    The core then fixes the count. If other coins later join that heap, as when the pouch that held them is
    taken, the thieves do not find those.
    """

    key: str
    count: Annotated[int, Field(ge=0)] | None = None


Approval = Annotated[list[ApprovedFind], Field(fail_fast=True)]


def counted(approval: list[ApprovedFind], there: Mapping[str, int]) -> dict[str, int]:
    """The most of each find that may be taken, given how many are `there`."""
    return {each.key: there.get(each.key, 0) if each.count is None else each.count for each in approval}
