/** One request to mug while the GM considers it: the core's reading of it, and the GM's corrections so far. */

import { roll, show } from "../../foundry/dice.mjs";
import { ID } from "../../foundry/module.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { explain, Problem } from "../../foundry/words.mjs";
import { toGms } from "../../model/audience.mjs";
import { weaponName } from "../../model/weapons.mjs";
import { moveSilently, sneakOf } from "../jobs/sneak.mjs";
import { correctDamage } from "../jobs/waking/healing.mjs";
import { draftBlow } from "../ledger/record.mjs";
import { standingRules, waivable } from "../world/chosen-rules.mjs";
import { aboutPair } from "../world/permission.mjs";
import { readMoment, readSheet, readWorld, withCorrectionsOf } from "../world/sheets.mjs";
import { rememberAbout } from "./corrections.mjs";
import { isOwnValue } from "./fact-view.mjs";
import { Pending } from "./pending.mjs";
import { PendingSearch } from "./pending-search.mjs";
import { RuleChoice } from "./rule-choice.mjs";

/**
 * @import { Draft } from "../ledger/record.mjs"
 * @import { Request } from "../../model/requests.mjs"
 * @import { FactData, GmFind, Operations, Prompt } from "../../../shared/protocol"
 * @typedef {Prompt & {finds: GmFind[], rulesId: string}} Reading
 */

/** A correction of this is stored on the victim at once, as it must heal and add up like the rest. */
const TEMPORARY_DAMAGE = "victim.temporary_damage";

/** @param {Prompt | null} prompt */
const factsOf = (prompt) => (prompt ? [...prompt.facts, prompt.move_silently] : []);

/** @extends {Pending<Reading>} */
export class PendingBlow extends Pending {
  /** @type {Map<string, boolean>} Which conditions the GM has ticked or unticked. This beats the settings. */
  waivers = new Map();

  /** The keys of the facts that are shown without Show all. A fact stays in view once it is corrected. */
  noticed = new Set(["victim.hp", "situation_modifier"]);

  spare = false;
  tokenOnly = false;

  /** Whether the GM allows each part that the request asks for after a knockout. */
  granted = { tie: true, take: true };

  #search;

  /** @type {Record<string, unknown>} */
  #given = {};

  /** @type {number | null} The sheet's hit points when the GM typed over them. */
  #hpSeen = null;

  /** @type {ReturnType<typeof readSheet> | null} The thief as the prompt shows them. */
  #thief = null;

  /**
   * @param {import("../context.mjs").Context} context
   * @param {import("./pending.mjs").Message} message
   * @param {Request} request
   * @param {string | null} creator
   */
  constructor(context, message, request, creator) {
    super(context, message, request, creator);
    this.request = request;
    this.rules = new RuleChoice(context, request);
    const take = request.take === "look" ? null : request.take;
    this.#search = request.take && new PendingSearch(context, message, { ...request, take }, creator);
    this.restoreChoices();
  }

  /** The search that would follow a knockout, if one is asked for and the GM allows it. It is not in the queue. */
  get search() {
    return this.granted.take ? this.#search : null;
  }

  /** Whether the GM has unticked a part that the request asks for. */
  get isPartlyRefused() {
    const { request, granted } = this;
    return (request.tie && !granted.tie) || (request.take !== null && !granted.take);
  }

