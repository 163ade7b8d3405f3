/** The GM's prompt: one window with a request to decide, the others that wait, and any unfinished muggings. */

import { inTurn } from "../../../shared/tools.mjs";
import { isPaused, pause } from "../../../shared/views/steady.mjs";
import { LiveWindow, rowOf } from "../../foundry/live-window.mjs";
import { template } from "../../foundry/module.mjs";
import { notify, report, word } from "../../foundry/words.mjs";
import { rollForPlayer, waitingOnPlayers } from "../jobs/blow/players.mjs";
import { failed, resume } from "../jobs/runner.mjs";
import { refuseToTie } from "../jobs/waking/captives.mjs";
import { evidentReason, obstaclesView } from "./obstacles-view.mjs";
import { PendingRequest } from "./pending-request.mjs";
import { footerView, requestView } from "./prompt-view.mjs";
import { approve, deny, queue, tieRequests, unfinished } from "./queue.mjs";
import { queueView } from "./queue-view.mjs";

/** @import { Waiting } from "./queue.mjs" */

/** @typedef {(this: PromptWindow, event: MouseEvent, target: HTMLElement) => unknown} Action */

const NEEDS_TYPING = "[aria-invalid], .mugging-fact[data-source=missing]";

const oneTieAtATime = inTurn();

/** @type {(decision: (request: import("./pending-tie.mjs").PendingTie) => Promise<unknown>) => Action} */
const onTieRequest = (decision) => (_event, target) =>
  oneTieAtATime(() => {
    const request = tieRequests().find(({ id }) => id === rowOf(target));
    return request && decision(request);
  }).catch(report);

/** Whether there is unfinished work, or a request to tie someone up. */
export const hasOtherWork = () => unfinished().length + tieRequests().length > 0;

