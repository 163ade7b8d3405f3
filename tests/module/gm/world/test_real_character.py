"""A real ARS character, read from the live actor."""

from playwright.sync_api import expect

from tests.support.actors import Actor
from tests.support.alley import fact, gm_prompt
from tests.support.more_actors import needs_more_actors, real_actor
from tests.support.party import Gathering


@needs_more_actors
def test_the_prompt_has_his_chance_to_move_quietly_and_the_penalty_of_his_load(kept_world, kept_bridge):
    party, data = kept_world(Gathering(kept_bridge)), real_actor("ars-2025-thief")
    gnome = party.add_actor("Gnome", Actor(data, {}), party.bram)
    for effect in data["effects"]:  # Foundry 14 keeps an effect's changes in its `system`.
        party.world.add("ActiveEffect", effect | {"system": {"changes": effect["changes"]}}, gnome)
    token = party.add_token(gnome, True, at=(2, 4))
    party.world.settle()
    dagger = next(each["_id"] for each in data["items"] if each["name"] == "Dagger +2 (Melee)")
    party.prompt((), tab=party.gm, thief=token, weapon=dagger)
    party.click(gm_prompt(party.gm).get_by_label("Show all"))
    expect(gm_prompt(party.gm).get_by_label("Move Silently %")).to_have_value("60")
    expect(fact(party.gm, "attacker.thac0").get_by_role("textbox")).to_have_value("17")
