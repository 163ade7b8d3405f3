"""What the module must know before an engine has started. The build puts it in the manifest's flags."""

from typing import get_args

from typing_extensions import TypedDict

from mugging.api import Scenario
from mugging.foundry.permission import helpless_statuses
from mugging.foundry.waking import out_statuses
from mugging.rules.conditions import WAIVABLE
from mugging.rulesets import RULESETS
from mugging.scenario.fields import ZeroHpChoice
from mugging.scenario.model import Options
from mugging.sheets.reading import disabling_statuses
from mugging.sheets.statuses import Status
from mugging.sheets.system import System
from mugging.systems import SYSTEMS
from mugging.systems.any_system import AnySystem


class Wants(TypedDict):
    """The data that one adapter must be sent, and what the module must know of its game system."""

    actor_paths: list[str]
    item_paths: list[str]
    setting_keys: list[str]
    change_keys: list[str]
    rolled_in_memory: list[str]
    disabling_statuses: list[str]
    out_statuses: list[str]
    helpless_statuses: list[str]
    bonds: Status
    goods_actor_paths: list[str]
    goods_item_paths: list[str]
    round_seconds: int


class ManifestFlags(TypedDict):
    """The choices and defaults of the settings, and what each game system's adapter wants."""

    rulesets: list[str]
    ruleset: str
    multiplier_bonus: int
    zero_hp: list[ZeroHpChoice]
    waivable: list[str]
    systems: dict[str, Wants]
    any_system: Wants


def manifest_flags() -> ManifestFlags:
    """The value of `flags.mugging` in the manifest."""
    return {
        "rulesets": list(RULESETS),
        "ruleset": Scenario.model_fields["ruleset"].default,
        "multiplier_bonus": Options.model_fields["multiplier_bonus"].default,
        "zero_hp": list(get_args(ZeroHpChoice)),
        "waivable": WAIVABLE,
        "systems": {system_id: _wants(system) for system_id, system in SYSTEMS.items()},
        "any_system": _wants(AnySystem),
    }


def _wants(system: type[System]) -> Wants:
    return {
        "actor_paths": list(map(str, system.actor_paths)),
        "item_paths": list(map(str, system.item_paths)),
        "setting_keys": list(system.setting_keys),
        "change_keys": list(system.change_keys),
        "rolled_in_memory": list(map(str, system.rolled_in_memory)),
        "disabling_statuses": sorted(disabling_statuses(system)),
        "out_statuses": sorted(out_statuses(system)),
        "helpless_statuses": sorted(helpless_statuses(system)),
        "bonds": system.bonds,
        "goods_actor_paths": system.inventory_layout.actor_paths,
        "goods_item_paths": system.inventory_layout.item_paths,
        "round_seconds": system.round_seconds,
    }
