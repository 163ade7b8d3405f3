/** Tells a tab's windows and watchers that a request, a record or a sleeper has changed. */

export class ChangeFeed {
  /** @type {(() => void)[]} */
  #listeners = [];
  #isDue = false;

  /** @param {() => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** Several changes in one go, such as a batch of pages, are announced as one. */
  announce = () => {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      for (const listener of this.#listeners) listener();
    });
  };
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
