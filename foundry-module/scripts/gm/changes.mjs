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
 * @returns {<T>(task: () => T | Promise<T>) => Promise<T>} Runs the tasks it is given one after another.
 */
export function inTurn() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}
