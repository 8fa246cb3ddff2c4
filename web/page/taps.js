// Double taps. The second tap is meant for what the first one touched, and not for whatever has taken its place.
// A click's own count will not do, since not every browser counts a finger's taps.

const INTERVAL = 400; // milliseconds
const REACH = 16; // pixels

let last = { x: 0, y: 0, time: -Infinity, control: /** @type {Element | null} */ (null) };
let isSecond = false;
let isStray = false;

/** Whether the newest press came soon after another in the same spot. */
export const isSecondTap = () => isSecond;

/** @param {PointerEvent} event */
const isNear = ({ x, y }) => Math.hypot(x - last.x, y - last.y) < REACH;

export function followTaps() {
  addEventListener(
    "pointerdown",
    (down) => {
      const { x, y, timeStamp, target } = down;
      const control = target instanceof Element ? target.closest("button, label") : null;
      isSecond = timeStamp - last.time < INTERVAL && isNear(down);
      isStray = isSecond && control !== last.control;
      last = { x, y, time: timeStamp, control: isSecond ? last.control : control };
    },
    { capture: true },
  );
  addEventListener("pointermove", (move) => {
    if (!isNear(move)) last.time = -Infinity;
  });
  addEventListener("click", (event) => isStray && event.detail && event.stopPropagation(), { capture: true });
}
