"""Failures on the host, as opposed to bad input to the core."""


class HostError(Exception):
    """Something on this machine is in the way. The message says what to do about it."""


class BuildError(HostError):
    """The module could not be built or installed."""
