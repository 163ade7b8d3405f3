"""What the GM lets the thieves find on one victim."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from mugging.parsing.model import Model


class ApprovedFind(Model):
    """How many of one find are still to be had. With no `count`, the GM has just approved all that there is.

    The count is then fixed, so coins that the GM held back cannot be found after they move.
    """

    key: str
    count: Annotated[int, Field(ge=0)] | None = None


Approval = Annotated[list[ApprovedFind], Field(fail_fast=True)]


def counted(approval: list[ApprovedFind], there: Mapping[str, int]) -> dict[str, int]:
    """The most of each find that may be taken, given how many are `there`."""
    return {each.key: there.get(each.key, 0) if each.count is None else each.count for each in approval}