  /**
   * @override
   * @returns {Record<string, any>}
   */
  get choices() {
    const { spare, tokenOnly, granted } = this;
    const waivers = [...this.waivers];
    const corrections = { given: this.#given, hpSeen: this.#hpSeen };
    return {
      ...super.choices,
      ruleset: this.rules.picked,
      waivers,
      spare,
      tokenOnly,
      granted,
      ...corrections,
    };
  }

  /** @override */
  set choices({ ruleset, waivers, spare, tokenOnly, granted, given, hpSeen, ...common }) {
    super.choices = common;
    this.rules.picked = ruleset;
    Object.assign(this, { waivers: new Map(waivers), spare, tokenOnly, granted });
    [this.#given, this.#hpSeen] = [given, hpSeen];
  }

  /** @override */
  get parties() {
    const parties = super.parties;
    parties.cast.weapon = weaponName(this.request);
    if (tokenOf(this.thief)?.actor?.hasPlayerOwner && !this.isForged)
      parties.publicCast.weapon = parties.cast.weapon;
    return parties;
  }

  get isReady() {
    const { search } = this;
    const areFindsReady = !search || (search.prompt !== null && !search.refused.size);
    return Boolean(this.prompt?.ready) && !this.refused.size && areFindsReady;
  }

  /** The record of the roll to Move Silently that stands for this thief and victim, if any. */
  get standingSneak() {
    return sneakOf(this.context, this);
  }

  /** Whether that roll failed. Undefined if there is none. */
  get wasHeard() {
    const sneak = this.standingSneak;
    return sneak && sneak.body.ending === "heard";
  }

  /** @param {string} rulesId Gives what the GM approves: the request to the core, less the victim. */
  #basis(rulesId) {
    const table = standingRules(rulesId);
    const waive = waivable(rulesId).filter((code) => this.waivers.get(code) ?? table.waive.includes(code));
    return {
      ...readWorld(),
      ...table,
      waive: /** @type {Operations["read"]["request"]["waive"]} */ (waive),
      zero_hp: this.spare ? /** @type {const} */ ("spare") : table.zero_hp,
      attacker: this.#thief,
      weapon: this.request.weapon,
      improvised: this.request.improvised,
      given: this.#given,
      hp_seen: this.#hpSeen,
    };
  }

  /** Bring the prompt up to date with the victim and with the GM's choices. */
  refresh() {
    return this.serially(() => this.#read());
  }

  /**
   * Wait for corrections on their way, and read both sheets again.
   * @param {object} seen The prompt as it was shown.
   * @returns {Promise<Draft<"blow"> | null>} Null if what the GM saw cannot be approved.
   */
  approval(seen) {
    return this.serially(async () => {
      await this.#read();
      const { lethal, rulesId } = /** @type {Reading} */ (seen);
      this.lookAgain = lethal === "0" && this.prompt && this.prompt.lethal !== "0" ? "risk_changed" : null;
      await this.#rereadThief();
      const { id, picked, label } = this.rules;
      if (id !== rulesId && id !== picked) this.lookAgain = "rules_changed";
      if (!this.isReady || this.lookAgain) return null;
      // The rule at 0 hit points is fixed now, so that the blow is the one whose risk the GM saw.
      const basis = { ...this.#basis(id), zero_hp: this.prompt?.zero_hp };
      // So are the rule's own values, as a later answer may fit only a later edit of the rule.
      for (const { key, value } of factsOf(this.prompt).filter(isOwnValue))
        basis.given = { ...basis.given, [key]: value };
      return draftBlow(this.id, this.parties, basis, { rules: label, followUp: this.#followUp(seen) });
    });
  }

  /** @returns {Promise<Draft | null>} The job, if the request is routine. */
  async routineApproval() {
    if (!this.prompt || !this.isRoutine) return null;
    // No GM has seen it, so it must not kill even if the victim is wounded before it lands.
    this.spare = true;
    const job = await this.approval(this.prompt);
    // The approval reads the world again, and another GM may have marked or denied meanwhile.
    return job && this.isRoutine ? { ...job, body: { ...job.body, isRoutine: true } } : null;
  }

  /**
   * @param {object} seen The prompt as it was shown.
   * @returns {import("../ledger/record.mjs").FollowUp | null}
   */
  #followUp(seen) {
    const { request, granted, search } = this;
    const [tie, take] = [request.tie && granted.tie, search && request.take];
    if (!tie && !take) return null;
    return { tie, take, approved: search?.approvedFinds(seen) ?? [], searched: search?.searched ?? null };
  }

  /** @param {string} ending */
  dismissal(ending, reason = "") {
    return this.draftDismissal("blow", ending, reason);
  }

  /** @param {import("./pending.mjs").FieldInput} edit */
  async edit(edit) {
    const { name, checked, typed } = edit;
    const [kind, key] = name.split(":");
    if (kind === "fact") await this.correct(key, typed);
    if (kind === "ruleset") await this.pickRules(edit.value);
    if (kind === "waive") this.waivers.set(key, checked);
    if (kind === "spare" || kind === "tokenOnly") this[kind] = checked;
    if (kind === "follow") this.granted = { ...this.granted, [key]: checked };
    await this.search?.edit(edit);
    await this.search?.keepChoices();
  }

  /** @param {string} id That of the rule set to play this mugging by. */
  pickRules(id) {
    return this.serially(() => {
      this.rules.picked = id;
      if (this.lookAgain === "rules_changed") this.lookAgain = null;
      return this.#read();
    });
  }

  /**
   * The correction of a guess is remembered. A change to what the sheet holds lasts for this mugging.
   * @param {string} key
   * @param {string | boolean | undefined} typed Undefined clears the correction.
   */
  correct(key, typed) {
    return this.serially(() => this.#correct(key, typed));
  }

  /** Roll the victim's hit dice, unless that has been done. */
  rollHitDice() {
    return this.serially(async () => {
      const dice = this.prompt?.hit_dice;
      const need = dice && (await this.context.engine.call({ op: "roll_hit_dice", dice })).need;
      if (!need) return;
      const rolled = await roll(need.dice);
      const { hp } = await this.context.engine.call({ op: "roll_hit_dice", dice, roll: rolled.total });
      show(rolled, toGms());
      await this.#correct("victim.hp", String(hp));
    });
  }

  /**
   * @param {string} key
   * @param {string | boolean | undefined} typed
   */
  async #correct(key, typed) {
    const fact = factsOf(this.prompt).find((each) => each.key === key);
    if (!fact) return;
    this.refused.delete(key);
    if (key === "victim.hp") this.#hpSeen = typeof fact.sheet === "number" ? fact.sheet : null;
    let value;
    try {
      value = typed === undefined ? undefined : await this.#clean(fact, typed);
    } catch (error) {
      this.refused.set(key, { typed: String(typed), error: explain(error) });
      return this.context.changes.announce();
    }
    const isStored = value === undefined ? fact.source === "remembered" : fact.lasting;
    if (key === TEMPORARY_DAMAGE) {
      const { ruleset } = standingRules(this.rules.id);
      await correctDamage(this.context, this.token(this.victim).actor, Number(value ?? 0), ruleset);
    } else if (isStored) await this.#remember([{ ...fact, value }]);
    else this.#given = { ...this.#given, [key]: value };
    await this.#read();
    this.context.changes.announce();
  }

  /**
   * Roll Move Silently, once any chance that was just typed has been read.
   * @param {(job: Draft) => Promise<boolean>} start Claims a job and runs it.
   */
  sneak(start) {
    return this.serially(async () => {
      const { thief, victim, prompt } = this;
      if (!prompt || this.refused.has(prompt.move_silently.key)) return;
      // A roll that the GM did not click for opens no dialog for physical dice.
      const attempt = { thief, victim, chance: prompt.move_silently.value, allowInteractive: this.isWithGm };
      await moveSilently(this.context, start, attempt);
      if (this.wasHeard) this.#given = { ...this.#given, "victim.aware": undefined };
      await this.#read();
      this.context.changes.announce();
    });
  }

  /** @param {(fact: FactData) => boolean} which Remember these facts as they stand. */
  keep(which) {
    return this.serially(async () => {
      await this.#remember(factsOf(this.prompt).filter((fact) => fact.keepable && which(fact)));
      await this.#read();
    });
  }

  /**
   * @param {FactData} fact
   * @param {string | boolean} typed
   * @returns {Promise<unknown>} The value as the core reads it. It throws if the core refuses it.
   */
  async #clean({ key }, typed) {
    const [{ engine }, request] = [this.context, this.#request()];
    // `read` does not refuse a rule file's own value that is unfit, as an edit of the rule can make it so.
    if (isOwnValue({ key }) && typeof request.ruleset === "object")
      return (await engine.call({ op: "check_fact", others: [request.ruleset], key, typed })).value;
    const tried = await engine.call({ ...request, given: { ...this.#given, [key]: typed } });
    return factsOf(tried).find((fact) => fact.key === key)?.value ?? typed;
  }

  /** @param {(Omit<FactData, "value"> & {value: unknown})[]} facts */
  async #remember(facts) {
    await this.#rereadThief();
    for (const [isVictim, theirs] of Map.groupBy(facts, ({ section }) => section === "victim")) {
      const token = this.token(isVictim ? this.victim : this.thief);
      const where = { weapon: this.request.weapon, tokenOnly: isVictim && this.tokenOnly };
      await rememberAbout(this.context.world, { actor: token.actor, token }, theirs, where);
    }
    for (const { key } of facts) this.#given = { ...this.#given, [key]: undefined };
    this.#thief = this.#readThief();
  }

  /**
   * Take in what a GM has remembered about the thief elsewhere. Any other change to the thief waits for Approve.
   * @param {string | null} actorId That of the actor who was corrected, or whose item was.
   */
  takeInCorrections(actorId) {
    if (this.#thief && tokenOf(this.thief)?.actorId === actorId)
      this.#thief = withCorrectionsOf(this.#thief, this.#readThief());
  }

  /** Read the thief's sheet again, and note if its numbers differ from those that the GM was shown. */
  async #rereadThief() {
    if (!this.prompt) return;
    const numbers = () =>
      JSON.stringify(
        this.prompt?.facts.filter(({ key, section }) => section !== "victim" && key !== "situation_modifier"),
      );
    const shown = numbers();
    this.#thief = null;
    await this.#read();
    if (numbers() !== shown) this.lookAgain = "thief_changed";
  }

  async #read() {
    await this.keepChoices();
    await this.search?.refresh();
    return this.updatePrompt(
      // The finds are kept in the prompt, so that an approval can tell which of them the GM saw.
      () => ({ request: this.#request(), finds: this.search?.prompt?.finds ?? [], rulesId: this.rules.id }),
      async ({ request, finds, rulesId }) => {
        const prompt = await this.context.engine.call(request);
        for (const { key, source, value, sheet } of prompt.facts) {
          const isDoubtful = ["assumed", "given"].includes(source) || prompt.missing.includes(key);
          if (isOwnValue({ key }) || isDoubtful || value !== sheet) this.noticed.add(key);
          if (key === TEMPORARY_DAMAGE && value) this.noticed.add(key);
        }
        for (const key of prompt.obstacles.flatMap(({ facts }) => facts)) this.noticed.add(key);
        this.#dropOutdatedNotices(prompt);
        this.#offerOtherRules(prompt);
        return { ...prompt, finds, rulesId };
      },
    );
  }

  /** @param {Prompt} prompt */
  #offerOtherRules({ odds }) {
    if (!odds?.blocked_by.length) return this.rules.dropOffers();
    this.rules.findOffers(
      (id) => ({ ...this.#request(id), op: "allows" }),
      () => game.messages.has(this.id),
    );
  }

  /** @param {Prompt} prompt Forget a risk that has gone, and what was refused in a field that has gone. */
  #dropOutdatedNotices(prompt) {
    if (this.lookAgain === "risk_changed" && prompt.lethal === "0") this.lookAgain = null;
    for (const key of this.refused.keys())
      if (!factsOf(prompt).some((fact) => fact.key === key)) this.refused.delete(key);
  }

  /** @returns {Operations["read"]["request"]} */
  #request(rulesId = this.rules.id) {
    const [thief, victim] = [this.token(this.thief), this.token(this.victim)];
    if (thief.actor?.uuid === victim.actor?.uuid) throw new Problem("self");
    this.#thief ??= this.#readThief();
    const now = { ...readMoment(victim, thief, this.context.clock.now()), ...aboutPair(thief, victim) };
    const forRoutine = {
      gm_was_absent: !this.creator,
      finds: this.search?.findsAre,
      must_sneak: game.settings.get(ID, "autoSneak"),
      heard: this.wasHeard,
      unusual_rules: this.rules.isUnusual(this.isByGm),
    };
    return { op: "read", ...this.#basis(rulesId), attacker: this.#thief, ...now, ...forRoutine };
  }

  #readThief() {
    const token = this.token(this.thief);
    return readSheet(token.actor, token);
  }
}
