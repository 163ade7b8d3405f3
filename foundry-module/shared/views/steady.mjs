/**
 * Makes a click act on what the user saw, although lists and windows redraw by themselves.
 *
 * Each row or prompt names what it is about in `data-mugging-subject`. If a redraw puts one of its controls
 * where another control was, that subject ignores clicks for a moment: such a click was meant for the old control.
 *
 * For example, the GM double-clicks Approve. The first click approves one request, and the prompt redraws with the
 * next. The second click lands on the new request's Approve, and is ignored.
 */

/** A little longer than a double click, and than a person's reaction time. */
const PAUSE_MS = 600;

/** The longest that a press holds back redraws. An open menu may never report that its press has ended. */
const LONGEST_PRESS_MS = 5000;

const SUBJECT = "[data-mugging-subject]";
const CONTROL = `button${SUBJECT}, ${SUBJECT} :is(button, input, select)`;

/** @typedef {{subject: string, name: string, box: DOMRect}} Control */

/** @type {Map<string, ReturnType<typeof setTimeout>>} The subjects and single controls that are paused. */
const paused = new Map();

/** @type {Set<Document>} The DOM documents being watched. A detached window has its own. */
const doms = new Set();

/** @type {Set<Control>} The controls that moved or were removed a moment ago. The user may still be aiming at them. */
const vanished = new Set();

/** @type {(PromiseWithResolvers<void> & {target: Element}) | null} A click on our controls that has begun. */
let press = null;

/** The subject in which the user has typed since their last click, if any. */
let typedIn = "";

/**
 * Redraw, once any click that has begun is over. A control that is replaced while pressed loses its click.
 * @template T
 * @param {() => T | Promise<T>} redraw
 * @param {Document} [dom]
 * @returns {Promise<T>}
 */
export async function steadily(redraw, dom = document) {
  watch(dom);
  await released();
  const before = controls(dom);
  const result = await redraw();
  const after = controls(dom);
  const gone = before.filter((control) => !isAmong(control, after));
  const remaining = new Set([...dom.querySelectorAll(SUBJECT)].map(subjectOf));
  for (const now of after.filter((control) => !isAmong(control, before))) {
    const displaced = [...before, ...vanished].filter(
      (old) => old.name !== now.name && overlap(old.box, now.box),
    );
    // Do not pause a prompt that only grew or shrank because the user typed in it: their next click is meant for it.
    if (now.subject === typedIn && displaced.every((old) => remaining.has(old.subject))) continue;
    for (const old of displaced) beginPause(old.subject === now.subject ? now.name : now.subject);
  }
  for (const control of gone) vanished.add(control);
  setTimeout(() => gone.map((control) => vanished.delete(control)), PAUSE_MS);
  showPauses();
  return result;
}

/** Resolves once no click on our controls is half done. */
export async function released() {
  while (press) await press.promise;
}

/** @param {string} subject Its controls ignore clicks for a moment. */
export function pause(subject) {
  watch(document);
  beginPause(subject);
  showPauses();
}

/** @param {string} subject */
function beginPause(subject) {
  clearTimeout(paused.get(subject));
  const resume = () => {
    paused.delete(subject);
    showPauses();
  };
  paused.set(subject, setTimeout(resume, PAUSE_MS));
}

/** @param {string} subject */
export function isPaused(subject) {
  return paused.has(subject);
}

function showPauses() {
  for (const node of [...doms].flatMap((dom) => [...dom.querySelectorAll(CONTROL)]))
    node.toggleAttribute("data-mugging-paused", ignoresClicks(node));
}

/** @param {Element} control */
function ignoresClicks(control) {
  return paused.has(subjectOf(control)) || paused.has(nameOf(control));
}

/** @param {Element} node */
function subjectOf(node) {
  return node.closest(SUBJECT)?.getAttribute("data-mugging-subject") ?? "";
}

/** @param {Element} control */
function nameOf(control) {
  const own = control.id || control.getAttribute("name") || control.getAttribute("data-action");
  return `${subjectOf(control)} ${own || control.textContent}`;
}

/**
 * @param {Document} dom
 * @returns {Control[]} Those that the user can see: not hidden, scrolled away or behind a window.
 */
function controls(dom) {
  const screen = new DOMRect(0, 0, dom.defaultView?.innerWidth, dom.defaultView?.innerHeight);
  return [...dom.querySelectorAll(CONTROL)].flatMap((node) => {
    const box = node.getBoundingClientRect();
    // Most of a long chat log is off the screen, and asking what is on top is slow.
    if (!overlap(box, screen) || !node.checkVisibility()) return [];
    // A paused control ignores the pointer, so the element found here may be its parent.
    const onTop = dom.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const isSeen = onTop && (node.contains(onTop) || onTop.contains(node));
    return isSeen ? { subject: subjectOf(node), name: nameOf(node), box } : [];
  });
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * @param {Control} control
 * @param {Control[]} others
 */
function isAmong({ name, box }, others) {
  return others.some((other) => other.name === name && other.box.x === box.x && other.box.y === box.y);
}

function release() {
  // The browser raises `click` just after `pointerup`, so wait a turn before allowing redraws.
  if (press) setTimeout(press.resolve);
  press = null;
}

/** @param {Document} dom Its clicks are followed from now on. */
export function watch(dom) {
  if (doms.has(dom)) return;
  doms.add(dom);
  /** @type {(type: string, listener: (event: Event & {target: Element}) => void) => void} */
  const on = (type, listener) =>
    dom.addEventListener(type, /** @type {EventListener} */ (listener), { capture: true });
  on("pointerdown", ({ target }) => {
    release();
    if (!subjectOf(target)) return;
    const begun = { ...Promise.withResolvers(), target };
    press = begun;
    setTimeout(() => press === begun && release(), LONGEST_PRESS_MS);
  });
  // A list of options stays open after the button comes up, until one is chosen or it loses the focus.
  on("pointerup", () => press?.target.matches("select") || release());
  for (const type of ["change", "focusout"]) on(type, ({ target }) => target === press?.target && release());
  for (const type of ["pointercancel", "contextmenu", "keydown"]) on(type, release);
  on("beforeinput", ({ target }) => {
    typedIn = subjectOf(target);
  });
  on("click", (event) => {
    typedIn = "";
    const control = event.target.closest(CONTROL);
    // A key acts on the control that has the focus, wherever that has moved to.
    const byPointer = Boolean(/** @type {{detail?: number}} */ (event).detail);
    if (!byPointer || !control || !ignoresClicks(control)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
}
