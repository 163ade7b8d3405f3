"""What a roster lists as guessed or missing."""

from tests.support.scenarios import call


def prospects(values, sources=None, **more):
    """For a club against 5 hit points, with `values` laid over that."""
    both = {"values": {"weapon.name": "club", "victim.hp": 5} | values, "sources": sources or {}}
    [row] = call(op="roster", thieves=[both], victims=[both], **more)["victims"]
    return row["prospects"][0]


def test_a_thiefs_value_that_cannot_be_read_is_listed_as_missing():
    prospect = prospects({"attacker.strength": "strong"})["kerry"]
    assert prospect["knocked_out"] is None
    assert "attacker.strength_hit" in prospect["missing"]


def test_a_field_that_holds_only_spaces_is_blank():
    assert prospects({"victim.armor_ac": "  ", "attacker.thac0": " "}) == prospects({})


def test_a_head_that_is_taken_to_be_out_of_reach_is_listed_as_a_guess():
    guessed = {"victim.head_reachable": "assumed"}
    assert [prospects({"victim.size": size}, guessed)["noah"]["guesses"] for size in "MH"] == [
        [],
        ["victim.head_reachable"],
    ]


def test_constitution_is_missing_only_where_the_rule_at_zero_checks_it():
    def missing(zero_hp):
        found = prospects({}, {"victim.constitution": "missing"}, options={"zero_hp": zero_hp})
        return found["thiefs_handbook"]["missing"]

    assert (missing("dead"), missing("con_check")) == ([], ["victim.constitution"])
