"""An actor's coins and gear, as the module sends them."""

from typing import Annotated, Literal

from pydantic import Field

from mugging.parsing.model import Model
from mugging.sheets import limits
from mugging.sheets.sheet import Document, Item


class InventoryItem(Item):
    """One of an actor's items, with its stored values.

    Attributes:
        hidden: Whether the GM has flagged it as never to be found.
    """

    hidden: bool = False


class Purse(Model):
    """What the module keeps for a monster whose sheet has no place for coins.

    Attributes:
        path: The flag that stores `rolled` and `coins`.
        dice: What the GM has given all of this actor's tokens, such as `3d6 sp`.
        rolled: Whether this token's coins have been rolled.
    """

    path: Literal["flags.mugging.purse", "flags.mugging.tokenPurse"] = "flags.mugging.purse"
    dice: str = ""
    rolled: bool | None = None
    coins: dict[str, object] = Field(default_factory=dict)


class Inventory(Document):
    """An actor, with the stored values that the game system's `InventoryLayout` asks for."""

    uuid: str = ""
    items: Annotated[list[InventoryItem], Field(max_length=limits.MOST["items"], fail_fast=True)] = Field(
        default_factory=list
    )
    purse: Purse = Field(default_factory=Purse)
