"""Every string can be translated, and every key that the module names has a string."""

import json
import re
from importlib.resources import files
from pathlib import Path

from mugging.messages import catalogue
from mugging.rules.conditions import WAIVABLE
from tests.support.languages import WORDS

MODULE = Path(str(files("mugging_module")))
OWN = {key.removeprefix("MUGGING.") for key in json.loads((MODULE / "lang/en.json").read_bytes())}
TEMPLATES = list(MODULE.glob("templates/*.hbs"))
SOURCE = "".join(path.read_text(encoding="utf-8") for path in [*TEMPLATES, *MODULE.glob("s*/**/*.mjs")])


def test_every_key_that_is_spelt_out_has_a_string():
    keys = {
        *re.findall(r"""["']MUGGING\.([\w.]+\w)["']""", SOURCE),
        *re.findall(r'\bword\(\s*"([\w.]+)"', SOURCE),
    }
    keys |= {f"problem.{code}" for code in re.findall(r'new Problem\("(\w+)"', SOURCE)}
    keys |= {f"always.{code}" for code in WAIVABLE}
    assert len(keys) > 80
    assert keys - OWN - set(catalogue()) == set()


def test_no_key_is_also_the_start_of_another_as_foundry_nests_them():
    keys = WORDS["en"].keys()
    groups = {key[: dot.start()] for key in keys for dot in re.finditer(r"\.", key)}
    assert groups & keys == set()


def test_templates_have_no_bare_name_that_another_packages_helper_could_take_over():
    bare = {name for path in TEMPLATES for name in re.findall(r"\{\{\s*(\w+)\s*\}\}", path.read_text())}
    assert bare == {"else", "this"}


def test_every_check_has_a_description_and_a_remedy():
    probes = {key.removeprefix("probe.") for key in OWN if key.startswith("probe.")}
    assert probes == {key.removeprefix("remedy.") for key in OWN if key.startswith("remedy.")} != set()


def test_templates_hold_no_words_of_their_own():
    for template in TEMPLATES:
        text = re.sub(
            r"<kbd>.</kbd>|\{\{.*?\}\}+|<[^>]*>", "", re.sub(r"\{\{>.*?\}\}", "", template.read_text())
        )
        assert text.split() == [], template.name
