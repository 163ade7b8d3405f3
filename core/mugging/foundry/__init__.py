"""What the Foundry module asks of the core: facts from token state, and the writes after a blow."""

from typing import get_args

from mugging.outcome import ZeroHpChoice
from mugging.rulesets import RULESETS, WAIVABLE
from mugging.scenario import Options, Scenario
from mugging.systems import SYSTEMS, System
from mugging.systems.any_system import AnySystem
from mugging.systems.reading import disabling_statuses


def manifest_flags() -> dict[str, object]:
    """What the module must know before an engine is up. The build puts it in the manifest."""
    return {
        "rulesets": list(RULESETS),
        "ruleset": Scenario.model_fields["ruleset"].default,
        "multiplier_bonus": Options.model_fields["multiplier_bonus"].default,
        "zero_hp": list(get_args(ZeroHpChoice)),
        "waivable": WAIVABLE,
        "systems": {system_id: _wants(system) for system_id, system in SYSTEMS.items()},
        "any_system": _wants(AnySystem),
    }


def _wants(system: type[System]) -> dict[str, object]:
    return {
        "actor_paths": [str(path) for path in system.actor_paths],
        "item_paths": [str(path) for path in system.item_paths],
        "setting_keys": system.setting_keys,
        "change_keys": system.change_keys,
        "rolled_in_memory": [str(path) for path in system.rolled_in_memory],
        "disabling_statuses": sorted(disabling_statuses(system)),
        "round_seconds": system.round_seconds,
    }
