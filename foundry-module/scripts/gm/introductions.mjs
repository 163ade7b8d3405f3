/** Introduces the rules: the first card to a new world's GM, and the guide to a GM's own rule set for players. */

import { ruleFile } from "../../shared/own-rules.mjs";
import { flagged } from "../foundry/flags.mjs";
import { ID } from "../foundry/module.mjs";
import { word } from "../foundry/words.mjs";
import { toGms } from "../model/audience.mjs";
import { ownRuleInUse, settingChanges, storedGuide } from "../settings.mjs";
import { derivedId } from "./world/ids.mjs";

/** @import { Context } from "./context.mjs" */

/** @param {Context} context */
export function introduceRules(context) {
  const { chores, changes } = context;
  settingChanges.addEventListener("change", changes.announce);
  changes.listen(() => {
    if (!game.settings.get(ID, "welcomed")) chores.run([["welcome", () => welcome(context)]]);
    const own = ownRuleInUse();
    if (own && !storedGuide(own)) chores.run([[`guide ${own.text}`, () => storeGuide(context, own)]]);
  });
}

/** @param {Context} context */
async function welcome({ chat, world }) {
  await chat.post(derivedId("welcome"), word("welcome.text"), {
    whisper: toGms(),
    ...flagged("welcome", {}),
  });
  await world.once(
    word("ui.title"),
    () => game.settings.set(ID, "welcomed", true),
    () => game.settings.get(ID, "welcomed"),
  );
}

/**
 * @param {Context} context
 * @param {import("../../shared/own-rules.mjs").OwnRule} rule Players have no engine to describe it with.
 */
async function storeGuide({ engine, world }, rule) {
  const { guide } = await engine.callWhenIdle({ op: "guide", ruleset: ruleFile(rule) });
  await world.once(
    word("tool.guide"),
    () => game.settings.set(ID, "guide", { version: 1, text: rule.text, guide }),
    () => Boolean(storedGuide(rule)),
  );
}
