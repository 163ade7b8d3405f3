"""Each job is begun by its button in a real page, interrupted once, and finished."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import GM_ROLLS, approve, gm_prompt
from tests.support.harness import both_profiles
from tests.support.jobs import BLOW, DENIAL, ROBBERY, ROBBERY_UNDO, SPARING, UNDO, WAKING
from tests.support.party import Gathering, button, panel, spare_button, told, undo_button, veto
from tests.support.robbing import undo_robbery
from tests.support.writes import CHANGE_OF_HIT_POINTS, write

CARD = write("the card", "create", "ChatMessage")
ARRIVAL = write("the arrival of the items", "create", "Item")
LIFTING = write("the removal of the knockout", "delete", "ActiveEffect")

BUTTONS = {
    "approve": lambda tab: gm_prompt(tab).locator('[data-action="approve"][aria-disabled="false"]'),
    "deny": lambda tab: button(tab, "deny"),
    "undo": undo_button,
    "spare": spare_button,
    "wake": lambda tab: panel(tab).get_by_role("button", name="Wake"),
    "undoRobbery": undo_robbery,
}

KILL_WORKER = """() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
        if (typeof message !== "string" || JSON.parse(message).op !== "strike")
            return post.call(this, message, ...rest);
        Worker.prototype.postMessage = post;
        setTimeout(() => this.dispatchEvent(new ErrorEvent("error", {message: "out of memory"})));
    };
}"""


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge), settings=GM_ROLLS)


def begin(party, job):
    party.click(BUTTONS[job.button](party.gm))


def reload_at(party, job, middle):
    job.prepare(party)
    party.gm.cut_off(middle, applied=True)
    begin(party, job)
    assert (party.gm.is_cut_off, len(party.unfinished)) == (True, 1)
    party.gm.reload()
    party.world.settle()


@pytest.mark.parametrize(
    ("job", "middle"),
    [
        pytest.param(BLOW, CHANGE_OF_HIT_POINTS, id="blow", marks=pytest.mark.main_flow),
        pytest.param(DENIAL, CARD, id="denial"),
        pytest.param(UNDO, CHANGE_OF_HIT_POINTS, id="undo"),
        pytest.param(SPARING, CHANGE_OF_HIT_POINTS, id="sparing"),
    ],
)
def test_after_a_reload_in_mid_job_the_prompt_opens_and_resume_finishes_it(party, job, middle):
    reload_at(party, job, middle)
    party.click(button(party.gm, "resume"))
    job.check(party)
    assert (told(party.gm), gm_prompt(party.gm).is_visible()) == ([], False)


@pytest.mark.parametrize(
    ("job", "middle"),
    [
        pytest.param(WAKING, LIFTING, id="waking"),
        pytest.param(ROBBERY, ARRIVAL, id="robbery"),
        pytest.param(ROBBERY_UNDO, ARRIVAL, id="robbery's undo"),
    ],
)
def test_after_a_reload_a_job_that_needs_no_decision_finishes_by_itself(party, job, middle):
    reload_at(party, job, middle)
    job.check(party)
    assert (told(party.gm), button(party.gm, "resume").count()) == ([], 0)


def test_a_robbery_that_fails_opens_the_prompt_and_resume_finishes_it(party):
    ROBBERY.prepare(party)
    lift = veto(party.gm, "preDeleteItem")
    begin(party, ROBBERY)
    lift()
    party.click(button(party.gm, "resume"))
    ROBBERY.check(party)


def test_an_undo_that_fails_opens_the_prompt_and_give_up_closes_it(party):
    UNDO.prepare(party)
    veto(party.gm, "preUpdateActor")
    begin(party, UNDO)
    party.click(button(party.gm, "giveUp"))
    assert "Nothing was undone" in told(party.gm)[-1]
    assert (party.stages, gm_prompt(party.gm).is_visible()) == (["done"], False)


def test_a_second_tab_takes_over_from_one_that_is_stuck(kept_world, kept_bridge):
    twins = kept_world(Gathering(kept_bridge, ("twin",)), settings=GM_ROLLS)
    BLOW.prepare(twins)
    twins.gm.hold_at(CHANGE_OF_HIT_POINTS)
    begin(twins, BLOW)
    twins.resume(twins.twin)
    twins.gm.release()
    twins.world.settle()
    BLOW.check(twins)


def test_a_worker_that_dies_in_mid_blow_is_started_again_by_resume(world):
    party = Gathering(None)(world(settings=GM_ROLLS))
    BLOW.prepare(party)
    party.gm.eval(KILL_WORKER)
    approve(party.gm)
    [complaint] = party.world.wait_for(lambda: told(party.gm))
    assert "out of memory" in complaint
    party.click(button(party.gm, "resume"))
    BLOW.check(party)


@both_profiles  # They differ in how a changed card is drawn.
@pytest.mark.main_flow
def test_a_card_that_is_undone_says_so_and_loses_its_buttons(party):
    party.mug()
    expect(party.player.chat.locator("button")).to_have_text(["Tie up", "Search"])
    party.undo()
    assert party.state() == (20,)
    for tab in (party.gm, party.player):
        expect(tab.chat).to_contain_text("Undone by the GM")
    assert party.gm.chat.locator("button").count() == 0


def test_undo_of_a_deleted_token_gives_a_message_and_spares_its_base_actor(party):
    party.mug()
    party.world.delete(party.guard)
    party.world.settle()
    party.undo()
    assert told(party.gm) == ["The thief's or the victim's token has been deleted."]
    assert len(party.writes("Actor")) == 1
    expect(undo_button(party.gm)).to_be_enabled()
