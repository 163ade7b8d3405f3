"""Every fault reaches a person as a sentence in their language, with no internal name in it."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from mugging.protocol import operations
from mugging.sheets.facts import SECTIONS
from tests.support.languages import WORDS
from tests.support.paths import EXAMPLES, ROOT
from tests.support.scenarios import call

ENGLISH = WORDS["en"]
CODES = [key.removeprefix("error.") for key in ENGLISH if key.startswith("error.")]
FIELDS = [f"{section}.{name}" for section, model in SECTIONS.items() for name in model.model_fields]
BOB = (EXAMPLES / "bob.toml").read_text()


def explained(faults):
    """The text of each fault, by language."""
    done = subprocess.run(
        ["node", Path(__file__).with_name("explain-faults.mjs")],
        input=json.dumps({"languages": WORDS, "faults": faults}),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return json.loads(done.stdout)


def filled(key):
    """A value for each slot of the message. A slot that the core fills with a message gets one."""
    values = dict.fromkeys(re.findall(r"\{(\w+)\}", ENGLISH[key]), "7")
    return values | ({"what_key": "document.item"} if key == "error.not_an_actor" else {})


def is_sentence(text):
    return (text[0].isupper() or text[0] in "7'“„") and re.fullmatch(r"[^{}]*[^.][.!?]", text)


def refusal(**request):
    return call(**request)["error"]


def test_every_code_that_the_core_raises_has_a_message():
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("core/mugging/**/*.py"))
    raised = set(re.findall(r'(?:MuggingError|_fault)\(\s*"(\w+)"', source))
    assert len(raised) > 80
    assert raised - set(CODES) == set()


def test_every_error_is_a_sentence_that_names_no_command_of_the_terminal():
    faults = [{"code": code, "field": None, "values": filled(f"error.{code}")} for code in CODES]
    for texts in explained(faults).values():
        assert [text for text in texts if not is_sentence(text) or re.search(r"`|--\w", text)] == []


def test_every_mistake_in_the_editor_and_failure_of_the_engine_is_a_sentence():
    keys = [key for key in ENGLISH if key.startswith(("editor.error.", "engine."))]
    for texts in explained([{"key": key, "values": filled(key)} for key in keys]).values():
        assert [text for text in texts if not is_sentence(text)] == []


@pytest.mark.parametrize("language", WORDS)
def test_every_problem_and_reason_in_foundry_is_a_sentence(language):
    groups = ("problem.", "asked.", "notice.", "why.", "by_hand.", "remedy.", "marked.")
    texts = [text for key, text in WORDS[language].items() if key.startswith(groups)]
    unfinished = [text for text in texts if text[0].islower() or not text.endswith((".", "{reason}"))]
    assert unfinished == []


def test_a_fault_at_a_field_begins_with_its_label():
    paths = [(path, field) for field in FIELDS for path in (field, f"given.{field}")]
    faults = [{"code": "missing", "field": path, "values": {}} for path, _ in paths]
    for language, texts in explained(faults).items():
        for (_, field), text in zip(paths, texts, strict=True):
            assert text.startswith(WORDS[language][f"field.{field}"]), text
            assert is_sentence(text), text


def test_no_key_of_any_request_is_shown():
    keys = sorted({key for request in operations().values() for key in request.model_fields})
    paths = [*keys, *(f"{key}.inner_key.3" for key in keys)]
    faults = [{"code": "missing", "field": path, "values": {}} for path in paths]
    for language, texts in explained(faults).items():
        words = WORDS[language]
        causes = {text.rpartition(": ")[2].lower() for text in texts}
        assert causes == {words["error.missing"].lower() + "."}
        assert {text.rpartition(": ")[0] for text in texts} <= {"", *words.values()}


def test_real_refusals_have_no_english_from_a_parser_or_from_pydantic():
    scenario = call(op="scenario", text=BOB)["scenario"]
    cases = [
        (
            {"code": "weapon_gone", "field": "weapon", "values": {}},
            "The thief no longer has this weapon.",
            "Der Dieb hat diese Waffe nicht mehr.",
            "O ladrão não tem mais esta arma.",
        ),
        (
            refusal(op="resolve", scenario=scenario | {"attacker": {"thac0": "x"}}),
            "THAC0 (thief): 'x' is not a whole number.",
            "ETW0 (Dieb): 'x' ist keine ganze Zahl.",
            "TAC0 (ladrão): 'x' não é um número inteiro.",
        ),
        (
            refusal(op="resolve", scenario=scenario, rolls=[21]),
            "21 cannot be rolled on 1d20; give the sum of the faces, from 1 to 20.",
            "21 lässt sich mit 1d20 nicht würfeln; gib die Augensumme an, von 1 bis 20.",
            "Não dá para tirar 21 em 1d20; informe a soma das faces, de 1 a 20.",
        ),
        (
            refusal(op="chart", scenario=scenario, start="x"),
            "'x' cannot be used here.",
            "'x' lässt sich hier nicht verwenden.",
            "Não é possível usar 'x' aqui.",
        ),
        (
            refusal(op="scenario", text="\n[victim"),
            "This is not valid TOML or JSON: line 2 cannot be read; check its quotes, commas and brackets.",
            "Das ist kein gültiges TOML oder JSON: Zeile 2 ist nicht lesbar; "
            "prüfe dort Anführungszeichen, Kommas und Klammern.",
            "Isto não é um TOML nem um JSON válido: não foi possível ler a linha 2; "
            "confira as aspas, as vírgulas e os colchetes.",
        ),
        (
            refusal(op="scenario", text=re.sub(r"(?m)^hp = .*", "hp = []", BOB)) | {"in_file": True},
            "Hit points: [] is not a whole number. In the file, see “victim.hp”.",
            "Trefferpunkte: [] ist keine ganze Zahl. Sieh in der Datei bei „victim.hp“ nach.",
            "Pontos de vida: [] não é um número inteiro. No arquivo, veja “victim.hp”.",
        ),
    ]
    faults, *expected = map(list, zip(*cases, strict=True))
    assert list(explained(faults).values()) == expected
