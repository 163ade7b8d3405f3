"""Text that is put together from messages, so that a browser can word it in its own language."""

from typing_extensions import TypeAliasType, TypedDict

from mugging.messages import word


class Phrase(TypedDict):
    """The message `key`, with `values` in its slots."""

    key: str
    values: dict[str, "Text"]


Text = TypeAliasType("Text", "str | Phrase | list[Text]")
"""Finished text, a message, or several of these that follow each other."""


def phrase(key: str, /, **values: Text) -> Phrase:
    """The message `key`, not yet worded."""
    return {"key": key, "values": values}


def joined(parts: list[Text], between: str) -> Text:
    """`parts`, with `between` after each but the last."""
    return [each for part in parts for each in (between, part)][1:]


def in_english(text: Text) -> str:
    """`text` as the catalogue words it."""
    if isinstance(text, str):
        return text
    if isinstance(text, list):
        return "".join(map(in_english, text))
    return word(text["key"], {slot: in_english(value) for slot, value in text["values"].items()})
