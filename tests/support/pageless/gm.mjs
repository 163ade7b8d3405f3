/** A GM's tab: what its buttons call, and what its windows are given to show. */

import { followUps } from "/modules/mugging/scripts/chat/card-text.mjs";
import { flag } from "/modules/mugging/scripts/foundry/flags.mjs";
import { obstaclesView } from "/modules/mugging/scripts/gm/approval/obstacles-view.mjs";
import { requestView } from "/modules/mugging/scripts/gm/approval/prompt-view.mjs";
import { queueView } from "/modules/mugging/scripts/gm/approval/queue-view.mjs";
import { ruleChoiceView } from "/modules/mugging/scripts/gm/approval/rule-choice-view.mjs";
import { raiseAlarm } from "/modules/mugging/scripts/gm/jobs/alarm.mjs";
import { spareInstead } from "/modules/mugging/scripts/gm/jobs/blow/spare.mjs";
import * as actions from "/modules/mugging/scripts/gm/jobs/waking/actions.mjs";
import { tieUp, untie } from "/modules/mugging/scripts/gm/jobs/waking/captives.mjs";
import { panelView } from "/modules/mugging/scripts/gm/sleepers/panel-view.mjs";
import { context } from "/modules/mugging/scripts/gm/this-tab.mjs";
import { startWork } from "/modules/mugging/scripts/gm/work.mjs";
import { toggleMarks } from "/modules/mugging/scripts/gm/world/mark-writes.mjs";
import { requestRobbery } from "/modules/mugging/scripts/player/robbery/request.mjs";

const work = startWork(context);
const { queue, runner, sleepers } = work;

let timesAsked = 0;
queue.onArrival = () => {
  timesAsked += 1;
};

addEventListener("pagehide", () => context.tabs.leave());

// The prompt has the core read each request that it shows.
context.changes.listen(() => {
  for (const pending of queue.waiting) if (!pending.prompt && !pending.failure) pending.refresh();
});

export const views = {
  prompt: () => queueView(work),
  search: () => requestView(request(), false),
  rules: () => ruleChoiceView(request()),
  obstacles: () => obstaclesView(request()),
  whyAsked: () => request().whyAsked.map(({ code }) => code),
  panel: () => panelView(work),
  /** How often a request would have opened the prompt, and why each of those that wait is not routine. */
  asked() {
    const requests = [...queue.waiting, ...queue.ties];
    for (const pending of requests) pending.refresh();
    return { times: timesAsked, why: requests.map(({ whyAsked }) => whyAsked.map(({ code }) => code)) };
  },
};

function onOffer(name, found) {
  if (!found) throw new Error(`No ${name} is on offer`);
  return found;
}

/** The request with this id, or else the first. */
function request(id) {
  const found = queue.waiting.find((each) => !id || each.id === id);
  return onOffer("request", found);
}

/** The id of the first job that offers Resume. */
function interrupted() {
  const found = views.prompt().underWay.find((row) => row.resume);
  return onOffer("Resume", found).id;
}

/** The id of a card that still has its buttons, by default the newest. */
function card(place = -1) {
  const found = game.messages.filter((message) => flag(message, "card")).at(place);
  return onOffer("card", !flag(found, "card")?.undone && found).id;
}

/** The ids of the robberies that a message offers to undo, by default the newest such message. */
function robberies(place = -1) {
  const offers = game.messages.map((message) => flag(message, "news")?.undo).filter((ids) => ids?.length);
  return onOffer("Undo of a robbery", offers.at(place));
}

/** The id of a card or a line that offers the alarm, by default the newest. */
function alarmOffer(place = -1) {
  const offers = (message) => flag(message, "news")?.alarm || followUps(flag(message, "card") ?? {}).alarm;
  return onOffer("alarm", game.messages.filter(offers).at(place)).id;
}

/** Act on the first sleeper whose row in the panel has this control. */
function onSleeper(control, action) {
  const found = views.panel().list.rows.find((row) => row[control]);
  return sleepers.actOn(onOffer(control, found).id, action);
}

export const buttons = {
  approve: (id) => queue.approve(request(id), request(id).prompt),
  /** Approve a prompt that was drawn before `meanwhile` happened. */
  async approveAfter(meanwhile) {
    const [pending, seen] = [request(), request().prompt];
    await meanwhile();
    return queue.approve(pending, seen);
  },
  edit: (input) =>
    request()
      .edit(input)
      .then(() => request().refresh()),
  deny: (id) => queue.deny(request(id)),
  sneak: () => request().sneak((job) => runner.start(job)),
  review: (thief, victim) => requestRobbery(thief, victim, null),
  approveTie: () => queue.approveTie(onOffer("tie", queue.ties[0])),
  denyTie: () => queue.denyTie(onOffer("tie", queue.ties[0])),
  resume: () => runner.resume(interrupted()),
  giveUp: () => runner.resume(interrupted(), { givingUp: true }),

  async rollFor() {
    const found = views.prompt().underWay.find((row) => row.asking);
    context.players.rollFor(onOffer("Roll for them", found).id);
  },
  mark: (state, ...tokens) => toggleMarks(context.world, state, tokens),

  undo: (place) => runner.undo(card(place)),
  spare: () => spareInstead(context, runner, card()),
  tie: (token) => tieUp(context, sleepers, token ? { victim: token.uuid } : { mugging: card() }),
  alarm: async (place) => void (await raiseAlarm(context, alarmOffer(place))),
  undoRobbery: (place) => runner.undoAll(robberies(place)),

  wake: () => onSleeper("canWake", (sleeper) => actions.wakeNow(context, runner, sleeper)),
  untie: () => onSleeper("canUntie", (sleeper) => untie(context, sleeper)),
  takeOff: () => onSleeper("canTakeOff", (sleeper) => actions.takeOffList(context, sleeper)),
  setRounds: (rounds) => onSleeper("counting", (sleeper) => actions.setRoundsLeft(context, sleeper, rounds)),
  hold: (isHeld) => onSleeper("timed", (sleeper) => actions.hold(context, sleeper, isHeld)),
  passRound: () => actions.passRounds(context, sleepers, 1),
  setDamage: (total) =>
    actions.setDamage(context, sleepers, onOffer("damage", views.panel().damage.rows[0]).id, total),
};
