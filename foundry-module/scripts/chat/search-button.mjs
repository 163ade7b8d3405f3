/** The Search button on a card, which shows only while the victim can be searched. */

import { pause } from "../../shared/views/steady.mjs";
import { findEverywhere } from "../foundry/browser-windows.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { isHelpless } from "../model/statuses.mjs";
import { search } from "../player/actions.mjs";
import { thiefForCard } from "../player/thief.mjs";
import { CHAT, chatButton } from "./parts.mjs";

/** @param {{thief: string, victim: string}} tokens Their UUIDs. The searcher is the selected token, or else that thief. */
export function searchButton(tokens) {
  const control = chatButton("search", async () => {
    const victim = tokenOf(tokens.victim);
    if (victim) await search({ thief: thiefForCard(tokens), victim });
  });
  control.dataset.victim = tokens.victim;
  control.hidden = !isHelpless(tokenOf(tokens.victim));
  return control;
}

/** Show and hide the Search buttons in the chat as statuses change. */
export function followSearchButtons() {
  const follow = foundry.utils.debounce(() => {
    for (const control of findEverywhere("button[data-mugging=search][data-victim]")) {
      const hidden = !isHelpless(tokenOf(String(control.getAttribute("data-victim"))));
      if (hidden !== control.hasAttribute("hidden")) pause(CHAT);
      control.toggleAttribute("hidden", hidden);
    }
  }, 0);
  const hooks = /** @type {const} */ ([
    "createActiveEffect",
    "updateActiveEffect",
    "deleteActiveEffect",
    "deleteToken",
  ]);
  for (const hook of hooks) Hooks.on(hook, follow);
}
