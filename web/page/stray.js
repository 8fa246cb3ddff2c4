// Ignores stray taps: ones that land on a button or a card that the player has not had time to see.
// Double taps are timed here, because not every browser counts a finger's taps in its click events.

const DOUBLE_TAP = 400; // milliseconds
const TIME_TO_SEE = 700; // milliseconds
const SAME_SPOT = 16; // pixels

let last = { x: 0, y: 0, time: -Infinity, control: /** @type {Element | null} */ (null) };
let isSecond = false;
let isStray = false;
/** @type {WeakMap<Element, number>} */ const timers = new WeakMap();

/** Says whether the newest press came soon after another in the same spot. */
export const isSecondTap = () => isSecond;

/** @param {PointerEvent} event */
const isNear = ({ x, y }) => Math.hypot(x - last.x, y - last.y) < SAME_SPOT;

/** Ignores the second half of a double tap if something else has taken the place of what the first half touched. */
export function ignoreStrayTaps() {
  addEventListener(
    "pointerdown",
    (down) => {
      const { x, y, timeStamp, target } = down;
      const control = target instanceof Element ? target.closest("button, label") : null;
      const interval = last.control?.matches(".pill") ? TIME_TO_SEE : DOUBLE_TAP;
      isSecond = timeStamp - last.time < interval && isNear(down);
      isStray = isSecond && control !== last.control;
      // A stray tap does not restart the clock, or steady tapping would be ignored for ever.
      if (!isStray) last = { x, y, time: timeStamp, control };
    },
    { capture: true },
  );
  addEventListener("pointermove", (move) => {
    if (!isNear(move)) last.time = -Infinity;
  });
  addEventListener("click", (event) => isStray && event.detail && event.stopPropagation(), { capture: true });
}

/**
 * Keeps taps off buttons that have just appeared, until the player has had time to see them.
 * @param {Element} parent
 */
export function guard(parent) {
  clearTimeout(timers.get(parent));
  parent.classList.add("unseen");
  const timer = setTimeout(() => parent.classList.remove("unseen"), TIME_TO_SEE);
  timers.set(parent, timer);
}
