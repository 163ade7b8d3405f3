/** Foundry puts an element's id into a selector as it is, so any id that would need escaping is a problem. */

import { problem } from "./strict.mjs";

const SAFE = /^[A-Za-z][\w-]*$/;

/** Report each id in a window that is unsafe or repeated, whenever it is drawn. */
export function watchIds(frame) {
  const reported = new Set();
  const check = () => {
    const seen = new Set();
    for (const { id } of [frame, ...frame.querySelectorAll("[id]")]) {
      const fault = seen.has(id) ? "is used twice" : !SAFE.test(id) && "is not safe in a selector";
      seen.add(id);
      if (!fault || reported.has(id)) continue;
      reported.add(id);
      problem(`The id "${id}" ${fault}`);
    }
  };
  new MutationObserver(check).observe(frame, { subtree: true, childList: true, attributeFilter: ["id"] });
}
