"""Muggings in which the players roll, with or without a page."""

from tests.support.alley import KNOCKOUT

# Under Noah's rules: attack and damage; the victim's shock and save; the rounds.
NOAH = {"Alice": (19, 3), "Bram": (99, 2), "GM": (7,)}


def begin(party, victim=None, *, alice=KNOCKOUT[:3], bram=(), gm=KNOCKOUT[3:], **options):
    """Script everyone's dice, ask and approve."""
    party.world.script_rolls(party.alice, *alice)
    party.world.script_rolls(party.bram, *bram)
    party.prompt(gm, victim, **options)
    party.approve()
    party.world.settle()


def rolled(party):
    """The totals that each tab rolled."""
    rolls = party.world.log.rolls
    return {tab: tuple(each.total for each in rolls if each.tab == tab) for tab in {r.tab for r in rolls}}
