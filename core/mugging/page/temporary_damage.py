"""A victim's temporary damage as the page keeps it. How it adds up and heals is in `rules`."""

from contextlib import suppress

from pydantic import Field

from mugging.errors import MuggingError
from mugging.parsing.model import Model
from mugging.rules.temporary_damage import Share, Shares, corrected
from mugging.scenario.model import Victim


class FormDamage(Model):
    """The `shares` that the core last gave, and the form's field for their `total`, as typed."""

    shares: Shares = Field(default=[])
    total: int | str = ""

    def corrected(self, heals_every: int | None) -> list[Share]:
        """The shares, changed to come to the total. A blank is 0, and one that cannot be read is ignored."""
        with suppress(MuggingError):
            return corrected(self.shares, Victim.read_field("temporary_damage", self.total or 0), heals_every)
        return self.shares
