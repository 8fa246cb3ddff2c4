// Animates cards, and the confetti for a win.

import { element } from "./dom.js";

const GLIDE = 240; // milliseconds
const SHAKE = 320;
const STAGGER = 85;
const LONGEST_CASCADE = 2200;
const IN_THE_AIR = 500; // This z-index is above every card at rest.
const CONFETTI = 36;
const MOTIFS = 4;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Says how long a card waits before it sets off, when several fly one after another.
 * @param {number} index
 * @param {number} count
 */
export const delayOf = (index, count) => index * Math.min(STAGGER, LONGEST_CASCADE / count);

/**
 * Glides a card from where it was drawn to where its style now puts it.
 * @param {HTMLElement} node
 * @param {{ transform: string, zIndex: string }} from
 * @param {number} level The card's position in its pile.
 * @param {number} delay
 */
export function glide(node, from, level, delay) {
  for (const earlier of node.getAnimations()) earlier.cancel();
  if (stillness.matches) return;
  const zIndex = IN_THE_AIR + level;
  const frames = [from, { zIndex, offset: 0.001 }, { transform: node.style.transform, zIndex }];
  node.animate(frames, { duration: GLIDE, delay, easing: "cubic-bezier(.25,.7,.3,1)", fill: "backwards" });
}

/** @param {HTMLElement} card */
export function shake(card) {
  const frames = [0, -9, 8, -5, 3, 0].map((percent) => ({ transform: `translateX(${percent}%)` }));
  if (!stillness.matches) card.firstElementChild?.animate(frames, SHAKE);
}

/**
 * Says whether a card has set off and not yet landed.
 * @param {Element} node
 */
export const isFlying = (node) => node.getAnimations().some(({ effect }) => effect?.getComputedTiming().progress);

/** @param {HTMLElement} within */
export const atRest = (within) => Promise.allSettled(within.getAnimations({ subtree: true }).map((a) => a.finished));

/** @param {HTMLElement} sky */
export function celebrate(sky) {
  if (stillness.matches) return;
  for (let n = 0; n < CONFETTI; n++) {
    const motif = sky.appendChild(element("i"));
    const [x, rise, spin] = [(Math.random() - 0.5) * 110, 55 + Math.random() * 45, (Math.random() - 0.5) * 500];
    motif.style.setProperty("--motif", `var(--motif-${n % MOTIFS})`);
    const frames = [
      { transform: `translate(${x / 4}vw, 0) scale(.4)`, easing: "cubic-bezier(.1,.7,.4,1)" },
      { transform: `translate(${x * 0.7}vw, -${rise}vh) rotate(${spin / 2}deg)`, offset: 0.35, easing: "ease-in" },
      { transform: `translate(${x}vw, 0) rotate(${spin}deg)` },
    ];
    motif.animate(frames, { duration: 2600 + Math.random() * 1200, delay: n * 25 }).onfinish = () => motif.remove();
  }
}
