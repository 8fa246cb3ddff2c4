// Marks the board: the gold cards, the chosen card and its places, its twin, and the cards that advice points at.

/** @import { Card } from "./arrangement.js" */
/** @import { Board } from "./board.js" */
/** @import { Game } from "./game.js" */
/** @import { Advice } from "./types.js" */
import { setAttributes } from "./dom.js";
import { word } from "./words.js";

/**
 * @param {Board} board
 * @param {Game} game
 * @param {Card | undefined} pointed The card under the mouse.
 */
export function mark(board, game, pointed) {
  const { shown } = board;
  const chosen = game.active;
  const { places, dig } = game.offerFor(chosen);
  const lifted = chosen ? shown.from(chosen) : [];
  const compared = chosen ?? pointed;

  markAdvice(board, game.isWaiting ? {} : game.view);
  markPlaces(board, "lit", places);
  for (const [place, { button }] of board.slots) {
    button.tabIndex = places.includes(place) ? 0 : -1;
    setAttributes(button, { "aria-description": places.includes(place) ? word("lit") : null });
  }
  for (const [card, { node, place = "" }] of board.sprites) {
    const isWanted = board.kindOf(place) !== "home" && game.view.wanted.includes(card.code);
    node.classList.toggle("wanted", isWanted);
    node.classList.toggle("chosen", card === chosen || (!dig && lifted.includes(card)) || game.isTapped(card));
    node.classList.toggle("to-park", dig > 0 && card !== chosen && lifted.includes(card));
    node.classList.toggle("twin", card !== compared && card.code === compared?.code);
    node.dataset.dig = card === chosen && dig ? `+${dig}` : "";
    setAttributes(node, {
      "aria-pressed": card === chosen ? "true" : null,
      "aria-description": isWanted ? word("wanted") : null,
    });
    node.tabIndex = (chosen ? card === chosen : game.offerFor(card).places.length) ? 0 : -1;
  }
}

/**
 * Marks the card to move and its place, and gives a different mark to the cards that a reason names.
 * @param {Board} board
 * @param {Advice} advice
 */
export function markAdvice(board, { hint, named = [] }) {
  const cardAt = (/** @type {string} */ spot) => board.shown.cardAt(spot);
  const [hinted, namedCards] = [hint && cardAt(hint[0]), named.map(cardAt)];
  markPlaces(board, "aimed", hint ? [hint[1]] : []);
  for (const [card, { node }] of board.sprites) {
    node.classList.toggle("hinted", card === hinted);
    node.classList.toggle("named", namedCards.includes(card));
  }
}

/**
 * A place's mark goes on its top card if it has one. The tray is always marked as a whole.
 * @param {Board} board
 * @param {string} className
 * @param {string[]} places
 */
function markPlaces(board, className, places) {
  const tops = places.map((place) => (board.kindOf(place) === "tray" ? undefined : board.shown.at(place).at(-1)));
  for (const [card, { node }] of board.sprites) node.classList.toggle(className, tops.includes(card));
  for (const [place, { button }] of board.slots) {
    button.classList.toggle(className, places.includes(place) && !tops[places.indexOf(place)]);
  }
}
