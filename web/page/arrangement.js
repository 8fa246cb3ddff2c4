// Says which card lies where. A card is one object for a whole game, so that it can be followed as it moves.

/** @import { Places } from "./types.js" */

/** @typedef {{ readonly code: string }} Card */

/**
 * Splits a string of cards, such as "7HTS", into their codes.
 * @param {string} joined
 */
export const codesIn = (joined = "") => /** @type {string[]} */ (joined.match(/../g) ?? []);

export class Arrangement {
  #stacks;

  /**
   * @param {Set<string>} stacks The places whose cards lie on one another in view.
   * @param {Map<string, Card[]>} cards The cards in each place, from the bottom up.
   */
  constructor(stacks, cards = new Map()) {
    this.#stacks = stacks;
    this.cards = cards;
  }

  /** @param {string} place */
  at(place) {
    return this.cards.get(place) ?? [];
  }

  /** @param {Card} card */
  placeOf(card) {
    for (const [place, cards] of this.cards) if (cards.includes(card)) return place;
    return "";
  }

  /**
   * Lists a card and the cards that lie on it.
   * @param {Card} card
   */
  from(card) {
    const place = this.placeOf(card);
    return this.#stacks.has(place) ? this.at(place).slice(this.at(place).indexOf(card)) : [card];
  }

  /**
   * Names a card as the server does: by its code, its place, and the number of cards on it.
   * @param {Card} card
   */
  spotOf(card) {
    return `${card.code}-${this.placeOf(card)}-${this.from(card).length - 1}`;
  }

  /**
   * Finds the card that the server names in that way.
   * @param {string} spot
   */
  cardAt(spot) {
    return this.at(spot.split("-")[1] ?? "").find((card) => this.spotOf(card) === spot);
  }

  /**
   * Gives the arrangement after a move. Only the server knows whether the move is legal.
   * @param {Card} card
   * @param {string} target
   */
  moved(card, target) {
    const source = this.placeOf(card);
    const lifted = this.#stacks.has(target) ? this.from(card) : [card];
    const left = this.at(source).filter((other) => !lifted.includes(other));
    const cards = new Map(this.cards).set(source, left);
    return new Arrangement(this.#stacks, cards.set(target, [...(cards.get(target) ?? []), ...lifted]));
  }

  /**
   * Arranges these cards as the server has them. A twin that can stay where it is does not swap with the other.
   * @param {Places} places
   */
  matching(places) {
    const loose = new Set([...this.cards.values()].flat());
    /** @type {(among: Iterable<Card>, code: string) => Card | undefined} */
    const take = (among, code) => [...among].find((card) => card.code === code && loose.delete(card));
    const kept = Object.entries(places).map(([place, joined]) => ({
      place,
      found: codesIn(joined).map((code) => take(this.at(place), code) ?? code),
    }));
    /** @type {(card: Card | string) => Card} */
    const fill = (card) => (typeof card === "string" ? (take(loose, card) ?? { code: card }) : card);
    return new Arrangement(this.#stacks, new Map(kept.map(({ place, found }) => [place, found.map(fill)])));
  }
}
