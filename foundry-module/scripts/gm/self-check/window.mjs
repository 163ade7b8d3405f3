/** Check my set-up: runs the probes, cleans up after them, and gives a report to paste into a bug. */

import { self, template } from "../../module.mjs";
import { explain, word } from "../../words.mjs";
import { engine } from "../engine.mjs";
import { LiveWindow } from "../live-window.mjs";
import { PROBES } from "./probes.mjs";

/** @typedef {{name: string, state: "pass" | "fail" | "skip", detail: string}} Finding */

export class SelfCheck extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["mugging", "mugging-check"],
    window: { title: "MUGGING.check.title" },
    position: { width: 560 },
  };

  static PARTS = { check: { template: template("self-check") } };

  /** @type {Finding[]} */
  #findings = [];
  #done = false;

  async run() {
    await this.refresh({ open: true });
    /** @type {{delete(): Promise<unknown>}[]} */
    const made = [];
    /** @type {import("./hamish.mjs").Temporary} */
    const temporary = async (making) => {
      const document = await making;
      if (!document) throw new Error(word("check.not_created"));
      made.push(document);
      return document;
    };
    const cleanup = async () => {
      const results = await Promise.allSettled(made.map((document) => document.delete()));
      return results.every(({ status }) => status === "fulfilled");
    };
    /** @type {typeof PROBES} */
    const probes = { ...PROBES, cleanup };
    for (const [name, probe] of Object.entries(probes)) {
      try {
        const passed = await probe(temporary);
        this.#findings.push({ name, state: passed === null ? "skip" : passed ? "pass" : "fail", detail: "" });
      } catch (error) {
        this.#findings.push({ name, state: "fail", detail: explain(error) });
      }
      await this.refresh();
    }
    this.#done = true;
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
      `Mugging ${self().version}, engine ${engine().active}`,
      `Foundry ${game.version}, ${game.system.id} ${game.system.version}, roundTime ${CONFIG.time.roundTime}`,
      `${navigator.userAgent}, ${isSecureContext ? "secure" : "plain http"}`,
      ...this.#findings.map(({ name, state, detail }) => `${state.toUpperCase()} ${name} ${detail}`.trim()),
    ].join("\n");
  }
}
