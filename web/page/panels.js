// All that is around the board: the heading, what is said, the buttons, questions and the ending.

/** @import { Choice, Ending, Request, Setting, View } from "./types.js" */
import { codesIn } from "./arrangement.js";
import { byId, element, emphasised, inLocalTime, setAttributes } from "./dom.js";
import { atRest, celebrate } from "./motion.js";
import { word } from "./words.js";

const STAGES = 4;
const SOMETIMES = ["coach", "stop-coach", "puzzle"]; // in the menu, which otherwise keeps its buttons in place
/** @type {Record<string, string>} */
const KEYS = { u: "undo", z: "undo", r: "redo", y: "redo", h: "hint" };

/** @param {string} id */
const part = (id) => byId(id, HTMLElement);
const question = byId("question", HTMLDialogElement);
const menu = byId("menu", HTMLDialogElement);
const actionButtons = [...document.querySelectorAll("button")].filter((button) => button.name === "action");

export class Panels {
  #ask;
  /** @type {Ending | undefined} */ #ending;

  /** @param {(request: Request) => void} ask */
  constructor(ask) {
    this.#ask = ask;
    part("open-menu").addEventListener("click", () => menu.showModal());
    for (const button of actionButtons) button.addEventListener("click", () => ask({ action: button.value }));
    for (const dialog of [menu, question]) {
      dialog.addEventListener("click", ({ target }) => {
        if (target === dialog || (target instanceof Element && target.closest("button"))) dialog.close();
      });
    }
    addEventListener("keydown", (event) => {
      const isChord = event.ctrlKey || event.metaKey;
      const key = event.key.toLowerCase();
      if (event.repeat || event.altKey || menu.open || question.open || (isChord && !"zy".includes(key))) return;
      const action = key === "z" && event.shiftKey ? "redo" : KEYS[key];
      actionButtons.find((button) => button.value === action)?.click();
    });
  }

  /** @param {Setting} setting */
  set({ title, family, rules }) {
    document.title = title;
    display(part("title"), title);
    document.documentElement.dataset.family = family;
    part("rules").replaceChildren(
      ...rules.flatMap(([head, text]) => [element("dt", {}, head), element("dd", {}, text)]),
    );
  }

  /**
   * @param {View} view
   * @param {Setting} setting
   * @param {boolean} isNews Whether the player saw the game before this.
   */
  show(view, setting, isNews) {
    part("facts").textContent = view.facts;
    part("score").textContent = String(view.score);
    part("par").textContent = String(view.par ?? "–");
    this.#offer(part("choices"), view.choices);
    part("aloud").textContent = view.refused || inLocalTime([view.turn, view.aloud].join(" "));
    document.body.classList.toggle("four-colours", view.fourColours);
    part("scenery").style.setProperty("--stage", String(Math.floor(shareAtHome(view, setting) * STAGES)));
    if (view.question) {
      part("asked").replaceChildren(...emphasised(view.question.asked));
      this.#offer(part("agree"), [view.question.yes]);
      if (!question.open) question.showModal();
    }
    this.#end(view.ending, isNews);
  }

  /**
   * @param {string[]} actions
   * @param {boolean} isConnected
   */
  enable(actions, isConnected) {
    for (const button of actionButtons) {
      button.disabled = !isConnected || !actions.includes(button.value);
      button.hidden = SOMETIMES.includes(button.value) && !actions.includes(button.value);
    }
    for (const button of document.querySelectorAll("button.choice")) button.toggleAttribute("disabled", !isConnected);
  }

  /** @param {string} sentence */
  say(sentence, isRefusal = false) {
    part("said").replaceChildren(...emphasised(sentence));
    part("notice").classList.toggle("refusal", isRefusal);
    part("notice").classList.toggle("long", sentence.includes("\n"));
    part("notice").hidden = !sentence && !part("choices").children.length;
  }

  /** @param {string} sentence */
  sayAloud(sentence) {
    part("aloud").textContent = sentence.replaceAll("**", "");
  }

  /** @param {"connecting" | "saved" | "saving" | "reconnecting"} state */
  showSaving(state) {
    part("saving").textContent = word(state);
    document.body.dataset.saving = state;
  }

  /** @param {string} why */
  close(why) {
    for (const dialog of [menu, question]) dialog.close();
    const notice = element("p", { className: "panel" }, ...emphasised(why));
    setAttributes(notice, { role: "alert" });
    document.body.replaceChildren(part("scenery"), notice);
    document.body.className = "closed";
  }

  /**
   * @param {Ending | undefined} ending
   * @param {boolean} isNews
   */
  async #end(ending, isNews) {
    const hasJustEnded = !this.#ending;
    this.#ending = ending;
    if (!ending) part("ending").hidden = true;
    if (!ending) return;
    display(part("cheer"), ending.cheer);
    part("headline").replaceChildren(...emphasised(ending.headline));
    part("result").replaceChildren(...ending.lines.map((line) => element("p", {}, ...emphasised(line))));
    this.#offer(part("onward"), ending.choices);
    if (!hasJustEnded) return;
    await atRest(part("boards"));
    if (!this.#ending) return;
    part("ending").hidden = false;
    part("ending").focus();
    if (ending.won && isNews) celebrate(part("confetti"));
  }

  /**
   * Buttons that are there already stay, so that one keeps the focus.
   * @param {HTMLElement} parent
   * @param {Choice[]} choices
   */
  #offer(parent, choices) {
    if (parent.dataset.choices === JSON.stringify(choices)) return;
    parent.dataset.choices = JSON.stringify(choices);
    const buttons = choices.map(({ label, request, text }) => {
      const onclick = () => (text ? this.#share(text) : this.#ask(request));
      return element("button", { type: "button", className: "pill choice", onclick }, label);
    });
    parent.replaceChildren(...buttons);
  }

  /** @param {string} text */
  async #share(text) {
    await navigator.clipboard.writeText(text);
    this.say(word("copied"));
    this.sayAloud(word("copied"));
  }
}

/**
 * In the family's own font, which has only the letters of western Europe, or else all in the plain one.
 * @param {HTMLElement} node
 * @param {string} text
 */
function display(node, text) {
  node.textContent = text;
  node.style.setProperty("--letters", String(text.length));
  node.style.fontFamily = /[^ -ÿŒœ\p{P}\s]/u.test(text) ? "inherit" : "";
}

/**
 * @param {View} view
 * @param {Setting} setting
 */
function shareAtHome({ places }, setting) {
  const count = (/** @type {{ id: string }[]} */ among) => among.flatMap(({ id }) => codesIn(places[id])).length;
  return count(setting.places.filter(({ kind }) => kind === "home")) / count(setting.places);
}
