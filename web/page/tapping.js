// Works out what a tap means, from the places that the server offers for each card.

/** @import { Card } from "./arrangement.js" */
/** @import { Board } from "./board.js" */
/** @import { Drop } from "./game.js" */

/** @typedef {{ tapped: Card | undefined, place: string, isSecond: boolean, isByKey?: boolean }} Tap */
/** @typedef {{ places: string[], usual: string | undefined, dig: number }} Offer */
/** @typedef {{ drop?: Drop, choose?: Card, refuse?: Card }} Meaning A tap with no meaning leaves no card chosen. */

/**
 * @param {Tap} tap
 * @param {Card | undefined} chosen The card that an earlier tap chose, if there is one.
 * @param {(card: Card | undefined) => Offer} offerFor
 * @param {Board} board
 * @returns {Meaning}
 */
export function meaningOf({ tapped: card, place, isSecond, isByKey }, chosen, offerFor, board) {
  if (isSecond && card !== chosen) return { choose: chosen };
  const { places, usual, dig } = offerFor(card);
  if (card && card === chosen) return usual ? { drop: { card, to: usual } } : {};

  const [kind, litPlaces] = [board.kindOf(place), offerFor(chosen).places];
  const mayBeTarget = kind === "stack" && litPlaces.some((lit) => board.kindOf(lit) === "stack");
  const isLit = litPlaces.includes(place) && !(kind === "tray" && places.length);
  // A place that is not lit can still be meant as the target. The server then says why the card cannot go there.
  if (chosen && (isLit || kind === "home" || (mayBeTarget && !places.length))) {
    return { drop: { card: chosen, to: place } };
  }
  if (!card) return {};
  if (!places.length) return { refuse: card };

  // A keyboard cannot drag, so it must be able to choose any of a card's places. A dig shows its moves first.
  const isSure = isByKey ? places.length === 1 : !mayBeTarget || board.kindOf(usual ?? "") === "home";
  return usual && isSure && !dig ? { drop: { card, to: usual } } : { choose: card };
}
