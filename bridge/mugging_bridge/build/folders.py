"""Brings a folder of built files up to date, and touches nothing in it that a build did not make."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from mugging_bridge.build.archive import Files
from mugging_bridge.build.cache import write_atomically
from mugging_bridge.errors import BuildError

_MOST_NAMED = 10


@dataclass(frozen=True)
class Update:
    """The files that `folder` is to hold. Creating an Update checks that they can be written safely.

    Attributes:
        files: What this build made.
        earlier: The names of the files in `folder` that are just as an earlier build left them.

    Raises:
        BuildError: Writing would replace a file that no build made, or one that has been edited.
    """

    folder: Path
    files: Files
    earlier: set[str]

    def __post_init__(self) -> None:
        names = sorted({found for name in self.files if (found := self._in_the_way_of(name))})
        if names:
            more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
            raise BuildError(
                f"{self.folder} was left alone. The build would replace what it did not make, or what has "
                f"been edited since: {', '.join(names[:_MOST_NAMED])}{more}. Move that away and try again."
            )

    def _in_the_way_of(self, name: str) -> str | None:
        for parent in reversed(PurePosixPath(name).parents[:-1]):
            path = self.folder / parent
            if path.is_symlink() or (path.exists() and not path.is_dir()):
                return str(parent)
        path = self.folder / name
        if name in self.earlier or not (path.exists() or path.is_symlink()):
            return None
        return None if read_plain_file(path) == self.files[name] else name

    def write(self, copy: Path | None = None) -> None:
        """Write the new files, and remove obsolete files and folders, in `folder` or in a `copy` of it."""
        folder = copy or self.folder
        for name in self.earlier - self.files.keys():
            (folder / name).unlink(missing_ok=True)
            with suppress(OSError):  # Raised by the first folder that is not empty.
                for parent in PurePosixPath(name).parents[:-1]:
                    (folder / parent).rmdir()
        for name, data in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / name, data)


def read_plain_file(path: Path) -> bytes:
    """The contents of `path`, or no bytes if it is absent, a folder or a link. A build makes no links."""
    return path.read_bytes() if path.is_file() and not path.is_symlink() else b""


def names_in(folder: Path) -> set[str]:
    """The relative path of everything under `folder`, without following links."""
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}