export class PromptWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "mugging-prompt",
    classes: ["mugging", "mugging-prompt"],
    window: { title: "MUGGING.tool.queue" },
    position: { width: 660, top: 60 },
    /** @type {Record<string, Action>} */
    actions: {
      approve() {
        this.#approve();
      },
      deny() {
        this.#decide(deny);
      },
      select(_event, target) {
        this.show(rowOf(target));
      },
      goTo(_event, target) {
        this.element.ownerDocument.getElementById(rowOf(target))?.focus();
      },
      clear(_event, target) {
        this.#mugging?.correct(rowOf(target), undefined).catch(report);
      },
      accept() {
        this.#mugging?.keep(({ source }) => source === "assumed").catch(report);
      },
      keep(_event, target) {
        const id = rowOf(target);
        this.#mugging?.keep(({ key }) => key === id).catch(report);
      },
      retry() {
        this.#current?.refresh();
      },
      rollHitDice() {
        this.#mugging?.rollHitDice().catch(report);
      },
      sneak() {
        this.#mugging?.sneak().catch(report);
      },
      tie: onTieRequest((request) => request.approve()),
      refuseTie: onTieRequest(({ id }) => refuseToTie(id)),
      rollFor: (_event, target) => rollForPlayer(rowOf(target)),
      resume: (_event, target) => resume(rowOf(target)).catch(report),
      giveUp: (_event, target) => resume(rowOf(target), { givingUp: true }).catch(report),
    },
  };

  static PARTS = {
    queue: { template: template("prompt-queue"), templates: [template("stale")] },
    pending: {
      template: template("prompt-request"),
      templates: ["prompt-fact", "prompt-search"].map(template),
      scrollable: [""],
    },
    obstacles: { template: template("prompt-obstacles") },
    footer: { template: template("prompt-footer") },
  };

  /** @type {Waiting | undefined} The request that is on show. */
  #current;

  /** @type {{pending?: Waiting, prompt?: Waiting["prompt"]}} What is being drawn. */
  #described = {};

  /** What is on the screen now. Clicks and keys act on this. */
  #onScreen = this.#described;

  /** @type {Set<string>} */
  #waitsShown = new Set();

  #showAll = false;
  #deciding = false;
  #wantsFocus = false;

  /** Whether the GM opened it with nothing waiting. It then stays open although it is empty. */
  #idle = false;

  /** The request on the screen, if it is one to mug. */
  get #mugging() {
    const { pending } = this.#onScreen;
    return pending instanceof PendingRequest ? pending : undefined;
  }

  /**
   * Open it because the GM asked, and give it the keyboard.
   * @param {string | null} [id] A request's id.
   */
  async show(id) {
    this.#current = queue().find((pending) => pending.id === id) ?? this.#current;
    this.#idle = !queue().length && !hasOtherWork();
    this.#wantsFocus = true;
    await this.follow({ open: true });
    if (this.rendered) this.bringToFront();
  }

  /**
   * Redraw, open or close to match the world. When it opens by itself, it does not take the keyboard.
   * @param {{open?: boolean}} [options]
   */
  async follow({ open = false } = {}) {
    // Show the GM whenever a mugging starts to wait for a player, even one that was approved without asking.
    const waits = waitingOnPlayers().filter((id) => !this.#waitsShown.has(id));
    for (const id of waits) this.#waitsShown.add(id);
    if (failed.size || waits.length) open = true;
    failed.clear();
    if (!open && !this.isOpen) return;
    const waiting = queue();
    if (!this.#current || !waiting.includes(this.#current)) this.#current = waiting[0];
    if (this.#current) this.#idle = false;
    else if (!hasOtherWork() && !this.#idle) return this.dismiss();
    // A failed reading is tried again only when the GM asks: it may mean reloading the whole engine.
    if (open || !this.#current?.failure) this.#current?.refresh();
    return this.refresh({ open });
  }

  /** @param {Waiting} example Draw this request, which is not in the queue, for Check my set-up. */
  preview(example) {
    this.#current = example;
    return this.refresh({ open: true });
  }

  /** @override */
  describe() {
    const pending = this.#current;
    this.#described = { pending, prompt: pending?.prompt };
    return {
      queue: queueView(pending),
      pending: pending ? requestView(pending, this.#showAll) : null,
      obstacles: pending instanceof PendingRequest ? obstaclesView(pending) : null,
      footer: pending ? footerView(pending) : null,
    };
  }

  /** @override */
  drawn() {
    const [before, { pending }] = [this.#onScreen.pending, this.#described];
    this.#onScreen = this.#described;
    // A key pressed at this moment was meant for the previous request.
    if (before && pending && pending !== before) pause(pending.id);
    const wantsFocus = this.#wantsFocus && pending === this.#current;
    if (wantsFocus) this.#wantsFocus = false;
    const control = (/** @type {string} */ selector) =>
      /** @type {HTMLInputElement | null} */ (this.element.querySelector(selector));
    const [button, audience, reason] = ["[data-action=approve]", "[name=audience]", "[name=reason]"].map(
      control,
    );
    if (!pending || !button || !audience || !reason) return;
    // Not `disabled`: the click that follows typing the last missing fact must still count.
    button.setAttribute("aria-disabled", String(!pending.isReady));
    audience.value = pending.audience;
    if (reason !== this.element.ownerDocument.activeElement) reason.value = pending.reason;
    const evident = this.#mugging && evidentReason(this.#mugging);
    reason.placeholder = evident ? word("desk.reason_if_blank", { reason: evident }) : word("desk.reason");
    if (wantsFocus) button.focus({ preventScroll: true });
  }

  /**
   * @override
   * @param {HTMLInputElement} input
   */
  async edited(input) {
    const [{ pending }, { name, value, checked }] = [this.#onScreen, input];
    if (!pending) return;
    if (name === "audience") pending.audience = /** @type {Waiting["audience"]} */ (value);
    else if (name === "reason") pending.reason = value;
    else if (name === "showAll") this.#showAll = checked;
    else await pending.edit(input, rowOf(input));
    await pending.keepChoices();
    return this.follow();
  }

  /** @override */
  _onFirstRender() {
    super._onFirstRender();
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  _onClose() {
    this.#onScreen = {};
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.repeat && ["Enter", " "].includes(event.key)) return event.preventDefault();
    const isTyping = target.matches("select, input:not([type=checkbox])");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = (/** @type {number} */ by) => {
      const waiting = queue();
      const place = waiting.indexOf(/** @type {Waiting} */ (this.#current));
      this.show(waiting.at((place + by) % waiting.length)?.id);
    };
    /** @type {Record<string, () => void>} */
    const keys = {
      a: () => event.repeat || this.#approve(),
      d: () => event.repeat || this.#decide(deny),
      arrowleft: () => step(-1),
      arrowright: () => step(1),
    };
    // A layout with other letters, such as Russian, uses the keys that are where A and D would be.
    const key = /\p{Script=Latin}/u.test(event.key) ? event.key : event.code.replace(/^Key/, "");
    const action = keys[key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation(); // Foundry would move the selected token.
    action();
  }

  #approve() {
    const { prompt } = this.#onScreen;
    if (prompt) this.#decide((pending) => approve(pending, prompt));
  }

  /** @param {(pending: Waiting) => Promise<boolean>} decision */
  async #decide(decision) {
    const { pending } = this.#onScreen;
    if (!pending || isPaused(pending.id) || this.#deciding) return;
    this.#deciding = true;
    try {
      const taken = await decision(pending);
      const isBlocked = !taken && queue().includes(pending) && !pending.lookAgain;
      if (isBlocked) notify("warn", word("desk.not_ready"));
      this.#wantsFocus = queue().length > 0;
      await this.follow();
      if (isBlocked) this.element?.querySelector(NEEDS_TYPING)?.scrollIntoView({ block: "nearest" });
    } catch (error) {
      report(error);
    } finally {
      this.#deciding = false;
    }
  }
}
