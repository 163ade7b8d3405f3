/** Check my set-up: runs the probes, cleans up after them, and gives a report to paste into a bug. */

import { Refusal } from "../../../shared/engine/errors.mjs";
import { LiveWindow } from "../../foundry/live-window.mjs";
import { self, template } from "../../foundry/module.mjs";
import { explain, quietly, word } from "../../foundry/words.mjs";
import { context } from "../this-tab.mjs";
import { PROBES } from "./probes.mjs";
import { clearScratch } from "./scratch.mjs";

/**
 * @typedef {{name: string, state: "pass" | "fail" | "skip", detail: string, cause?: string}} Finding
 * `detail` is for the GM, and `cause` for the report alone.
 */

/**
 * @param {string} name
 * @param {() => Promise<boolean | null>} probe
 * @returns {Promise<Finding>}
 */
async function findingOf(name, probe) {
  try {
    const passed = await probe();
    return { name, state: passed === null ? "skip" : passed ? "pass" : "fail", detail: "" };
  } catch (error) {
    const cause = error instanceof Refusal ? error.message : JSON.stringify(Object(error).cause);
    return { name, state: "fail", detail: explain(error), cause };
  }
}

class SelfCheck extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "mugging-check",
    classes: ["mugging", "mugging-check"],
    window: { title: "MUGGING.check.title" },
    position: { width: 560 },
  };

  static PARTS = { check: { template: template("self-check"), scrollable: [""] } };

  /** @type {Finding[]} */
  #findings = [];
  #done = false;
  #isRunning = false;

  /** @param {import("../work.mjs").Work} work */
  async run(work) {
    if (this.#isRunning) return this.refresh({ open: true });
    [this.#findings, this.#done, this.#isRunning] = [[], false, true];
    await this.refresh({ open: true });
    // If this fails, so does the last probe, which says what to do.
    await quietly(clearScratch)();
    for (const [name, probe] of Object.entries(PROBES)) {
      const finding = await findingOf(name, () => probe(work));
      // After a dropped connection every probe would fail, which says nothing about the set-up.
      if (context.world.isStale) break;
      this.#findings.push(finding);
      await this.refresh();
    }
    this.#findings.push(await findingOf("connection", async () => !context.world.isStale));
    [this.#done, this.#isRunning] = [true, false];
    await this.refresh();
    // Selected rather than copied: a plain-http page has no clipboard.
    if (this.rendered) this.element.querySelector("textarea")?.select();
  }

  /** @override */
  describe() {
    const failures = this.#findings.filter(({ state }) => state === "fail").length;
    return {
      check: {
        findings: this.#findings.map((finding) => ({
          ...finding,
          label: word(`probe.${finding.name}`),
          remedy: finding.state === "fail" && word(`remedy.${finding.name}`),
          stateLabel: word(`check.${finding.state}`),
        })),
        verdict: word(!this.#done ? "check.running" : failures ? "check.failed" : "check.passed", {
          failures,
        }),
        report: this.#done && this.#report(),
      },
    };
  }

  /** For the maintainers, so it is not translated. It holds no pairing code and nothing from the world. */
  #report() {
    return [
      `Mugging ${self().version}, engine ${context.engine.active}`,
      `Foundry ${game.version}, ${game.system.id} ${game.system.version}, roundTime ${CONFIG.time.roundTime}`,
      `${navigator.userAgent}, ${isSecureContext ? "secure" : "plain http"}`,
      ...this.#findings.map(({ name, state, detail, cause = "" }) =>
        `${state.toUpperCase()} ${name} ${detail} ${cause}`.trim(),
      ),
    ].join("\n");
  }
}

export const selfCheck = new SelfCheck();
