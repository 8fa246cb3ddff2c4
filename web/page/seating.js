// Says which seat of the tray each card has. The tray is the reserve or the cells.
// The server seats cards from the left. Once the player has dropped one on another seat, this tab keeps the seats.

/** @import { Card } from "./arrangement.js" */
import { codesIn } from "./arrangement.js";

export class Seating {
  /** @type {Map<Card, number>} */ #latest = new Map(); // A card that returns, as after Undo, prefers its old seat.
  /** @type {(Card | undefined)[]} */ #seated;
  /** @type {string[]} */ #givenCodes = [];
  #isByHand = false;
  #key;

  /**
   * @param {number} size
   * @param {number} game
   */
  constructor(size, game) {
    this.#seated = Array.from({ length: size });
    this.#key = `seats-${game}`;
  }

  /**
   * Lists the seats that are empty, or that hold this card already.
   * @param {Card} card
   */
  openTo(card) {
    return [...this.#seated.keys()].filter((seat) => (this.#seated[seat] ?? card) === card);
  }

  /**
   * Takes the seats from the server, or from this tab if the player chose them before a reload.
   * @param {string} seats
   */
  use(seats) {
    const own = this.#latest.size ? "" : inStorage((storage) => storage.getItem(this.#key));
    const sorted = (/** @type {string} */ joined) => codesIn(joined).sort().join();
    const recalled = own && sorted(own) === sorted(seats) ? own : "";
    this.#givenCodes = codesIn(recalled || (this.#isByHand ? "" : seats));
    this.#isByHand ||= Boolean(recalled);
  }

  /**
   * Keeps a seat for a card that is about to arrive, or to change seats.
   * @param {Card} card
   * @param {number} seat
   */
  reserve(card, seat) {
    const usual = this.#seated.includes(card) ? this.#seated.indexOf(card) : this.openTo(card)[0];
    this.#latest.set(card, seat);
    if (seat !== usual) [this.#isByHand, this.#givenCodes] = [true, []];
  }

  /**
   * Gives each card's seat. A card that has not been given one takes its old seat, or else the first free one.
   * @param {Card[]} cards
   */
  seat(cards) {
    const [codes, before] = [[...this.#givenCodes], this.#seated];
    for (const card of cards) {
      const old = this.#latest.get(card) ?? -1;
      const given = codes[old] === card.code ? old : codes.indexOf(card.code);
      // The server will give a newly parked card the first free seat, wherever it sat last time.
      if (given < 0 && codes.length && !before.includes(card)) this.#latest.delete(card);
      if (given < 0) continue;
      this.#latest.set(card, given);
      codes[given] = "";
    }
    const earliestFirst = [...cards].sort(
      (one, other) => Number(before.includes(other)) - Number(before.includes(one)),
    );
    this.#seated = before.map((_, seat) => earliestFirst.find((card) => this.#latest.get(card) === seat));
    for (const card of earliestFirst.filter((card) => !this.#seated.includes(card))) {
      const [seat = 0] = this.openTo(card);
      this.#seated[seat] = card;
      this.#latest.set(card, seat);
    }
    const joined = this.#seated.map((card) => card?.code ?? "--").join("");
    if (this.#isByHand) inStorage((storage) => storage.setItem(this.#key, joined));
    return cards.map((card) => this.#latest.get(card) ?? 0);
  }
}

/**
 * A browser may forbid storage. A reload then shows the server's seats.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function inStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
