"""The rule editor's operations: its layout, opening a rule file as a form, and trying the form."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from mugging.api import RuleFile, RuleSetChoice
from mugging.editor.form import RuleForm, form_of
from mugging.editor.layout import Layout, layout
from mugging.editor.preview import Preview, preview
from mugging.editor.writer import Writer
from mugging.errors import MuggingError, quoted
from mugging.messages import RULE_FILES, catalogue
from mugging.parsing.text import tidy
from mugging.protocol.request import Request
from mugging.protocol.rule_operations import Understood, Vocabulary, understood, vocabulary
from mugging.rulefile.loader import examine
from mugging.rules.outcome import Values
from mugging.rulesets import DEFAULT_RULESET


class EditorReply(Layout):
    """The layout, and what a formula may name."""

    vocabulary: Vocabulary


class Editor(Request):
    """Describe the rule editor."""

    def reply(self) -> EditorReply:
        """Give all that is the same for every rule set."""
        return {**layout(), "vocabulary": vocabulary()}


class OpenRulesReply(TypedDict):
    """The file as a form, and whether the file itself has no mistake."""

    form: RuleForm
    valid: bool


class OpenRules(Request):
    """Open the `text` of a rule file in the editor. Only a mistake in its keys or its order is a refusal."""

    text: str

    def reply(self) -> OpenRulesReply:
        """Give the form."""
        return {"form": form_of(self.text), "valid": not isinstance(examine(self.text), list)}


class Mistake(TypedDict):
    """What is wrong with the form: the message `key`. A `field` is like `head.name` or `step.2.target`.

    Attributes:
        let_name: If the mistake is in one line of a step's `let`, the name that the line defines.
    """

    field: str
    let_name: NotRequired[str]
    key: str
    values: Values


class TryRulesReply(TypedDict):
    """The form's mistakes or, if there are none, its file with a preview."""

    mistakes: list[Mistake]
    text: NotRequired[str]
    rules: NotRequired[Understood]
    preview: NotRequired[Preview]


class TryRules(Request):
    """Write the editor's `form` as a rule file, and try it beside its `source`.

    Attributes:
        taken_names: The names of the other rule sets, which this one may not have.
    """

    form: RuleForm
    source: RuleSetChoice = DEFAULT_RULESET
    weapon: Literal["sap", "club"] = "sap"
    taken_names: Annotated[list[Annotated[str, Field(max_length=200)]], Field(max_length=1000)] = Field(
        default=[]
    )

    def reply(self) -> TryRulesReply:
        """List the mistakes, or give the file and the preview."""
        written = Writer(self.form)
        if isinstance(written.loaded, list):
            return {"mistakes": list(map(_mistake, written.loaded))}
        rules = understood(*written.loaded)
        if tidy(rules["name"]) in map(tidy, self.taken_names):
            return {
                "mistakes": [_mistake(MuggingError("name_in_use", "head.name", value=quoted(rules["name"])))]
            }
        tried = preview(RuleFile(text=written.text), self.source, self.weapon)
        return {"mistakes": [], "text": written.text, "rules": rules, "preview": tried}


def _mistake(fault: MuggingError) -> Mistake:
    """Some messages speak of a file's keys or of commands, so the editor has its own for those."""
    key = f"editor.error.{fault.code}"
    key = key if key in catalogue(RULE_FILES) else f"error.{fault.code}"
    mistake: Mistake = {"field": fault.field or "", "key": key, "values": fault.values}
    _, _, let_name = mistake["field"].partition(".let.")
    return {**mistake, "let_name": let_name} if let_name else mistake
