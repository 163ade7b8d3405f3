"""The protocol's operations on token state."""

from mugging.operations import Request

OPERATIONS: dict[str, type[Request]] = {}
