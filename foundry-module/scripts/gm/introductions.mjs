/** Introduces the rules: the first card to a new world's GM, and the guide to a GM's own rule set for players. */

import { ruleFile } from "../../shared/own-rules.mjs";
import { ID } from "../foundry/module.mjs";
import { word } from "../foundry/words.mjs";
import { ownRuleInUse, settingChanges, storedGuide } from "../settings.mjs";
import { changed, onChange } from "./changes.mjs";
import { engine } from "./engine.mjs";
import { postWelcome } from "./jobs/cards.mjs";
import { doChores } from "./jobs/chores.mjs";
import { once } from "./world/writing.mjs";

export function introduceRules() {
  settingChanges.addEventListener("change", changed);
  onChange(() => {
    if (!game.settings.get(ID, "welcomed")) doChores([["welcome", welcome]]);
    const own = ownRuleInUse();
    if (own && !storedGuide(own)) doChores([[`guide ${own.text}`, () => storeGuide(own)]]);
  });
}

async function welcome() {
  await postWelcome();
  await once(
    word("ui.title"),
    () => game.settings.set(ID, "welcomed", true),
    () => game.settings.get(ID, "welcomed"),
  );
}

/** @param {import("../../shared/own-rules.mjs").OwnRule} rule Players have no engine to describe it with. */
async function storeGuide(rule) {
  const { guide } = await engine().callWhenIdle({ op: "guide", ruleset: ruleFile(rule) });
  await once(
    word("tool.guide"),
    () => game.settings.set(ID, "guide", { version: 1, text: rule.text, guide }),
    () => Boolean(storedGuide(rule)),
  );
}
