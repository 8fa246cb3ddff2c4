// These are the messages between the page and the server. web/views.py fills in each field.

/** @typedef {{ id: string, kind: "home" | "tray" | "stack", name: string, suit?: string, label?: string, way?: string }} Place */
/** @typedef {{ rank: string, suit: string, name: string, court: boolean }} Face */
/** @typedef {{ action: string, revision?: number, move?: string, depth?: number, deal?: string }} Request A choice may add fields. */
/** @typedef {{ label: string, request: Request, text?: string }} Choice */
/** @typedef {[places: string, hasUsual: number, dig?: number]} Destinations */
/** @typedef {Record<string, string>} Places */
/** @typedef {{ caption: string, moves: [card: string, from: string, to: string][] }} Step */
/** @typedef {{ name: string, dealt: string, start: Places, steps: Step[] }} Replay */
/** @typedef {{ hint?: [spot: string, place: string] | null, named?: string[] }} Advice */
/** @typedef {Advice & { turns: number, label: string, caption: string, said: string, places: Places, seats: string, retry: Choice }} Finding */
/** @typedef {{ summary: string, more?: string, findings: Finding[], replays: Replay[] }} Review */
/** @typedef {{ name: string, figure: string, share: number, aloud: string, own: boolean, out: boolean }} Lane */
/** @typedef {{ won: boolean, cheer: string, headline: string, lines: string[], choices: Choice[] }} Ending */

/**
 * @typedef {object} Setting
 * @property {number} game
 * @property {number} now The time on the server, in seconds.
 * @property {string} language
 * @property {Record<string, string>} words
 * @property {string} title
 * @property {string} family
 * @property {Place[]} places
 * @property {number} traySize
 * @property {boolean} trayLeads The tray belongs at the top left, and the foundations at the top right.
 * @property {number} stackRoom
 * @property {Record<string, Face>} faces
 * @property {[heading: string, text: string][]} rules
 */

/**
 * @typedef {object} View
 * @property {number} revision
 * @property {string} facts
 * @property {number} moves
 * @property {string | null} par
 * @property {boolean} fourColours
 * @property {Places} places
 * @property {string} seats
 * @property {string[]} wanted
 * @property {Record<string, Destinations>} offers
 * @property {string} order
 * @property {string[]} can
 * @property {string} said
 * @property {string} aloud This is `said` for a screen reader, if that differs.
 * @property {string} turn
 * @property {[spot: string, place: string] | null} hint
 * @property {Choice[]} choices
 * @property {Choice[]} [menu] It is sent only when it changes.
 * @property {{ games: Choice[], open: Choice[] }} [chooser]
 * @property {Lane[]} [lanes] A race has them. When a rival moves, they also come as a message of their own.
 * @property {string[]} [named]
 * @property {Setting} [setting]
 * @property {boolean} [answers]
 * @property {string} [refused]
 * @property {{ asked: string, yes: Choice }} [question]
 * @property {Ending} [ending]
 * @property {Review} [review]
 */

export {};
