// Makes buttons for the choices that the server offers.

/** @import { Choice } from "./types.js" */
import { element } from "./dom.js";
import { guard } from "./stray.js";

/**
 * If the choices have not changed, their buttons are left alone, so that they keep the focus.
 * @param {HTMLElement} parent
 * @param {Choice[]} choices
 * @param {(choice: Choice) => void} choose
 */
export function showChoices(parent, choices, choose) {
  if (parent.dataset.choices === JSON.stringify(choices)) return;
  parent.dataset.choices = JSON.stringify(choices);
  const buttons = choices.map((choice) =>
    element("button", { type: "button", className: "pill choice", onclick: () => choose(choice) }, choice.label),
  );
  parent.replaceChildren(...buttons);
  if (parent.offsetParent || parent.parentElement?.offsetParent) guard(parent);
}
