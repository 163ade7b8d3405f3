"""One adapter for each Foundry game system. To add one, write its file and list it here."""

from mugging.systems.any_system import AnySystem
from mugging.systems.base import System

__all__ = ["SYSTEMS", "System", "adapter"]

SYSTEMS: dict[str, type[System]] = {}


def adapter(system_id: str) -> type[System]:
    """The adapter for a Foundry system id. An unknown system works through the token's bar."""
    return SYSTEMS.get(system_id, AnySystem)
