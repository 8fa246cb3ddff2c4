// Holds the game as the server last sent it, and what the player has done since. Only one request is under way at a
// time. Other gestures wait, and each is read against the position that the one before it led to.

/** @import { Card } from "./arrangement.js" */
/** @import { Board } from "./board.js" */
/** @import { Offer, Tap } from "./tapping.js" */
/** @import { Request, View } from "./types.js" */
import { meaningOf } from "./tapping.js";
import { word } from "./words.js";

/** @typedef {{ card: Card, to: string }} Drop */
/** @typedef {Drop | Tap | { request: Request }} Gesture */
/** @typedef {{ request: Request, shown?: Drop, asksWhy?: boolean }} Sent `shown` is drawn before it is saved. */

export const LOOK = { request: { action: "look" } };
const MOST_WAITING = 24;

export class Game {
  /** @type {Card | undefined} */ chosen;
  /** @type {Card | undefined} */ held;
  isConnected = true;
  refusal = "";
  lostMoves = 0; // A dropped connection certainly lost this many moves.
  /** @type {Gesture[]} */ #waiting = [];
  /** @type {Sent | undefined} */ #sent;
  #board;
  #saved;
  #send;
  #changed;

  /**
   * @param {Board} board
   * @param {View} view
   * @param {(request: Request) => void} send
   * @param {() => void} changed
   */
  constructor(board, view, send, changed) {
    this.view = view;
    this.#board = board;
    this.#saved = board.shown.matching(view.places);
    this.#send = send;
    this.#changed = changed;
    board.seating.use(view.seats);
    board.draw(this.#saved);
  }

  get isWaiting() {
    return this.isConnected && Boolean(this.#sent);
  }

  /** This is true if a move was on its way when the connection dropped, so that it may or may not be saved. */
  get hasDoubtfulMove() {
    return !this.isConnected && Boolean(this.#sent?.shown);
  }

  /** This is the card whose places are lit. */
  get active() {
    return this.held ?? this.chosen;
  }

  /** @param {View} view */
  receive(view) {
    const hasMovedOn = view.revision !== this.view.revision;
    if (hasMovedOn && this.isConnected) this.lostMoves = 0;
    if (hasMovedOn && !view.answers) this.chosen = undefined;
    if (!this.isConnected) this.#reconnect(view);
    this.view = view;
    this.refusal = view.refused ?? "";
    if (view.answers) {
      const { shown, asksWhy } = this.#sent ?? {};
      if (shown && !view.refused) this.#saved = this.#saved.moved(shown.card, shown.to);
      // The gestures that wait were meant for a position that will now not come about.
      if (view.refused && (hasMovedOn || !asksWhy)) this.#waiting = [];
      this.#sent = undefined;
    }
    this.#saved = this.#saved.matching(view.places);
    this.#board.seating.use(view.seats);
    this.#advance(view.refused ? "" : view.order);
  }

  /** Goes back to the position that is known to be saved. */
  disconnect() {
    if (!this.isConnected) return;
    this.lostMoves += this.#countWaitingMoves();
    this.isConnected = false;
    this.#waiting = [];
    this.chosen = undefined;
    this.#advance();
  }

  /** @param {Gesture} gesture */
  make(gesture) {
    if (gesture !== LOOK) this.refusal = "";
    if (this.isConnected && gesture !== LOOK) this.lostMoves = 0;
    if (!this.isConnected && "to" in gesture) this.lostMoves++;
    if (this.isConnected && this.#waiting.length < MOST_WAITING) this.#waiting.push(gesture);
    this.#advance();
  }

  /**
   * Picks a card up, or with no card, puts down the one that is held or chosen.
   * @param {Card} [card]
   */
  hold(card) {
    this.held = card;
    this.chosen = undefined;
    this.#advance();
  }

  /**
   * Says what a card can do. Nothing is offered while a request is under way, because the position may be changing.
   * @param {Card | undefined} card
   */
  offerFor(card) {
    return this.#savedOffer(this.#sent ? undefined : card);
  }

  /** @param {Card} card */
  isTapped(card) {
    return this.#waiting.some((gesture) => "tapped" in gesture && gesture.tapped === card);
  }

  /** @type {(card: Card | undefined) => Offer} */
  #savedOffer = (card) => {
    const spot = card ? this.#saved.spotOf(card) : "";
    const [joined, hasUsual, dig = 0] = this.view.offers[spot] ?? [];
    const places = joined?.split(" ") ?? [];
    // A tap on a hint's card must not send it anywhere but the hint's place.
    const [hinted, aim] = this.view.hint ?? [];
    return { places, usual: hasUsual ? (spot === hinted ? aim : places[0]) : undefined, dig };
  };

  /**
   * The first view after a dropped connection shows whether the move that was on its way was saved.
   * @param {View} view
   */
  #reconnect(view) {
    const card = this.#sent?.shown?.card;
    if (card && this.#saved.matching(view.places).placeOf(card) === this.#saved.placeOf(card)) this.lostMoves++;
    this.isConnected = true;
    this.#sent = undefined;
  }

  /** A tap that only chooses a card, or that repeats an earlier tap, is not a move. */
  #countWaitingMoves() {
    const moved = new Set();
    let chosen = this.chosen;
    for (const gesture of this.#waiting) {
      const { drop, choose } = "tapped" in gesture ? this.#meaningOf(gesture, chosen) : {};
      if (drop) moved.add(drop.card);
      chosen = choose;
    }
    return moved.size + this.#waiting.filter((gesture) => "to" in gesture).length;
  }

  #advance(order = "") {
    while (!this.#sent) {
      const gesture = this.#waiting.shift();
      if (!gesture) break;
      if ("request" in gesture) this.#ask(gesture);
      else if ("to" in gesture) this.#drop(gesture);
      else this.#tap(gesture);
    }
    const pending = this.isConnected ? [this.#sent?.shown, ...this.#waiting] : [];
    const drops = pending.filter((gesture) => gesture && "to" in gesture);
    let shown = this.#saved;
    for (const { card, to } of /** @type {Drop[]} */ (drops)) shown = shown.moved(card, to);
    this.#board.draw(shown, order);
    this.#changed();
  }

  /**
   * @param {Tap} tap
   * @param {Card | undefined} chosen
   */
  #meaningOf(tap, chosen) {
    // While this tap waited, an earlier one may have sent its card elsewhere.
    const tapped = tap.tapped && this.#saved.placeOf(tap.tapped) === tap.place ? tap.tapped : undefined;
    return meaningOf({ ...tap, tapped }, chosen, this.#savedOffer, this.#board);
  }

  /** @param {Tap} tap */
  #tap(tap) {
    const { drop, choose, refuse } = this.#meaningOf(tap, this.chosen);
    this.chosen = choose;
    if (drop) this.#drop(drop);
    if (!refuse) return;
    this.#board.shake(refuse);
    // The server answers a move to the card's own place with the reason why the card has no move.
    if (this.#isInPlay(refuse)) this.#ask({ request: this.#moveRequest(refuse, tap.place), asksWhy: true });
    else this.refusal = word("stays-home");
  }

  /** @param {Drop} drop */
  #drop({ card, to }) {
    this.chosen = undefined;
    if (!this.#isInPlay(card) || this.#saved.placeOf(card) === to) return; // Autoplay has moved it meanwhile.
    const { places } = this.offerFor(card);
    // A card that fits only one foundation may be dropped on any of them.
    const [home, other] = places.filter((place) => this.#board.kindOf(place) === "home");
    const target = home && !other && this.#board.kindOf(to) === "home" ? home : to;
    // A move that is not offered is sent too, so that the server can say why not.
    const shown = places.includes(target) ? { card, to: target } : undefined;
    this.#ask({ request: this.#moveRequest(card, target), shown });
  }

  /**
   * @param {Card} card
   * @param {string} target
   */
  #moveRequest(card, target) {
    const move = `${card.code}-${this.#saved.placeOf(card)}-${target}`;
    return { action: "move", move, depth: this.#saved.from(card).length - 1 };
  }

  /** @param {Sent} sent */
  #ask(sent) {
    if (sent.request.action !== "move") this.chosen = undefined;
    this.#sent = sent;
    this.#send({ revision: this.view.revision, ...sent.request });
  }

  /** @param {Card} card */
  #isInPlay(card) {
    return this.#board.kindOf(this.#saved.placeOf(card)) !== "home";
  }
}
