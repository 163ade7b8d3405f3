"""The messages of each language that is shipped, by key."""

from importlib.resources import files

from mugging_bridge.build.archive import read_tree
from mugging_bridge.build.languages import PREFIX, languages

WORDS = {
    code: {key.removeprefix(PREFIX): text for key, text in words.items()}
    for code, words in languages(read_tree(files("mugging_module"))).items()
}
