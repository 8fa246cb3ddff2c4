// The list of messages. What is being read stays where it is, and what is new comes into sight.

/** @import { Entry, Update } from "./types.js" */
import { byId } from "./dom.js";

const view = byId("channel", HTMLDivElement);
const list = byId("entries", HTMLDivElement);
const CONTROLS = ".button:not(:disabled), .select";

/** @type {Map<string, HTMLElement>} */
let shown = new Map();
/** @type {string | undefined} the message last used */
let inHand;

list.addEventListener("click", ({ target }) => {
  inHand = [...shown].find(([, entry]) => target instanceof Node && entry.contains(target))?.[0];
});

export function clear() {
  shown = new Map();
}

/**
 * @param {Update} update
 * @param {Map<string, HTMLElement>} drawn its changed entries, by id
 * @param {string} viewer
 */
export function show({ order, changed }, drawn, viewer) {
  const before = shown;
  const inSight = order.filter((id) => isInSight(before.get(id)));
  const anchor = inSight.find((id) => id === inHand) ?? inSight.at(-1) ?? "";
  const anchorOffset = offsetOf(before.get(anchor)) - view.scrollTop;
  const anchorFitted = fits(before.get(anchor));
  const oldLast = [...before.keys()].at(-1);
  const wasAtEnd = !oldLast || isInSight(before.get(oldLast));

  // The viewer may be waiting on the last message, as a racer does until it grows into a board.
  const awaited = changed.some((entry) => entry.id === oldLast && isFor(viewer, entry) && fits(before.get(entry.id)));

  swapIn(order, drawn);

  const steady = shown.get(anchor);
  const last = [...shown.values()].at(-1);
  const arrivals = changed.filter(({ id }) => !before.has(id));
  const forViewer = arrivals.some((entry) => isFor(viewer, entry));
  scrollTo(steady ? offsetOf(steady) - anchorOffset : view.scrollTop);
  if (last && (forViewer || (wasAtEnd && arrivals.length) || (awaited && !fits(last)))) {
    inHand = undefined;
    reveal(last, view.scrollTop);
  } else if (last && wasAtEnd && oldLast && !shown.has(oldLast)) {
    reveal(last, 0); // This closes the gap that the deleted message left.
  } else if (steady && anchorFitted && !fits(steady)) {
    reveal(steady, view.scrollTop);
  }
}

/**
 * Put the drawn entries in the list. Unchanged ones stay, and so keep their focus, selection and animation.
 * @param {string[]} order
 * @param {Map<string, HTMLElement>} drawn
 */
function swapIn(order, drawn) {
  const before = shown;
  shown = new Map();
  /** @type {HTMLElement | undefined} */
  let previous;
  for (const id of order) {
    const entry = drawn.get(id) ?? before.get(id);
    if (!entry) continue;
    if (!entry.isConnected) {
      list.insertBefore(entry, previous ? previous.nextSibling : list.firstChild);
      passFocus(before.get(id), entry);
    }
    shown.set(id, entry);
    previous = entry;
  }
  /** @type {Set<Element>} */
  const kept = new Set(shown.values());
  for (const child of [...list.children]) if (!kept.has(child)) child.remove();
}

/**
 * Move the focus to the redrawn message, so that someone who plays by keyboard keeps their place.
 * @param {HTMLElement | undefined} old
 * @param {HTMLElement} fresh
 */
function passFocus(old, fresh) {
  const focused = document.activeElement;
  if (!(focused && old?.contains(focused))) return;
  const controls = [...fresh.querySelectorAll(CONTROLS)];
  const place = [...old.querySelectorAll(CONTROLS)].indexOf(focused);
  const heir =
    controls.find(({ textContent }) => textContent === focused.textContent) ?? controls[place] ?? controls[0];
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * A tall message goes to the top, where it has room to grow without moving. A short one only comes into sight.
 * @param {HTMLElement} entry
 * @param {number} least A short message is not scrolled to above this position.
 */
function reveal(entry, least) {
  const atBottom = entry.offsetTop + entry.offsetHeight - view.clientHeight;
  const isTall = entry.offsetHeight > view.clientHeight / 2;
  scrollTo(isTall ? entry.offsetTop : Math.min(entry.offsetTop, Math.max(least, atBottom)));
}

/**
 * The list is stretched if need be, so that a message which shrinks does not pull the others down.
 * @param {number} top
 */
function scrollTo(top) {
  list.style.minHeight = `calc(100% + ${Math.max(top, 0)}px)`;
  view.scrollTop = top;
}

/**
 * @param {string} viewer
 * @param {Entry} entry
 */
const isFor = (viewer, entry) => entry.kind === "day" || (entry.asker ?? viewer) === viewer;

/** @param {HTMLElement | undefined} entry */
const offsetOf = (entry) => entry?.offsetTop ?? 0;

/** @param {HTMLElement | undefined} entry */
function isInSight(entry) {
  const top = offsetOf(entry) - view.scrollTop;
  return !!entry && top < view.clientHeight && top + entry.offsetHeight > 0;
}

/** @param {HTMLElement | undefined} entry */
function fits(entry) {
  return !!entry && entry.offsetTop + entry.offsetHeight <= view.scrollTop + view.clientHeight + 1;
}
