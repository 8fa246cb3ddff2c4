// Holds the page's own words, which come from render/table/labels.py. They are in the browser's language until the
// server sends them in the player's.

/** @type {Record<string, string>} */ let words = {};

/** @param {string} name */
export const word = (name) => words[name] ?? "";

/**
 * Gives a sentence with a number in it, in the plural form that suits the number.
 * @param {string} name
 * @param {number} count
 */
export function counted(name, count) {
  const form = new Intl.PluralRules(document.documentElement.lang).select(count);
  return word(`${name}-${form}`).replace("{count}", String(count));
}

/**
 * Puts the page into a language.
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
