/** The GM's list of who is out, dead or tied up, of who has temporary damage, and of the recent muggings. */

import { ROUNDS_IN_A_TURN } from "../../../shared/constants.mjs";
import { LiveWindow, rowOf } from "../../foundry/live-window.mjs";
import { template } from "../../foundry/module.mjs";
import { Problem, report } from "../../foundry/words.mjs";
import { raiseAlarm } from "../jobs/alarm.mjs";
import { spareInstead } from "../jobs/blow/spare.mjs";
import { hold, passRounds, setDamage, setRoundsLeft, takeOffList, wakeNow } from "../jobs/waking/actions.mjs";
import { tie, untie } from "../jobs/waking/captives.mjs";
import { tokenFor } from "../jobs/waking/sleepers.mjs";
import { select } from "../map.mjs";
import { MAX_DAMAGE, MAX_ROUNDS, panelView } from "./panel-view.mjs";

/**
 * @import { Sleeper } from "../jobs/waking/sleepers.mjs"
 * @import { Work } from "../work.mjs"
 * @typedef {(this: SleepersPanel, event: Event, target: HTMLElement) => unknown} Action
 */

/** @type {(action: (work: Work, row: string) => Promise<unknown>) => Action} */
const onRow = (action) =>
  function (_event, target) {
    return action(this.work, rowOf(target)).catch(report);
  };

/** @type {(action: (work: Work, sleeper: Sleeper) => Promise<unknown>) => Action} */
const onSleeper = (action) =>
  onRow((work, id) => work.sleepers.actOn(id, (sleeper) => action(work, sleeper)));

export class SleepersPanel extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "mugging-sleepers",
    classes: ["mugging", "mugging-sleepers"],
    window: { title: "MUGGING.tool.sleepers" },
    position: { width: 680 },
    actions: {
      pass: onRow(({ context, sleepers }) => passRounds(context, sleepers, 1)),
      passTurn: onRow(({ context, sleepers }) => passRounds(context, sleepers, ROUNDS_IN_A_TURN)),
      wake: onSleeper(({ context, runner }, sleeper) => wakeNow(context, runner, sleeper)),
      takeOff: onSleeper(({ context }, sleeper) => takeOffList(context, sleeper)),
      tie: onSleeper(({ context }, sleeper) =>
        tie(context, { actor: sleeper.actor, token: tokenFor(sleeper) }),
      ),
      untie: onSleeper(({ context }, sleeper) => untie(context, sleeper)),
      undo: onRow(({ runner }, id) => runner.undo(id)),
      spare: onRow(({ context, runner }, id) => spareInstead(context, runner, id)),
      alarm: onRow(({ context }, id) => raiseAlarm(context, id).then(select)),
    },
  };

  static PARTS = {
    list: { template: template("sleepers"), templates: [template("stale")], scrollable: ["ul"] },
    damage: { template: template("temporary-damage"), scrollable: ["div"] },
    footer: { template: template("sleepers-footer") },
    recent: { template: template("recent"), scrollable: ["div"] },
  };

  /**
   * @param {Work} work
   * @param {{id?: string}} [options]
   */
  constructor(work, options = {}) {
    super(options);
    this.work = work;
  }

  async show() {
    await this.refresh({ open: true });
    this.bringToFront();
  }

  /** @override */
  describe() {
    return panelView(this.work);
  }

  /**
   * @override
   * @param {HTMLInputElement} input
   */
  async edited(input) {
    const [{ context, sleepers }, { checked, valueAsNumber }] = [this.work, input];
    if (input.type === "checkbox")
      return sleepers.actOn(rowOf(input), (sleeper) => hold(context, sleeper, checked));
    if (input.name === "damage") {
      if (!input.validity.valid) throw new Problem("points", { max: MAX_DAMAGE });
      return setDamage(context, sleepers, rowOf(input), valueAsNumber);
    }
    if (!input.validity.valid) throw new Problem("rounds", { max: MAX_ROUNDS });
    return sleepers.actOn(rowOf(input), (sleeper) => setRoundsLeft(context, sleeper, valueAsNumber));
  }
}
