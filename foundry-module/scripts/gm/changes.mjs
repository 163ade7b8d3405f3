/** Tells the GM's windows and watchers that a request or a mugging has changed. */

/** @type {(() => void)[]} */
const listeners = [];
let due = false;

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** Several changes in one go, such as a batch of pages, are announced as one. */
export function changed() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    for (const listener of listeners) listener();
  });
}

/**
 * @param {string[]} names Kinds of document, such as `Actor`.
 * @param {(document: any) => unknown} listener Called when one is created, updated or deleted.
 */
export function onWrite(names, listener) {
  const hooks = names.flatMap((name) => [`create${name}`, `update${name}`, `delete${name}`]);
  for (const hook of hooks)
    Hooks.on(/** @type {"deleteActor"} */ (hook), (document) => void listener(document));
}
