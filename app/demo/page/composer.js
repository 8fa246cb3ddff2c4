// The box in which commands are typed or picked. The server reads the line, and says what could come next.

/** @import { Suggestion } from "./types.js" */
import { byId, element } from "./dom.js";
import { say } from "./problem.js";

const form = byId("composer", HTMLFormElement);
const input = byId("line", HTMLInputElement);
const menu = byId("suggestions", HTMLDivElement);

/** @param {string} name */
export function address(name) {
  input.placeholder = `${name}, type / for commands`;
}

/** @param {{ send: (line: string) => Promise<unknown>, suggest: (line: string) => Promise<Suggestion[]> }} server */
export function startComposer(server) {
  /** @type {Suggestion[]} */
  let offered = [];
  let marked = -1;
  let latest = 0; // Requests are numbered, so that a slow answer cannot replace a newer one.

  /** @param {Suggestion[]} suggestions */
  function offer(suggestions) {
    latest++;
    offered = suggestions;
    menu.replaceChildren(...suggestions.map(drawSuggestion));
    menu.hidden = !suggestions.length;
    menu.scrollTop = 0;
    input.ariaExpanded = String(!menu.hidden);
    mark(-1);
  }

  /**
   * @param {Suggestion} suggestion
   * @param {number} index
   */
  function drawSuggestion({ label, detail, line }, index) {
    const properties = { id: `suggestion-${index}`, role: "option", onclick: () => write(line) };
    return element("div", properties, element("strong", {}, label), " ", element("span", {}, detail));
  }

  /** @param {number} index */
  function mark(index) {
    marked = index;
    for (const [place, option] of [...menu.children].entries()) option.ariaSelected = String(place === index);
    menu.children[index]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", menu.children[index]?.id ?? "");
  }

  async function refresh() {
    const asked = ++latest;
    mark(-1);
    const suggestions = input.value ? await server.suggest(input.value).catch(() => []) : [];
    if (asked === latest) offer(suggestions);
  }

  /** @param {string} line */
  function write(line) {
    say("");
    input.value = line;
    input.focus();
    input.scrollLeft = input.scrollWidth;
    refresh();
  }

  input.addEventListener("input", () => {
    say("");
    refresh();
  });
  input.addEventListener("click", refresh);
  input.addEventListener("blur", () => offer([]));
  input.addEventListener("keydown", (event) => {
    const picked = offered[event.key === "Tab" && !event.shiftKey ? Math.max(marked, 0) : marked];
    if (event.isComposing || !offered.length) return;
    if (event.key === "ArrowDown") mark((marked + 1) % offered.length);
    else if (event.key === "ArrowUp") mark((marked > 0 ? marked : offered.length) - 1);
    else if (event.key === "Escape") offer([]);
    else if (picked && (event.key === "Tab" || event.key === "Enter")) write(picked.line);
    else return;
    event.preventDefault();
  });

  // Pressing a suggestion or a button must not take the focus, which would close the menu under the finger.
  form.addEventListener("mousedown", (event) => event.target === input || event.preventDefault());
  byId("commands", HTMLButtonElement).addEventListener("click", () => write(input.value === "/" ? "" : "/"));

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const line = input.value;
    if (!line.trim()) return;
    input.value = "";
    offer([]);
    say("");
    await server.send(line).catch((/** @type {Error} */ error) => {
      if (!input.value) write(line);
      say(error.message);
    });
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && document.activeElement !== input) input.focus();
  });
}
