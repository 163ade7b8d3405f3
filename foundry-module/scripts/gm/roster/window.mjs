/** The roster's window: every thief against every victim. It is downloaded only when it is first opened. */

import { Roster } from "../../../shared/roster/roster.mjs";
import { RosterTable } from "../../../shared/roster/table.mjs";
import { inTurn } from "../../../shared/tools.mjs";
import { loadStyles } from "../../foundry/downloads.mjs";
import { LiveWindow, rowOf, typedIn } from "../../foundry/live-window.mjs";
import { template } from "../../foundry/module.mjs";
import { selectedTokens } from "../../foundry/tokens.mjs";
import { explain, notify, Problem, report, word } from "../../foundry/words.mjs";
import { defaultRuleSetId } from "../../model/rule-sets.mjs";
import { settingChanges } from "../../settings.mjs";
import { onWrite } from "../tab/changes.mjs";
import { context } from "../this-tab.mjs";
import { onTimeChange } from "../world/clock.mjs";
import { acceptGuesses, idsInUse, rosterRules } from "./guesses.mjs";
import { PairPanel } from "./pair-panel.mjs";
import { Thieves } from "./thieves.mjs";
import { places, SELECTED, victimsAmong, whoIsIn } from "./victims.mjs";

/**
 * @import { RosterOfSheetsRequest } from "../../../shared/protocol"
 * @import { Person, Pair } from "../../../shared/roster/roster.mjs"
 * @import { Subject } from "./guesses.mjs"
 */

/** The sheets are read again once nothing has changed for this many milliseconds. */
const STILL_MS = 400;

