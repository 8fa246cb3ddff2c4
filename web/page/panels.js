// Everything around the board: the notice below it, the row of controls, the menu and the other dialogs.

/** @import { Choice, Request, Setting, View } from "./types.js" */
import { codesIn } from "./arrangement.js";
import { showChoices } from "./choices.js";
import { byId, element, part, setAttributes } from "./dom.js";
import { clearEnding, showEnding } from "./ending.js";
import { showFacts, showTitle } from "./heading.js";
import { emphasised, plain } from "./sentences.js";
import { guard } from "./stray.js";
import { word } from "./words.js";

const STAGES = 4;
/** @type {Record<string, string>} */
const KEYS = { u: "undo", z: "undo", r: "redo", y: "redo", h: "hint" };

const menu = byId("menu", HTMLDialogElement);
const question = byId("question", HTMLDialogElement);
const chooser = byId("chooser", HTMLDialogElement);
const sharing = byId("sharing", HTMLDialogElement);
const deal = byId("deal", HTMLInputElement);
const dialogs = [menu, question, chooser, sharing];
const controls = [...document.querySelectorAll("button")].filter((button) => button.name === "action");

export class Panels {
  #ask;
  #said = "";

  /** @param {(request: Request) => void} ask */
  constructor(ask) {
    this.#ask = ask;
    part("open-menu").addEventListener("click", () => menu.showModal());
    for (const button of controls) button.addEventListener("click", () => ask({ action: button.value }));
    for (const dialog of dialogs) {
      dialog.addEventListener("click", ({ target }) => {
        const isOutside = target === dialog && !dialog.classList.contains("unseen");
        if (isOutside || (target instanceof Element && target.closest("button"))) dialog.close();
      });
    }
    deal.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !deal.value.trim()) return;
      event.preventDefault(); // Otherwise the key would also press the button that gets the focus back.
      chooser.close();
      this.#start({ request: { action: "start" } }); // With no game named, this deals the game that is on the table.
    });
    addEventListener("keydown", (event) => {
      const [key, isChord] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
      if (event.repeat || event.altKey || dialogs.some(({ open }) => open) || (isChord && !"zy".includes(key))) return;
      const action = key === "z" && event.shiftKey ? "redo" : KEYS[key];
      controls.find((button) => button.value === action)?.click();
    });
  }

  /** @param {Setting} setting */
  beginGame(setting) {
    clearEnding();
    deal.value = "";
    showTitle(setting);
    part("rules").replaceChildren(
      ...setting.rules.flatMap(([head, text]) => [element("dt", {}, head), element("dd", {}, text)]),
    );
  }

  /**
   * @param {View} view
   * @param {Setting} setting
   * @param {boolean} isNews This is true if the player has seen an earlier view of this game.
   */
  show(view, setting, isNews) {
    showFacts(view);
    showChoices(part("choices"), view.choices, this.#choose);
    if (view.menu) showChoices(part("entries"), view.menu, this.#choose);
    showEnding(view.ending, isNews, this.#choose);
    this.sayAloud(view.refused || [view.turn, view.aloud || view.said].join(" "));
    document.body.classList.toggle("four-colours", view.fourColours);
    part("scenery").style.setProperty("--stage", String(Math.floor(shareAtHome(view, setting) * STAGES)));
    if (view.question) {
      part("asked").replaceChildren(...emphasised(view.question.asked));
      showChoices(part("agree"), [view.question.yes], this.#choose);
      openDialog(question);
    }
    if (view.chooser) {
      showChoices(part("new-games"), view.chooser.games, this.#start);
      showChoices(part("open-games"), view.chooser.open, this.#choose);
      part("open-games-heading").hidden = !view.chooser.open.length;
      openDialog(chooser);
    }
  }

  /**
   * @param {string[]} actions
   * @param {boolean} isConnected
   */
  enable(actions, isConnected) {
    for (const button of controls) button.disabled = !isConnected || !actions.includes(button.value);
    for (const button of document.querySelectorAll("button.choice")) button.toggleAttribute("disabled", !isConnected);
  }

  /**
   * Shows a sentence below the board. A long one gets smaller letters, and then the board makes room for it.
   * @param {string} sentence
   */
  say(sentence, isRefusal = false) {
    const [notice, said] = [part("notice"), part("said")];
    notice.classList.toggle("refusal", isRefusal);
    if (this.#said === sentence + part("choices").dataset.choices) return;
    this.#said = sentence + part("choices").dataset.choices;
    said.replaceChildren(...emphasised(sentence));
    notice.classList.toggle("long", sentence.includes("\n") || part("choices").children.length > 1);
    notice.classList.remove("small");
    notice.classList.toggle("small", said.offsetHeight > 2.5 * Number.parseFloat(getComputedStyle(said).lineHeight));
  }

  /** @param {string} sentence */
  sayAloud(sentence) {
    part("aloud").textContent = plain(sentence);
  }

  /**
   * Replaces the whole page with the reason why its link does not work.
   * @param {string} why
   */
  close(why) {
    for (const dialog of dialogs) dialog.close();
    clearEnding();
    const notice = element("p", { className: "panel" }, ...emphasised(why));
    setAttributes(notice, { role: "alert" });
    document.body.replaceChildren(part("scenery"), notice);
    document.body.className = "closed";
  }

  /** @param {Choice} choice */
  #choose = ({ request, text }) => (text ? this.#share(text) : this.#ask(request));

  /** @param {{ request: Request }} choice */
  #start = ({ request }) => this.#ask({ ...request, deal: deal.value.trim() });

  /** @param {string} text */
  async #share(text) {
    try {
      await navigator.clipboard.writeText(text);
      this.say(word("copied"));
      this.sayAloud(word("copied"));
    } catch {
      // Browsers refuse the clipboard to a page without HTTPS, and inside some apps.
      const box = Object.assign(byId("shared-text", HTMLTextAreaElement), { value: text });
      openDialog(sharing);
      box.style.height = `${box.scrollHeight}px`;
      box.select();
    }
  }
}

/** @param {HTMLDialogElement} dialog */
function openDialog(dialog) {
  if (dialog.open) return;
  dialog.showModal();
  guard(dialog);
}

/**
 * @param {View} view
 * @param {Setting} setting
 */
function shareAtHome({ places }, setting) {
  const count = (/** @type {{ id: string }[]} */ among) => among.flatMap(({ id }) => codesIn(places[id])).length;
  return count(setting.places.filter(({ kind }) => kind === "home")) / count(setting.places);
}
