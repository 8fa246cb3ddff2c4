// What is lit on the board: wanted cards, the chosen card, where it can go, its twin and the hint.

/** @import { Card } from "./arrangement.js" */
/** @import { Board } from "./board.js" */
/** @import { Game } from "./game.js" */
import { setAttributes } from "./dom.js";
import { word } from "./words.js";

/**
 * @param {Board} board
 * @param {Game} game
 * @param {Card | undefined} pointed
 */
export function mark(board, game, pointed) {
  const { shown } = board;
  const chosen = game.active;
  const { places, dig } = game.offerFor(chosen);
  const [hintedSpot, hintedPlace] = (!game.isWaiting && game.view.hint) || [];
  const lifted = chosen ? shown.from(chosen) : [];
  const compared = chosen ?? pointed;

  for (const [place, { button }] of board.slots) {
    const kind = board.kindOf(place);
    const [isLit, isHinted] = [places.includes(place), place === hintedPlace];
    const top = kind === "tray" ? undefined : shown.at(place).at(-1);
    toggle(button, { lit: isLit && !top, aimed: isHinted && !top });
    button.tabIndex = isLit ? 0 : -1;
    setAttributes(button, { "aria-description": isLit ? word("lit") : null });
    for (const card of shown.at(place)) {
      const node = board.sprites.get(card)?.node;
      if (!node) continue;
      const isWanted = kind !== "home" && game.view.wanted.includes(card.code);
      toggle(node, {
        wanted: isWanted,
        chosen: card === chosen || (!dig && lifted.includes(card)) || game.isTapped(card),
        doomed: dig > 0 && card !== chosen && lifted.includes(card),
        twin: card !== compared && card.code === compared?.code,
        lit: isLit && card === top,
        aimed: isHinted && card === top,
        named: kind !== "home" && Boolean(game.view.named?.includes(card.code)),
        hinted: kind !== "home" && shown.spotOf(card) === hintedSpot,
      });
      node.dataset.cost = card === chosen && dig ? `+${dig}` : "";
      setAttributes(node, {
        "aria-pressed": card === chosen ? "true" : null,
        "aria-description": isWanted ? word("wanted") : null,
      });
      node.tabIndex = (chosen ? card === chosen : game.offerFor(card).places.length) ? 0 : -1;
    }
  }
}

/**
 * @param {HTMLElement} node
 * @param {Record<string, boolean>} classes
 */
function toggle(node, classes) {
  for (const [name, isOn] of Object.entries(classes)) node.classList.toggle(name, isOn);
}
