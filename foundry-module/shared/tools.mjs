/** Small tools that the module and the offline page both use. */

/** @type {(one: unknown, other: unknown) => boolean} Whether two values have the same JSON. */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @returns {<T>(task: () => T | Promise<T>) => Promise<T>} Runs the tasks it is given one after another. */
export function inTurn() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}
