// Times, by the demo's clock and in its zone, as the player's Discord would write them.

import { element } from "./dom.js";

/**
 * Each style has the letter that a timestamp in Markdown uses. `R` is relative, and `day` is for the line between days.
 * @type {Record<string, Intl.DateTimeFormatOptions>}
 */
const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
  day: { weekday: "long", day: "numeric", month: "long" },
};
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["year", 365 * 86400],
  ["month", 30 * 86400],
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

let locale = "en-GB";
let timeZone = "UTC";
let secondsAhead = 0;

/** @param {string} zone */
export function setZone(zone) {
  timeZone = zone;
}

/** @param {string} code */
export function setLocale(code) {
  locale = code;
}

/** @param {number} now in seconds */
export function setTime(now) {
  secondsAhead = now - Date.now() / 1000;
}

/**
 * @param {number} at in seconds
 * @param {string} style
 */
export function timestamp(at, style) {
  const date = new Date(at * 1000);
  const className = style === "R" ? "relative" : "";
  const words = style === "R" ? fromNow(date) : date.toLocaleString(locale, { timeZone, ...STYLES[style] });
  return element("time", { className, dateTime: date.toISOString() }, words);
}

export function refreshRelativeTimes() {
  for (const time of document.querySelectorAll("time")) {
    const words = time.className === "relative" ? fromNow(new Date(time.dateTime)) : time.textContent;
    if (time.textContent !== words) time.textContent = words;
  }
}

/** @param {Date} date */
function fromNow(date) {
  const seconds = (date.getTime() - Date.now()) / 1000 - secondsAhead;
  const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(locale).format(Math.round(seconds / length), unit);
}
