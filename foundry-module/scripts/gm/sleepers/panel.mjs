/** The GM's list of who is out or tied up, and of the recent muggings. */

import { LiveWindow, rowOf } from "../../foundry/live-window.mjs";
import { template } from "../../foundry/module.mjs";
import { Problem, report } from "../../foundry/words.mjs";
import { raiseAlarm } from "../jobs/blow/alarm.mjs";
import { spareInstead } from "../jobs/blow/spare.mjs";
import { undo } from "../jobs/runner.mjs";
import { hold, passRound, setRoundsLeft, takeOff, wakeNow, withSleeper } from "../jobs/waking/actions.mjs";
import { tie, untie } from "../jobs/waking/captives.mjs";
import { MAX_ROUNDS, panelView } from "./panel-view.mjs";

/** @type {(action: (id: string) => Promise<unknown>) => (event: Event, target: HTMLElement) => unknown} */
const onRow = (action) => (_event, target) => action(rowOf(target)).catch(report);

/** @param {Parameters<typeof withSleeper>[1]} action */
const onSleeper = (action) => onRow((id) => withSleeper(id, action));

export class SleepersPanel extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "mugging-sleepers",
    classes: ["mugging", "mugging-sleepers"],
    window: { title: "MUGGING.tool.sleepers" },
    position: { width: 620 },
    actions: {
      pass: () => passRound().catch(report),
      wake: onSleeper(wakeNow),
      takeOff: onSleeper(takeOff),
      tie: onSleeper(tie),
      untie: onSleeper(untie),
      undo: onRow(undo),
      spare: onRow(spareInstead),
      alarm: onRow(raiseAlarm),
    },
  };

  static PARTS = {
    list: { template: template("sleepers"), templates: [template("stale")], scrollable: ["ul"] },
    footer: { template: template("sleepers-footer") },
    recent: { template: template("recent"), scrollable: ["div"] },
  };

  /** @override */
  describe() {
    return panelView();
  }

  /**
   * @override
   * @param {HTMLInputElement} input
   */
  async edited(input) {
    const { checked, valueAsNumber } = input;
    if (input.type === "checkbox") return withSleeper(rowOf(input), (sleeper) => hold(sleeper, checked));
    if (!input.validity.valid) throw new Problem("rounds", { max: MAX_ROUNDS });
    return withSleeper(rowOf(input), (sleeper) => setRoundsLeft(sleeper, valueAsNumber));
  }
}
