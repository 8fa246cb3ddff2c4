// What the channel lists: messages, and the lines between days.

/** @import { Entry, Message } from "./types.js" */
import { timestamp } from "./clock.js";
import { drawComponent } from "./components.js";
import { element } from "./dom.js";

/** @typedef {(action: "tap" | "dismiss", fields: Record<string, string>) => Promise<void>} Act */

/**
 * Draw an entry and decode its pictures, so that it has its full size and does not flash when it is shown.
 * @param {Entry} entry
 * @param {Act} act
 */
export async function drawEntry(entry, act) {
  const drawn =
    entry.kind === "day" ? element("p", { className: "day" }, timestamp(entry.at, "day")) : drawMessage(entry, act);
  drawn.dataset.id = entry.id;
  await Promise.allSettled([...drawn.querySelectorAll("img")].map((picture) => picture.decode()));
  return drawn;
}

/**
 * @param {Message} message
 * @param {Act} act
 */
function drawMessage(message, act) {
  /** @param {string} control */
  const tap = (control) => act("tap", { message: message.id, control });
  const parts = message.loading
    ? [element("p", { className: "thinking" }, "Thinking…")]
    : message.components.map((part) => drawComponent(part, tap));
  const article = element(
    "article",
    { className: message.private ? "message private" : "message" },
    ...(message.cause ? [element("p", { className: "cause" }, message.cause)] : []),
    element("p", { className: "byline" }, element("strong", {}, "Solitaire"), timestamp(message.at, "t")),
    element("div", { className: "components" }, ...parts),
  );
  if (message.private) {
    const onclick = () => act("dismiss", { message: message.id });
    const dismiss = element("button", { type: "button", onclick }, "Dismiss");
    article.append(element("p", { className: "privacy" }, "Only you can see this · ", dismiss));
  }
  return article;
}
