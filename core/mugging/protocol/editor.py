"""The operations on rule files: list, check or describe them, and edit one as a form."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from mugging.api import RuleFile, RuleSetChoice, ruleset_of
from mugging.editor.form import RuleForm, form_of
from mugging.editor.layout import Layout, layout
from mugging.editor.preview import Trial
from mugging.editor.trial import TryRulesReply, try_form
from mugging.protocol.request import Fault, Request, fault_of
from mugging.rulefile.guide import Guide, guide
from mugging.rulefile.loader import examine
from mugging.rulefile.reference import Understood, Vocabulary, understood, vocabulary
from mugging.rulesets import DEFAULT_RULESET, RULESETS, text_of_ruleset
from mugging.scenario.own_values import GivenValues


class BuiltIn(TypedDict):
    """A built-in rule set, with the `text` of its file."""

    id: str
    name: str
    description: str
    text: str


class ListRulesReply(TypedDict):
    """The built-in rule sets, in the order in which they are shown."""

    rulesets: list[BuiltIn]


class ListRules(Request):
    """List the built-in rule sets."""

    def reply(self) -> ListRulesReply:
        """Give each with its file."""
        loaded = {ruleset: ruleset_of(ruleset) for ruleset in RULESETS}
        return {
            "rulesets": [
                {"id": key, "name": each.name, "description": each.description, "text": text_of_ruleset(key)}
                for key, each in loaded.items()
            ]
        }


class CheckRulesReply(TypedDict):
    """Every mistake, or else `rules`. A fault's field is like `step.2.dice`, where the first step is 1."""

    faults: list[Fault]
    rules: NotRequired[Understood]
    vocabulary: Vocabulary


class CheckRules(Request):
    """Check the text of a rule file. Its mistakes are listed in the reply, and are not a refusal.

    Attributes:
        stored: Whether to pass what earlier releases did, as the operations that play a rule file do.
    """

    text: str
    stored: bool = False

    def reply(self) -> CheckRulesReply:
        """Load it, and explain it."""
        loaded = examine(self.text, is_stored=self.stored)
        if isinstance(loaded, list):
            return {"faults": list(map(fault_of, loaded)), "vocabulary": vocabulary()}
        return {"faults": [], "rules": understood(*loaded), "vocabulary": vocabulary()}


class GuideReply(TypedDict):
    """The rule set in words for players."""

    guide: Guide


class GetGuide(Request):
    """Describe a rule file for players."""

    ruleset: RuleFile

    def reply(self) -> GuideReply:
        """Give its guide."""
        return {"guide": guide(self.ruleset.text)}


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
        form, is_valid = form_of(self.text), not isinstance(examine(self.text), list)
        return {"form": {**form, "file": self.text} if is_valid else form, "valid": is_valid}


class TryRules(Request):
    """Write the editor's `form` as a rule file, and try it beside its `source`.

    Attributes:
        taken_names: The names of the other rule sets, which this one may not have.
        values: What the preview is to use for the rule's own values and for `temporary_damage`, by name.
    """

    form: RuleForm
    source: RuleSetChoice = DEFAULT_RULESET
    weapon: Literal["sap", "club"] = "sap"
    taken_names: Annotated[list[Annotated[str, Field(max_length=200)]], Field(max_length=1000)] = Field(
        default=[]
    )
    values: GivenValues = Field(default={})

    def reply(self) -> TryRulesReply:
        """List the mistakes, or give the file and the preview."""
        return try_form(self.form, Trial(self.source, self.weapon, self.values), self.taken_names)
