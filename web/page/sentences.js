// Turns the server's sentences into nodes, with their emphasis and their times.

import { element } from "./dom.js";

/** @type {[unit: Intl.RelativeTimeFormatUnit, seconds: number][]} */
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

/**
 * Text between pairs of asterisks, or between backticks, stands out.
 * @param {string} sentence
 */
export function emphasised(sentence) {
  const parts = sentence.split(/\*\*|`/).map(withTimes);
  return parts.flatMap((nodes, index) => (index % 2 ? [element("strong", {}, ...nodes)] : nodes));
}

/** @param {string} sentence */
export const plain = (sentence) => element("p", {}, ...emphasised(sentence)).textContent;

/**
 * The server writes a moment as <t:SECONDS>. The page shows it as "in 5 minutes", and keeps that up to date.
 * @param {string} text
 * @returns {(string | HTMLElement)[]}
 */
function withTimes(text) {
  return text.split(/<t:(\d+)>/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return updateTime(element("time", { dateTime: new Date(Number(piece) * 1000).toISOString() }));
  });
}

let secondsAhead = 0;

/**
 * Times are counted from the server's clock, because this device's may be wrong.
 * @param {number} now
 */
export function setClock(now) {
  secondsAhead = now - Date.now() / 1000;
}

/** @param {HTMLTimeElement} node */
function updateTime(node) {
  const seconds = (Date.parse(node.dateTime) - Date.now()) / 1000 - secondsAhead;
  const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= 1.5 * length) ?? ["second", 1];
  node.textContent = new Intl.RelativeTimeFormat(document.documentElement.lang).format(
    Math.round(seconds / length),
    unit,
  );
  return node;
}

setInterval(() => {
  for (const node of document.querySelectorAll("time")) updateTime(node);
}, 1000);
