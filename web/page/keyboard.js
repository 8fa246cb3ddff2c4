// Lets the arrow keys go from card to card, and keeps the focus where the play is.

/** @import { Board } from "./board.js" */
/** @import { Game } from "./game.js" */

/** @type {Record<string, [x: number, y: number]>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS = 3; // Distance across an arrow's direction counts this many times more than distance along it.

let usesKeys = false;
addEventListener("keydown", () => {
  usesKeys = true;
});
addEventListener("pointerdown", () => {
  usesKeys = false;
});

/**
 * Gives the focus to the board if its holder is gone or disabled. On a card, an extra Enter would make a move.
 * @param {Board} board
 */
export function keepFocus(board) {
  const isLost = document.activeElement?.matches("body, :disabled, [hidden] *, [hidden]");
  if (usesKeys && isLost) board.node.focus();
}

/**
 * @param {Board} board
 * @param {Game} game
 */
export function followKeys(board, game) {
  board.node.addEventListener("keydown", (event) => {
    const [way, from] = [WAYS[event.key], event.target];
    if (event.key === "Escape" && game.chosen) {
      board.sprites.get(game.chosen)?.node.focus();
      game.hold();
    } else if (way && from instanceof HTMLElement) {
      event.preventDefault();
      const first = [...board.sprites.values()].find(({ node }) => node.tabIndex === 0)?.node;
      ((from === board.node && first) || nearest(board, from, way))?.focus();
    } else if (event.key === "Enter" && event.repeat) event.preventDefault(); // A held key must not play on.
  });
  // After a key has chosen a card, focus its first lit place. A click from a key has no count in `detail`.
  board.node.addEventListener("click", ({ detail }) => {
    const { usual, dig } = game.offerFor(game.chosen);
    if (detail || (usual && dig)) return;
    [...board.slots.values()].find(({ button }) => button.tabIndex === 0)?.button.focus();
  });
}

/**
 * Finds the nearest card or place in a direction.
 * @param {Board} board
 * @param {HTMLElement} from
 * @param {[number, number]} way
 */
function nearest(board, from, [x, y]) {
  const start = from.getBoundingClientRect();
  /** @type {NodeListOf<HTMLElement>} */
  const all = board.node.querySelectorAll(".card:not([inert]), .slot.empty, .slot.tray.lit");
  const measured = [...all].map((node) => {
    const { left, top } = node.getBoundingClientRect();
    const [dx, dy] = [left - start.left, top - start.top];
    return { node, ahead: dx * x + dy * y, across: Math.abs(dx * y + dy * x) };
  });
  const distance = (/** @type {(typeof measured)[0]} */ { ahead, across }) => ahead + SIDEWAYS * across;
  return measured.filter(({ ahead }) => ahead > 5).sort((one, other) => distance(one) - distance(other))[0]?.node;
}