export class RosterWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "mugging-roster-window",
    classes: ["mugging", "mugging-roster-window"],
    window: { title: "MUGGING.tool.roster", resizable: true },
    position: { width: 1100, height: 720 },
    /** @type {Record<string, (this: RosterWindow, event: MouseEvent, target: HTMLElement) => unknown>} */
    actions: {
      addThieves() {
        if (selectedTokens().length) this.#after(this.#thieves.add(selectedTokens()));
        else report(new Problem("none_selected"));
      },
      acceptAll() {
        this.#after(this.#acceptAll());
      },
      accept() {
        this.#after(this.#panel?.accept());
      },
      clear(_event, target) {
        this.#after(this.#panel?.correct(rowOf(target), undefined));
      },
      closePair() {
        this.#panel = null;
        this.refresh();
      },
    },
  };

  static PARTS = {
    controls: { template: template("roster-controls") },
    table: { template: template("roster-table") },
    pair: { template: template("roster-pair"), templates: [template("prompt-fact")], scrollable: [""] },
  };

  #thieves = new Thieves();
  #place = SELECTED;
  #serially = inTurn();
  #isAccepting = false;

  /** @type {string[]} The last tokens that were selected. They are kept, so that clicking the map does not empty the roster. */
  #selected = [];

  /** @type {Person[]} */
  #victims = [];

  /** @type {PairPanel | null} */
  #panel = null;

  /** @type {Roster} */
  #roster = new Roster(
    (request) =>
      context.engine.callWhenIdle(
        /** @type {RosterOfSheetsRequest} */ ({ op: "roster_of_sheets", ...request }),
      ),
    () => this.#table.refresh(),
  );

  /** @type {RosterTable} */
  #table = new RosterTable(this.#roster, {
    word,
    explain,
    ruleset: defaultRuleSetId,
    inUse: idsInUse,
    open: (pair) => this.#open(pair).catch(report),
    retry: () => this.follow().catch(report),
  });

  async show() {
    await loadStyles("shared/roster/roster.css", "styles/roster-window.css");
    if (!this.isOpen) this.#place = selectedTokens().length > 1 ? SELECTED : (canvas.scene?.uuid ?? SELECTED);
    await this.refresh({ open: true });
    this.bringToFront();
    await this.follow();
  }

  /** Whether the odds change as time passes. */
  get isAnyoneHealing() {
    return this.#victims.some(({ input }) => Object(input).temporary_damage);
  }

  /** Read the world again, and work out what has changed. */
  follow() {
    return this.#serially(async () => {
      if (!this.isOpen) return;
      if (selectedTokens().length) this.#selected = selectedTokens().map(({ uuid }) => String(uuid));
      await this.#thieves.addCharacters();
      const thieves = new Set(this.#thieves.ticked.map(({ actor }) => actor.uuid));
      this.#victims = await victimsAmong(whoIsIn(this.#place, this.#selected), thieves);
      await this.#panel?.refresh();
      if (this.isOpen) this.#roster.update(rosterRules(), this.#thieves.people, this.#victims);
      await this.refresh();
    });
  }

  /** @param {Promise<unknown> | undefined} change */
  #after(change) {
    change?.then(() => this.follow()).catch(report);
  }

  /** @param {Pair} pair */
  async #open(pair) {
    const panel = new PairPanel(pair, this.#thieves.all.find(({ uuid }) => uuid === pair.thief.id)?.weapon);
    await panel.refresh();
    this.#panel = panel;
    await this.refresh();
  }

  async #acceptAll() {
    if (this.#isAccepting) return;
    const subjects = [
      ...this.#thieves.ticked.map(
        ({ uuid, weapon }) => /** @type {Subject} */ ({ uuids: [uuid], role: "attacker", weapon }),
      ),
      ...this.#victims.map(({ ids }) => /** @type {Subject} */ ({ uuids: ids, role: "victim" })),
    ];
    const count = subjects.length;
    this.#isAccepting = true;
    try {
      await this.refresh();
      const content = `<p>${foundry.utils.escapeHTML(word("town.accept_question", { count }))}</p>`;
      const question = { window: { title: "MUGGING.town.accept_all" }, content, rejectClose: false };
      if (!(await foundry.applications.api.DialogV2.confirm(question))) return;
      await acceptGuesses(subjects).then(() => notify("info", word("town.accepted")), report);
    } finally {
      this.#isAccepting = false;
    }
  }

  /** @override */
  describe() {
    const lack = this.#thieves.ticked.length ? (this.#victims.length ? null : "victims") : "thieves";
    const hint = lack && word(`town.no_${lack}`);
    return {
      controls: {
        places: places(this.#place),
        thieves: this.#thieves.view,
        hint,
        busy: this.#isAccepting || Boolean(lack),
      },
      table: null,
      pair: this.#panel?.view ?? null,
    };
  }

  /** @override */
  drawn() {
    const host = this.element.querySelector(".mugging-roster-host");
    if (!host?.firstChild) host?.append(this.#table.node);
  }

  /**
   * @override
   * @param {HTMLInputElement} input
   */
  async edited(input) {
    const [kind, key] = input.name.split(":");
    if (kind === "place") this.#place = input.value;
    if (kind === "thief") this.#thieves.change(rowOf(input), { ticked: input.checked });
    if (kind === "weapon") this.#thieves.change(rowOf(input), { weapon: input.value });
    if (kind === "fact") await this.#panel?.correct(key, typedIn(input));
    else if (kind === "rowOnly") this.#panel?.limitToRow(input.checked);
    else if (kind) this.#panel = null;
    return this.follow();
  }

  _onClose() {
    this.#panel = null;
    this.#roster.update({}, [], []);
  }
}

export const rosterWindow = new RosterWindow();

const followSoon = foundry.utils.debounce(() => rosterWindow.follow().catch(report), STILL_MS);
const onWorldChange = () => void (rosterWindow.isOpen && followSoon());
onWrite(["Actor", "Token", "Item", "ActiveEffect", "Scene", "Folder"], onWorldChange);
Hooks.on("controlToken", onWorldChange);
onTimeChange(() => rosterWindow.isAnyoneHealing && onWorldChange());
settingChanges.addEventListener("change", onWorldChange);
