// What the server sends, and what it takes. web/views.py fills in each field.

/** @typedef {{ id: string, kind: "home" | "tray" | "stack", name: string, suit?: string, label?: string, way?: string }} Place */
/** @typedef {{ rank: string, suit: string, name: string, court: boolean }} Face */
/** @typedef {{ action: string, move?: string, depth?: number, turns?: number, rules?: string, confirmed?: boolean }} Request */
/** @typedef {{ label: string, request: Request, text?: string }} Choice */
/** @typedef {[places: string, taps: number, dig: number]} Offer */
/** @typedef {Record<string, string>} Places */
/** @typedef {{ caption: string, moves: [card: string, from: string, to: string][] }} Step */
/** @typedef {{ name: string, dealt: string, start: Places, steps: Step[] }} Replay */
/** @typedef {{ turn: number, said: string, named: string[], retry: Choice }} Finding */
/** @typedef {{ summary: string, findings: Finding[], replays: Replay[] }} Review */
/** @typedef {{ won: boolean, cheer: string, headline: string, lines: string[], choices: Choice[] }} Ending */

/**
 * @typedef {object} Setting
 * @property {number} game
 * @property {string} language
 * @property {Record<string, string>} words
 * @property {string} title
 * @property {string} family
 * @property {Place[]} places
 * @property {number} traySize
 * @property {number} stackRoom
 * @property {Record<string, Face>} faces
 * @property {[heading: string, text: string][]} rules
 * @property {string[]} digs
 */

/**
 * @typedef {object} View
 * @property {number} revision
 * @property {string} facts
 * @property {number} score
 * @property {number | null} par
 * @property {boolean} fourColours
 * @property {Places} places
 * @property {string[]} wanted
 * @property {Record<string, Offer>} offers
 * @property {string} order
 * @property {string[]} can
 * @property {string} said
 * @property {string} aloud
 * @property {string} turn
 * @property {[spot: string, place: string] | null} hint
 * @property {Choice[]} choices
 * @property {string[]} [named]
 * @property {Setting} [setting]
 * @property {boolean} [answers]
 * @property {string} [refused]
 * @property {{ asked: string, yes: Choice }} [question]
 * @property {Ending} [ending]
 * @property {Review} [review]
 */

export {};
