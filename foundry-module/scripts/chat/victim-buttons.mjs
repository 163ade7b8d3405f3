/** The Search and Tie up buttons in the chat, which show only while the victim can be searched or tied up. */

import { pause } from "../../shared/views/steady.mjs";
import { findEverywhere } from "../foundry/browser-windows.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { canBeTied, isHelpless } from "../model/statuses.mjs";
import { search } from "../player/actions.mjs";
import { thiefForCard } from "../player/thief.mjs";
import { CHAT, chatButton } from "./parts.mjs";

/** @type {(action: unknown, uuid: unknown) => boolean} Tie up stays when the token is gone: it may have been carried off. */
function isHidden(action, uuid) {
  const victim = tokenOf(String(uuid));
  return action === "tie" ? victim !== null && !canBeTied(victim) : !isHelpless(victim);
}

/**
 * @param {"search" | "tie"} action
 * @param {string} victim A token's UUID.
 * @param {() => Promise<unknown>} onClick
 */
export function victimButton(action, victim, onClick) {
  const control = chatButton(action, onClick);
  control.dataset.victim = victim;
  control.hidden = isHidden(action, victim);
  return control;
}

/** @param {{thief: string, victim: string}} tokens Their UUIDs. The searcher is the selected token, or else that thief. */
export function searchButton(tokens) {
  return victimButton("search", tokens.victim, async () => {
    const victim = tokenOf(tokens.victim);
    if (victim) await search({ thief: thiefForCard(tokens), victim });
  });
}

/** Show and hide these buttons as statuses change. */
export function followVictimButtons() {
  const follow = foundry.utils.debounce(() => {
    for (const control of findEverywhere("button[data-mugging][data-victim]")) {
      const hidden = isHidden(control.getAttribute("data-mugging"), control.getAttribute("data-victim"));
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
