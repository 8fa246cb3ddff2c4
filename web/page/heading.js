// The heading shows the game's name, its deal, the moves against par, and whether the game is saved.

/** @import { Setting, View } from "./types.js" */
import { part } from "./dom.js";
import { word } from "./words.js";

const LINES = ["title", "facts", "cheer"];

addEventListener("resize", fitLines);
document.fonts.addEventListener("loadingdone", fitLines);

/** @param {Setting} setting */
export function showTitle({ title, family }) {
  document.title = title;
  document.documentElement.dataset.family = family;
  showInTitleFont(part("title"), title);
}

/** @param {View} view */
export function showFacts({ facts, moves, par }) {
  const isChanged = facts !== part("facts").textContent;
  part("facts").textContent = facts;
  part("moves").textContent = String(moves);
  part("par").textContent = par ?? "–";
  if (isChanged) fitLines();
}

/** @param {"connecting" | "saved" | "saving" | "reconnecting"} state */
export function showSaving(state) {
  part("saving").textContent = word(state);
  document.body.dataset.saving = state;
}

/**
 * The title font has only the letters of western Europe, so text with any other letter is shown in the plain font.
 * @param {HTMLElement} node
 * @param {string} text
 */
export function showInTitleFont(node, text) {
  node.textContent = text;
  node.style.fontFamily = /[^ -ÿŒœ\p{P}\s]/u.test(text) ? "inherit" : "";
  fitLines();
}

/** Shrinks the letters of each line that would otherwise be cut off. */
export function fitLines() {
  const lines = LINES.flatMap((id) => document.getElementById(id) ?? []);
  for (const line of lines) line.style.setProperty("--fit", "1");
  const fits = lines.map(({ clientWidth, scrollWidth }) =>
    scrollWidth > clientWidth ? (clientWidth - 4) / scrollWidth : 1,
  );
  for (const [index, line] of lines.entries()) line.style.setProperty("--fit", String(fits[index]));
}
