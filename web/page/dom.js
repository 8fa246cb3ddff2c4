// Making and finding elements. A string always becomes text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}.`);
  return found;
}

/**
 * For roles and ARIA, which Firefox has as properties only from 119. Null takes an attribute away.
 * @param {Element} node
 * @param {Record<string, string | null>} attributes
 */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}

/** @param {string} href */
export const linkTo = (href) => ({ href, target: "_blank", rel: "noreferrer" });

/**
 * What is between pairs of asterisks, or between backticks, stands out.
 * @param {string} sentence
 */
export function emphasised(sentence) {
  const parts = inLocalTime(sentence).split(/\*\*|`/);
  return parts.map((text, index) => (index % 2 ? element("strong", {}, text) : text));
}

/**
 * The server writes a moment as <t:SECONDS>. It is in the page's language, as the reader's country writes that.
 * @param {string} sentence
 */
export function inLocalTime(sentence) {
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((own) => own.split("-")[0] === lang.split("-")[0]) ?? lang;
  return sentence.replace(/<t:(\d+)>/g, (_, seconds) =>
    new Date(seconds * 1000).toLocaleString(locale, { weekday: "short", hour: "numeric", minute: "2-digit" }),
  );
}
