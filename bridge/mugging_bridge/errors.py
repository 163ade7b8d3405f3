"""Failures on the user's machine, as opposed to bad input to the core."""


class HostError(Exception):
    """A problem with this machine, such as a busy port. The message says what to do about it."""


class BuildError(HostError):
    """The module could not be built or installed."""
