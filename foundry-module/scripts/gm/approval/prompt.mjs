/** The GM's prompt: one window with a request to decide, the others that wait, and any unfinished jobs. */

import { inTurn } from "../../../shared/tools.mjs";
import { isPaused, pause } from "../../../shared/views/steady.mjs";
import { LiveWindow, rowOf, typedIn } from "../../foundry/live-window.mjs";
import { template } from "../../foundry/module.mjs";
import { notify, report, word } from "../../foundry/words.mjs";
import { raiseAlarm } from "../jobs/alarm.mjs";
import { select } from "../map.mjs";
import { evidentReason, obstaclesView } from "./obstacles-view.mjs";
import { PendingBlow } from "./pending-blow.mjs";
import { footerView, requestView } from "./prompt-view.mjs";
import { queueView } from "./queue-view.mjs";

/**
 * @import { Work } from "../work.mjs"
 * @import { PendingTie } from "./pending-tie.mjs"
 * @import { Waiting } from "./queue.mjs"
 */

/** @typedef {(this: PromptWindow, event: MouseEvent, target: HTMLElement) => unknown} Action */

const NEEDS_TYPING = "[aria-invalid], .mugging-fact[data-source=missing]";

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
        this.#deny();
      },
      select(_event, target) {
        this.show(rowOf(target));
      },
      goTo(_event, target) {
        this.element.ownerDocument.getElementById(rowOf(target))?.focus();
      },
      clear(_event, target) {
        this.#blow?.correct(rowOf(target), undefined).catch(report);
      },
      accept() {
        this.#blow?.keep(({ source }) => source === "assumed").catch(report);
      },
      keep(_event, target) {
        const id = rowOf(target);
        this.#blow?.keep(({ key }) => key === id).catch(report);
      },
      pickRules(_event, target) {
        this.#pickRules(rowOf(target)).catch(report);
      },
      retry() {
        this.#current?.refresh();
      },
      rollHitDice() {
        this.#blow?.rollHitDice().catch(report);
      },
      alarm() {
        const sneak = this.#blow?.standingSneak;
        if (sneak) raiseAlarm(this.#work.context, sneak.id).then(select).catch(report);
      },
      sneak() {
        this.#blow?.sneak((job) => this.#work.runner.start(job)).catch(report);
      },
      tie(_event, target) {
        this.#decideTie(rowOf(target), (request) => this.#work.queue.approveTie(request));
      },
      denyTie(_event, target) {
        this.#decideTie(rowOf(target), (request) => this.#work.queue.denyTie(request));
      },
      rollFor(_event, target) {
        this.#work.context.players.rollFor(rowOf(target));
      },
      resume(_event, target) {
        this.#work.runner.resume(rowOf(target)).catch(report);
      },
      giveUp(_event, target) {
        this.#work.runner.resume(rowOf(target), { givingUp: true }).catch(report);
      },
    },
  };

  static PARTS = {
    queue: { template: template("prompt-queue"), templates: [template("stale")] },
    pending: {
      template: template("prompt-request"),
      templates: ["prompt-fact", "prompt-search", "prompt-follow-up"].map(template),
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

  #oneTieAtATime = inTurn();
  #work;

  /**
   * @param {Work} work
   * @param {{id?: string}} [options]
   */
  constructor(work, options = {}) {
    super(options);
    this.#work = work;
  }

  /** The request on the screen, if it is one to mug. */
  get #blow() {
    const { pending } = this.#onScreen;
    return pending instanceof PendingBlow ? pending : undefined;
  }

  /**
   * Open it because the GM asked, and give it the keyboard.
   * @param {string | null} [id] A request's id.
   */
  async show(id) {
    this.#current = this.#work.queue.waiting.find((pending) => pending.id === id) ?? this.#current;
    this.#idle = !this.#work.queue.waiting.length && !this.#work.queue.hasOtherWork;
    this.#wantsFocus = true;
    await this.follow({ open: true });
    if (this.rendered) this.bringToFront();
  }

  /**
   * Redraw, open or close to match the world. When it opens by itself, it does not take the keyboard.
   * @param {{open?: boolean}} [options]
   */
  async follow({ open = false } = {}) {
    // Show the GM when a mugging that they approved starts to wait for a player.
    const { players, ledger } = this.#work.context;
    const isNews = (/** @type {string} */ id) =>
      !this.#waitsShown.has(id) && !ledger.blow(id)?.body.isRoutine;
    const waits = players.awaitedMuggings.filter(isNews);
    for (const id of waits) this.#waitsShown.add(id);
    if (this.#work.runner.hasNewFailure || waits.length) open = true;
    this.#work.runner.hasNewFailure = false;
    if (!open && !this.isOpen) return;
    const waiting = this.#work.queue.waiting;
    if (!this.#current || !waiting.includes(this.#current)) this.#current = waiting[0];
    if (this.#current) this.#idle = false;
    else if (!this.#work.queue.hasOtherWork && !this.#idle) return this.dismiss();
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
      queue: queueView(this.#work, pending),
      pending: pending ? requestView(pending, this.#showAll) : null,
      obstacles: pending instanceof PendingBlow ? obstaclesView(pending) : null,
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
    const evident = this.#blow && evidentReason(this.#blow);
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
    else await pending.edit({ name, value, checked, row: rowOf(input), typed: typedIn(input) });
    await pending.keepChoices();
    await this.follow();
    // Some edits, such as a waiver, show only in the core's next reading.
    await pending.settled();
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
      const waiting = this.#work.queue.waiting;
      const place = waiting.indexOf(/** @type {Waiting} */ (this.#current));
      this.show(waiting.at((place + by) % waiting.length)?.id);
    };
    /** @type {Record<string, () => void>} */
    const keys = {
      a: () => event.repeat || this.#approve(),
      d: () => event.repeat || this.#deny(),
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

  /** @param {string} id That of a rule set on offer. Its button goes, so Approve gets the keyboard. */
  async #pickRules(id) {
    await this.#blow?.pickRules(id);
    this.#wantsFocus = true;
    await this.follow();
  }

  #approve() {
    const { prompt } = this.#onScreen;
    if (prompt) this.#decide((pending) => this.#work.queue.approve(pending, prompt));
  }

  #deny() {
    this.#decide((pending) => this.#work.queue.deny(pending));
  }

  /**
   * @param {string} id That of a request to tie someone up.
   * @param {(request: PendingTie) => Promise<unknown>} decision
   */
  #decideTie(id, decision) {
    this.#oneTieAtATime(() => {
      const request = this.#work.queue.ties.find((each) => each.id === id);
      return request && decision(request);
    }).catch(report);
  }

  /** @param {(pending: Waiting) => Promise<boolean>} decision */
  async #decide(decision) {
    const { pending } = this.#onScreen;
    if (!pending || isPaused(pending.id) || this.#deciding) return;
    this.#deciding = true;
    try {
      const taken = await decision(pending);
      const isBlocked = !taken && this.#work.queue.waiting.includes(pending) && !pending.lookAgain;
      if (isBlocked) notify("warn", word("desk.not_ready"));
      this.#wantsFocus = this.#work.queue.waiting.length > 0;
      await this.follow();
      if (isBlocked) this.element?.querySelector(NEEDS_TYPING)?.scrollIntoView({ block: "nearest" });
    } catch (error) {
      report(error);
    } finally {
      this.#deciding = false;
    }
  }
}
