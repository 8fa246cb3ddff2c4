// Turns fingers and the mouse into gestures. A tap arrives as a click, as it does from a keyboard or a screen reader.

/** @import { Card } from "./arrangement.js" */
/** @import { Board } from "./board.js" */
/** @import { Game, Gesture } from "./game.js" */
/** @import { Box } from "./layout.js" */
import { overlap } from "./layout.js";
import { isSecondTap } from "./stray.js";

const SLOP = 7; // A press becomes a drag once it has moved this many pixels.
const SLIP = 16; // A drag that never gets this far is a tap after all.
const ENOUGH = 0.12; // This share of a card must be over a place for it to be dropped there.

/**
 * @param {Board} board
 * @param {Game} game
 * @param {(card: Card | undefined) => void} point
 */
export function followPointer(board, game, point) {
  let hasDragged = false;

  board.node.addEventListener("pointerover", ({ pointerType, target }) => {
    if (pointerType === "mouse") point(board.touched(target).card);
  });
  board.node.addEventListener("pointerleave", () => point(undefined));
  board.node.addEventListener("contextmenu", (event) => event.preventDefault());

  // Without this, Chrome takes a quick drag for a fling, and swallows the tap that follows it.
  board.node.addEventListener("touchmove", (event) => hasDragged && event.preventDefault(), { passive: false });

  board.node.addEventListener("click", (click) => {
    const isByKey = !click.detail;
    if (hasDragged && !isByKey) return;
    const { card, place } = isByKey ? board.touched(click.target) : board.pressed(click);
    if (place) game.make({ tapped: card, place, isByKey, isSecond: !isByKey && isSecondTap() });
    else game.hold();
  });

  board.node.addEventListener("pointerdown", (down) => {
    const { card, place = "" } = board.pressed(down);
    if (!down.isPrimary || down.button) return;
    hasDragged = false;
    if (!card || board.kindOf(place) === "home") return;
    let furthest = 0;
    const ended = new AbortController();
    /** @type {(kind: "pointermove" | "pointerup" | "pointercancel", then: (dx: number, dy: number) => void) => void} */
    const on = (kind, then) =>
      addEventListener(
        kind,
        ({ pointerId, x, y }) => {
          if (pointerId !== down.pointerId) return;
          if (kind !== "pointermove") ended.abort();
          furthest = Math.max(furthest, Math.hypot(x - down.x, y - down.y));
          then(x - down.x, y - down.y);
        },
        { signal: ended.signal },
      );
    /** @param {Gesture} [gesture] */
    const release = (gesture) => {
      if (!hasDragged) return;
      board.letGo();
      game.held = undefined;
      if (gesture) game.make(gesture);
      else game.hold();
    };

    on("pointermove", (dx, dy) => {
      if (furthest < SLOP) return;
      if (!hasDragged) game.hold(card);
      hasDragged = true;
      board.carry(game.offerFor(card).dig ? [card] : board.shown.from(card), dx, dy);
    });
    on("pointerup", (dx, dy) => {
      if (furthest < SLIP) return release({ tapped: card, place, isSecond: isSecondTap() });
      const box = board.sprites.get(card)?.box;
      const dropped = box && { ...box, x: box.x + dx, y: box.y + dy };
      const to = dropped && landing(board, dropped);
      if (to && board.kindOf(to) === "tray") board.seatNear(card, dropped);
      release(to && to !== board.shown.placeOf(card) ? { card, to } : undefined);
    });
    on("pointercancel", () => release());
  });
}

/**
 * Finds the place that a dragged card covers most.
 * @param {Board} board
 * @param {Box} held
 */
function landing(board, held) {
  const area = held.width * held.height;
  const [best] = [...board.slots]
    .map(([place, { zone }]) => ({ place, share: overlap(held, zone) / area }))
    .filter(({ share }) => share > ENOUGH)
    .sort((one, other) => other.share - one.share);
  return best?.place;
}
