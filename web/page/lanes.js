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
  while (strip.children.length < lanes.length) strip.append(element("li", {}, element("bdi"), element("b")));
  for (const [index, item] of strip.querySelectorAll("li").entries()) {
    const { name, figure, share, aloud, own, out } = lanes[index];
    item.children[0].textContent = name;
    item.children[1].textContent = figure;
    item.classList.toggle("own", own);
    item.classList.toggle("out", out);
    item.style.setProperty("--share", String(share));
    setAttributes(item, { "aria-label": aloud });
  }
}
