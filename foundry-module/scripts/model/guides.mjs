/** The guides to the GM's own rule sets. A GM's tab stores them in a setting, as players have no engine. */

import { ID } from "../foundry/module.mjs";
import { NO_GUIDES } from "../settings.mjs";

/** Each guide, with the `text` of its rule file. Null if a later release stored them. */
export function storedGuides() {
  const { version, guides = [] } = game.settings.get(ID, "guide");
  // Version 1 held a single guide, in an earlier release's words. It counts as none, and is made again.
  return version > NO_GUIDES.version ? null : guides;
}

/** @param {{text: string}} rule Gives its guide, once that is stored. */
export function storedGuide(rule) {
  return storedGuides()?.find(({ text }) => text === rule.text)?.guide;
}
