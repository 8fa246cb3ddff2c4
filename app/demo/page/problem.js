// The page's own messages, which report a mistake or a server that has gone.

import { byId } from "./dom.js";

const problem = byId("problem", HTMLParagraphElement);
problem.addEventListener("click", () => say(""));

/** @param {string} words or nothing, to clear it */
export function say(words) {
  problem.textContent = words;
}
