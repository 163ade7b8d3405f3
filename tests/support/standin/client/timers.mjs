/** Lets a test stop the module's timers, and make time pass for them. The stand-in's own timers run on. */

export const { setTimeout: realTimeout, clearTimeout: clearRealTimeout } = globalThis;

/** The timers that were set while time stood still, by id. These ids are negative, unlike the browser's. */
const stopped = new Map();
let lastId = 0;
let now = 0;

/** From now on, a new timer waits for `passTime` or `restartTimers`, unless it has no delay. */
export function stopTimers() {
  globalThis.setTimeout = (run, ms, ...args) => {
    if (!ms) return realTimeout(run, 0, ...args);
    stopped.set(--lastId, { due: now + ms, run: () => run(...args) });
    return lastId;
  };
  globalThis.clearTimeout = (id) => stopped.delete(id) || clearRealTimeout(id);
}

/** Run, in order, the stopped timers that fall due within `ms`. */
export function passTime(ms) {
  const end = now + ms;
  for (;;) {
    const [id, timer] = [...stopped].sort(([, a], [, b]) => a.due - b.due)[0] ?? [];
    if (!timer || timer.due > end) break;
    stopped.delete(id);
    now = timer.due;
    timer.run();
  }
  now = end;
}

/** Let time run again. Each stopped timer goes on from where it stood. */
export function restartTimers() {
  globalThis.setTimeout = realTimeout;
  for (const [id, { due, run }] of stopped) realTimeout(() => stopped.delete(id) && run(), due - now);
}
