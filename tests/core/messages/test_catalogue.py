"""The message catalogue is merged from several files."""

from pathlib import Path

import pytest

import mugging.messages
from mugging.messages import FILES, RULE_FILES, catalogue, merged


def test_the_messages_of_several_files_are_merged():
    assert merged([b'{"a": "one"}', b'{"b": "two"}']) == {"a": "one", "b": "two"}


@pytest.mark.parametrize(
    "sources",
    [[b'{"a": "one", "b": "", "a": "two"}'], [b'{"a": "one", "b": ""}', b'{"a": "one"}']],
    ids=["in one file", "in two files"],
)
def test_a_key_given_twice_is_an_error_that_names_it(sources):
    with pytest.raises(ValueError, match=r"given twice: a$"):
        merged(sources)


def test_every_file_is_listed_and_no_key_is_in_two():
    folder = Path(mugging.messages.__file__).parent
    found = [path.relative_to(folder).with_suffix("").as_posix() for path in folder.rglob("*.json")]
    assert sorted(found) == sorted(FILES + RULE_FILES)
    assert len(catalogue(FILES + RULE_FILES)) == len(catalogue()) + len(catalogue(RULE_FILES))
