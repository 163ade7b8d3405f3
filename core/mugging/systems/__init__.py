"""One adapter for each Foundry game system. To add one, write its file and list it here."""

from mugging.sheets.system import System
from mugging.systems import adnd2e, ars, basicfantasyrpg, dnd5e, hyp3e, ose, swords_wizardry
from mugging.systems.any_system import AnySystem

SYSTEMS: dict[str, type[System]] = {
    "ars": ars.Ars,
    "ose": ose.Ose,
    "ose-dev": ose.Ose,
    "hyp3e": hyp3e.Hyperborea,
    "basicfantasyrpg": basicfantasyrpg.BasicFantasy,
    "swords-wizardry": swords_wizardry.SwordsWizardry,
    "adnd2e": adnd2e.Adnd2e,
    "dnd5e": dnd5e.Dnd5e,
}


def adapter(system_id: str) -> type[System]:
    """The adapter for a Foundry system id. An unknown system works through the token's bar."""
    return SYSTEMS.get(system_id, AnySystem)
