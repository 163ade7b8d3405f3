"""What the Foundry module asks of the core: facts from token state, and the writes after a blow."""

from mugging.rulesets import RULESETS, WAIVABLE
from mugging.version import PROTOCOL


def manifest_flags() -> dict[str, object]:
    """What the module must know before an engine is up. The build puts it in the manifest."""
    return {"protocol": PROTOCOL, "rulesets": list(RULESETS), "waivable": WAIVABLE}
