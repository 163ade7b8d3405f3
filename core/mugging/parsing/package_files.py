"""Reads the data files that come with the core."""

from pkgutil import get_data


def package_text(module: str, name: str) -> str:
    """The text of the file `name`, which lies beside `module`."""
    return (get_data(module, name) or b"").decode()


def word_lists(module: str, name: str) -> dict[str, list[str]]:
    """The terms under each `[heading]` of such a file. Commas separate them, and `#` starts a comment."""
    lists: dict[str, list[str]] = {}
    terms: list[str] = []
    for line in package_text(module, name).splitlines():
        if line.startswith("["):
            terms = lists.setdefault(line.strip("[]"), [])
        elif line and not line.startswith("#"):
            terms += line.split(", ")
    return lists
