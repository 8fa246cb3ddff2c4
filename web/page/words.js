// The page's own words, which render/table/labels.py has. They are in the browser's language until the server has said
// what the player's is.

/** @type {Record<string, string>} */ let words = {};

/** @param {string} name */
export const word = (name) => words[name] ?? "";

/**
 * @param {string} language
 * @param {Record<string, string>} itsWords
 */
export function speak(language, itsWords) {
  words = itsWords;
  document.documentElement.lang = language;
  /** @type {NodeListOf<HTMLElement>} */ const nodes = document.querySelectorAll("[data-word], [data-label]");
  for (const node of nodes) {
    if (node.dataset.word) node.textContent = word(node.dataset.word);
    if (node.dataset.label) node.setAttribute("aria-label", word(node.dataset.label));
  }
}
