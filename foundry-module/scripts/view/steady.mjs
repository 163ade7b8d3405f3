/**
 * Makes a click act on what the user saw, although lists and windows redraw by themselves.
 *
 * Each row or prompt names what it is about in `data-mugging-subject`. If a redraw puts one of its controls
 * where another was, it ignores clicks for a moment, since a click that comes so soon was meant for the other.
 */

/** A little more than a double click, and than the time that it takes to stop a hand. */
const PAUSE_MS = 600;

const SUBJECT = "[data-mugging-subject]";

/** @typedef {{subject: string, name: string, box: DOMRect}} Control */

/** @type {Map<string, ReturnType<typeof setTimeout>>} The subjects that are paused. */
const paused = new Map();

/** @type {Set<Document>} A window can be moved to a document of its own. */
const pages = new Set();

/** @type {PromiseWithResolvers<void> | null} Set while a mouse button or a finger is down on our controls. */
let press = null;

/** Whether the user has typed since their last click. */
let justTyped = false;

/**
 * Redraw, once any click that has begun is over. A control that is replaced while pressed loses its click.
 * @template T
 * @param {() => T | Promise<T>} redraw
 * @param {Document} [page]
 * @returns {Promise<T>}
 */
export async function steadily(redraw, page = document) {
  watch(page);
  await released();
  const before = controls(page);
  const result = await redraw();
  const after = controls(page);
  /** @type {(control: Control, among: Control[]) => boolean} */
  const stayed = (control, among) =>
    among.some(
      ({ name, box }) => name === control.name && box.x === control.box.x && box.y === control.box.y,
    );
  for (const now of after) {
    const displaced = before.filter(
      (old) =>
        old.name !== now.name && overlap(old.box, now.box) && !(stayed(old, after) && stayed(now, before)),
    );
    // A prompt that only rearranges itself around what was typed must take the click that follows.
    if (displaced.some((old) => old.subject !== now.subject || !justTyped)) pause(now.subject);
  }
  showPauses();
  return result;
}

/** Resolves once no click on our controls is half done. */
export async function released() {
  while (press) await press.promise;
}

/** @param {string} subject Ignores clicks for a moment. */
export function pause(subject) {
  watch(document);
  clearTimeout(paused.get(subject));
  const resume = () => {
    paused.delete(subject);
    showPauses();
  };
  paused.set(subject, setTimeout(resume, PAUSE_MS));
  showPauses();
}

/** @param {string} subject */
export function isPaused(subject) {
  return paused.has(subject);
}

function showPauses() {
  for (const node of [...pages].flatMap((page) => [...page.querySelectorAll(SUBJECT)]))
    node.toggleAttribute("data-mugging-paused", paused.has(subjectOf(node) ?? ""));
}

/** @param {EventTarget | null} target */
function subjectOf(target) {
  return /** @type {Element | null} */ (target)?.closest?.(SUBJECT)?.getAttribute("data-mugging-subject");
}

/**
 * @param {Document} page
 * @returns {Control[]}
 */
function controls(page) {
  const nodes = page.querySelectorAll(`button${SUBJECT}, ${SUBJECT} :is(button, input, select)`);
  return [...nodes].map((node) => {
    const subject = String(subjectOf(node));
    const name = node.id || node.getAttribute("name") || node.getAttribute("data-action") || node.textContent;
    return { subject, name: `${subject} ${name}`, box: node.getBoundingClientRect() };
  });
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** @param {Document} page */
function watch(page) {
  if (pages.has(page)) return;
  pages.add(page);
  /** @type {(type: string, listener: (event: Event) => void) => void} */
  const on = (type, listener) => page.addEventListener(type, listener, { capture: true });
  const release = () => {
    const ended = press;
    press = null;
    // The click is raised just after the button comes up.
    if (ended) setTimeout(ended.resolve);
  };
  on("pointerdown", ({ target }) => {
    // An open list of options keeps the button's release to itself.
    const opensList = /** @type {Element} */ (target).matches("select");
    if (subjectOf(target) && !opensList) press ??= Promise.withResolvers();
  });
  for (const type of ["pointerup", "pointercancel", "contextmenu", "keydown"]) on(type, release);
  on("beforeinput", () => {
    justTyped = true;
  });
  on("click", (event) => {
    justTyped = false;
    if (!paused.has(subjectOf(event.target) ?? "")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
}
