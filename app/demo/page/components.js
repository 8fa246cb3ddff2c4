// The bot's components, as elements. Each element's class is its component's kind.

/** @import { Button, Component, Select } from "./types.js" */
import { element, linkTo } from "./dom.js";
import { drawMarkup } from "./markup.js";

const SHORT_LABEL = 36; // A label with more characters may be cut off.

/** @typedef {(control: string) => Promise<void>} Tap */

/**
 * @param {Component} part
 * @param {Tap} tap
 * @returns {HTMLElement}
 */
export function drawComponent(part, tap) {
  const className = part.kind;
  switch (part.kind) {
    case "text":
      return element("div", { className }, ...part.nodes.map(drawMarkup));
    case "gallery":
      return element("div", { className }, ...part.pictures.map(({ src, alt }) => element("img", { src, alt })));
    case "row":
    case "section":
      return element("div", { className }, ...part.children.map((child) => drawComponent(child, tap)));
    case "button":
      return drawButton(part, tap);
    case "select":
      return drawSelect(part, tap);
  }
}

/**
 * @param {Button} part
 * @param {Tap} tap
 */
function drawButton({ label, emoji, style, disabled, control, href }, tap) {
  const className = `button ${style}`;
  const face = [...(emoji ? [drawMarkup(emoji)] : []), ...(label ? [element("span", {}, label)] : [])];
  if (href && !disabled) return element("a", { className, ...linkTo(href) }, ...face);
  const button = element("button", { className, type: "button", disabled, value: control ?? "" }, ...face);
  if (label.length > SHORT_LABEL) button.title = label;
  button.addEventListener("click", () => whileBusy(button, () => tap(button.value)));
  return button;
}

/**
 * @param {Select} part
 * @param {Tap} tap
 */
function drawSelect({ placeholder, disabled, options }, tap) {
  const select = element(
    "select",
    { className: "select", disabled, ariaLabel: placeholder },
    element("option", { value: "", hidden: true }, placeholder),
    ...options.map(({ label, control, chosen }) => element("option", { value: control, selected: chosen }, label)),
  );
  const atRest = select.value;
  select.addEventListener("change", async () => {
    await whileBusy(select, () => tap(select.value));
    select.value = atRest; // The answer may have been a new message, which leaves this one as it was.
  });
  return select;
}

/**
 * @param {HTMLElement} control
 * @param {() => Promise<void>} work
 */
async function whileBusy(control, work) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  await work();
  control.ariaBusy = null;
}
