/** Introduces the rules: the first card to a new world's GM, and the guides to a GM's own rule sets for players. */

import { ruleFile } from "../../shared/own-rules.mjs";
import { flagged } from "../foundry/flags.mjs";
import { ID } from "../foundry/module.mjs";
import { word } from "../foundry/words.mjs";
import { toGms } from "../model/audience.mjs";
import { storedGuide, storedGuides } from "../model/guides.mjs";
import { NO_GUIDES, ownRules, settingChanges } from "../settings.mjs";
import { derivedId } from "./world/ids.mjs";

/** @import { Context } from "./context.mjs" */

/** @param {Context} context */
export function introduceRules(context) {
  const { chores, changes, engine } = context;
  settingChanges.addEventListener("change", changes.announce);
  changes.listen(() => {
    if (!game.settings.get(ID, "welcomed")) chores.run([["welcome", () => welcome(context)]]);
    // One at a time, as each rewrites the setting. After a failure of the engine, the rest wait for it.
    const due = storedGuides() && ownRules()?.filter((rule) => !storedGuide(rule));
    const next = due?.find((rule) => !chores.stalled.has(`guide ${rule.text}`));
    if (next && (next === due?.[0] || engine.works))
      chores.run([[`guide ${next.text}`, () => storeGuide(context, next)]]);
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
  const kept = storedGuides()?.filter(({ text }) => ownRules()?.some((each) => each.text === text)) ?? [];
  await world.once(
    word("tool.guide"),
    () => game.settings.set(ID, "guide", { ...NO_GUIDES, guides: [...kept, { text: rule.text, guide }] }),
    () => Boolean(storedGuide(rule)),
  );
}
