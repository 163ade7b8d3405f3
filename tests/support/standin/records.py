"""What the stand-in writes down for tests to read. `user` is a user's id and `tab` a tab's name."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Write:
    """An operation that reached the server. `data` holds sources, changes or ids, by `action`."""

    tab: str
    user: str
    action: str
    type: str
    parent: str | None
    data: list
    options: dict
    error: str | None


@dataclass(frozen=True)
class Emit:
    """A message on the module's socket."""

    tab: str
    user: str
    message: object
    recipients: list | None


@dataclass(frozen=True)
class Roll:
    tab: str
    user: str
    formula: str
    total: int
    interactive: bool


@dataclass(frozen=True)
class Dice3d:
    """A call of Dice So Nice's `showForRoll`. `others` names the other tabs that it would be sent to."""

    tab: str
    user: str
    formula: str
    total: int
    synchronize: bool
    whisper: list | None
    blind: bool
    others: list


@dataclass(frozen=True)
class Notification:
    """With `refusal`, it is the red notice that Foundry itself shows when the server rejects a write."""

    tab: str
    type: str
    text: str
    html: str
    refusal: bool


@dataclass(frozen=True)
class Problem:
    """Something that fails the test unless it was expected."""

    tab: str
    text: str


@dataclass
class Records:
    writes: list = field(default_factory=list)
    emits: list = field(default_factory=list)
    rolls: list = field(default_factory=list)
    dice3d: list = field(default_factory=list)
    notifications: list = field(default_factory=list)
    problems: list = field(default_factory=list)
