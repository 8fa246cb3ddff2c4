// In a race, a strip above the board shows how far the player and the leading rivals have got.

/** @import { Lane } from "./types.js" */
import { element, part, setAttributes } from "./dom.js";

const strip = part("lanes");

/**
 * The strip's items are kept from one call to the next, so that their bars slide.
 * @param {Lane[]} lanes
 */
export function showLanes(lanes) {
  strip.hidden = !lanes.length;
  while (strip.children.length > lanes.length) strip.lastElementChild?.remove();
  for (const [index, { name, figure, share, aloud, own, out }] of lanes.entries()) {
    const item = strip.querySelectorAll("li")[index] ?? strip.appendChild(element("li"));
    item.replaceChildren(element("bdi", {}, name), figure);
    item.classList.toggle("own", own);
    item.classList.toggle("out", out);
    item.style.setProperty("--share", String(share));
    setAttributes(item, { "aria-label": aloud });
  }
}
