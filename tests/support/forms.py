"""The editor's form, as the core gives and takes it."""

from mugging import odds
from mugging.api import ruleset_of
from mugging.messages import word
from tests.support.scenarios import call, scenario


def opened(text):
    return call(op="open_rules", text=text)["form"]


def tried(form, **more):
    return call(op="try_rules", form=form, **more)


def mistakes(form):
    return {each["field"]: word(each["key"], each["values"]) for each in tried(form)["mistakes"]}


def parts_of(form):
    """Each part, with the start of its fields' names."""
    lists = {"values": form["values"], "conditions": form["conditions"], "step": form["steps"]}
    numbered = [(f"{key}.{n}", part) for key, parts in lists.items() for n, part in enumerate(parts, 1)]
    return [("head", form["head"]), *numbered]


def clause(subject, sign="", other="", amount=""):
    return {"subject": subject, "sign": sign, "other": other, "amount": amount}


def own_condition(*clauses, joined_by="and", **values):
    criteria = {"broken_when": {"joined_by": joined_by, "clauses": list(clauses)}}
    return {"kind": "own", "values": {"on": "yes", **values}, "sums": {}, "criteria": criteria}


def with_typical_values(case):
    """`case`, with each of its rule set's own values at its default or the middle of its range."""
    return case.with_values({value.name: value.typical for value in ruleset_of(case.ruleset).values})


def cases(text):
    """Six unlike attempts under a rule file, with every condition waived."""
    victims = [{"hp": 4}, {"hp": 21, "level": 3, "helmet": True}, {"hp": 9, "aware": True, "size": "L"}]
    plain = [
        scenario(ruleset={"text": text}, victim=each, weapon=w) for each in victims for w in ("sap", "club")
    ]
    waive = tuple(ruleset_of(plain[0].ruleset).conditions)
    return [with_typical_values(each).model_copy(update={"waive": waive}) for each in plain]


def odds_under(text):
    """The odds of each of the `cases`, with the conditions that it breaks."""
    return [(odds(case), case.rules().waived()) for case in cases(text)]
