// The game as the server last had it, and what the player has done since. One request is under way at a time, and each
// gesture is read against the position that the one before it led to.

/** @import { Card } from "./arrangement.js" */
/** @import { Board } from "./board.js" */
/** @import { Request, View } from "./types.js" */

/** @typedef {{ card: Card, to: string }} Drop */
/** @typedef {{ tapped: Card | undefined, place: string, isSecond: boolean }} Tap */
/** @typedef {Drop | Tap | { request: Request }} Gesture */

export const LOOK = { request: { action: "look" } };
const MOST_WAITING = 24;
const MOVING_ACTIONS = ["move", "undo", "redo", "rewind", "finish", "go-back"];

export class Game {
  /** @type {Card | undefined} */ chosen;
  /** @type {Card | undefined} */ held;
  isConnected = true;
  /** @type {"perhaps" | "surely" | undefined} Whether a break cost the player a move. */ unsaved;
  /** @type {Gesture[]} */ #waiting = [];
  /** @type {{ request: Request, shown?: Drop } | undefined} */ #sent;
  #board;
  #saved;
  #send;
  #changed;

  /**
   * @param {Board} board
   * @param {View} view
   * @param {(request: Request & { revision: number }) => void} send
   * @param {() => void} changed
   */
  constructor(board, view, send, changed) {
    this.view = view;
    this.#board = board;
    this.#saved = board.shown.matching(view.places);
    this.#send = send;
    this.#changed = changed;
    board.draw(this.#saved);
  }

  get isWaiting() {
    return this.isConnected && Boolean(this.#sent);
  }

  /** The card whose places are lit. */
  get active() {
    return this.held ?? this.chosen;
  }

  /** @param {View} view */
  receive(view) {
    if (!this.isConnected) this.#reconnect(view);
    else if (view.revision !== this.view.revision) this.unsaved = undefined;
    if (view.answers && !view.refused && this.#sent?.shown) {
      this.#saved = this.#saved.moved(this.#sent.shown.card, this.#sent.shown.to);
    }
    // What was meant for a position that will not come about is dropped.
    if (view.refused) this.#waiting = [];
    if (view.answers) this.#sent = undefined;
    else if (view.revision !== this.view.revision) this.chosen = undefined;
    this.view = view;
    this.#saved = this.#saved.matching(view.places);
    this.#advance(view.refused ? "" : view.order);
  }

  /** Go back to what is known to be saved. */
  disconnect() {
    if (!this.isConnected) return;
    if (this.#waiting.some(isMove)) this.unsaved = "surely";
    else if (this.#sent && isMove(this.#sent)) this.unsaved = "perhaps";
    this.isConnected = false;
    this.#waiting = [];
    this.chosen = undefined;
    this.#advance();
  }

  /** @param {Gesture} gesture */
  make(gesture) {
    if (this.isConnected && gesture !== LOOK) this.unsaved = undefined;
    else if (isMove(gesture)) this.unsaved = "surely";
    if (this.isConnected && this.#waiting.length < MOST_WAITING) this.#waiting.push(gesture);
    this.#advance();
  }

  /**
   * Take a card in hand, or none. Either way none stays chosen.
   * @param {Card} [card]
   */
  hold(card) {
    this.held = card;
    this.chosen = undefined;
    this.#advance();
  }

  /**
   * Where the card can go, the number of taps that send it to the first of those, and what digging it out costs.
   * Nothing is known while a request is under way.
   * @param {Card | undefined} card
   */
  offerFor(card) {
    const [places, taps = 0, dig = 0] = (card && !this.#sent && this.view.offers[this.#saved.spotOf(card)]) || [];
    return { places: places?.split(" ") ?? [], taps, dig };
  }

  /** @param {Card} card */
  isTapped(card) {
    return this.#waiting.some((gesture) => "tapped" in gesture && gesture.tapped === card);
  }

  /**
   * The first view after a break tells whether the request that was under way got through.
   * @param {View} view
   */
  #reconnect(view) {
    const card = this.#sent?.shown?.card;
    const hasStayed = card && this.#saved.matching(view.places).placeOf(card) === this.#saved.placeOf(card);
    const wasLost = hasStayed || view.revision === this.view.revision;
    if (this.unsaved === "perhaps") this.unsaved = wasLost ? "surely" : undefined;
    this.isConnected = true;
    this.#sent = undefined;
  }

  #advance(order = "") {
    while (!this.#sent) {
      const gesture = this.#waiting.shift();
      if (!gesture) break;
      if ("request" in gesture) this.#ask(gesture.request);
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

  /** @param {Tap} tap */
  #tap({ tapped, place, isSecond }) {
    const { chosen } = this;
    // While this tap waited, an earlier one may have sent the card elsewhere.
    const card = tapped && this.#saved.placeOf(tapped) === place && this.#isInPlay(tapped) ? tapped : undefined;
    if (isSecond && card !== chosen) return;
    const { places, taps } = this.offerFor(card);
    const [usual = ""] = places;
    // With a card chosen, this tap may have been meant as its place, and must not cost a move.
    const goesAtOnce = taps === 1 && (!chosen || this.#board.kindOf(usual) === "home");
    if (card && card === chosen) {
      this.chosen = undefined;
      if (taps) this.#drop({ card, to: usual });
    } else if (chosen && this.#meansTarget(chosen, card, place)) this.#drop({ card: chosen, to: place });
    else if (card && goesAtOnce) this.#drop({ card, to: usual });
    else this.chosen = card;
  }

  /**
   * Whether a second tap says where the chosen card is to go, and does not choose another.
   * @param {Card} chosen
   * @param {Card | undefined} card
   * @param {string} place
   */
  #meansTarget(chosen, card, place) {
    const { places } = this.offerFor(chosen);
    const kind = this.#board.kindOf(place);
    if (!places.length || place === this.#saved.placeOf(chosen)) return false;
    if (kind === "tray" && this.offerFor(card).places.length) return false;
    return places.includes(place) || kind === "home";
  }

  /** @param {Drop} drop */
  #drop({ card, to }) {
    this.chosen = undefined;
    const from = this.#saved.placeOf(card);
    if (!this.#isInPlay(card) || from === to) return; // it went by itself meanwhile
    const { places } = this.offerFor(card);
    // Any foundation will do for a card that has just one to go to.
    const [home, other] = places.filter((place) => this.#board.kindOf(place) === "home");
    const target = home && !other && this.#board.kindOf(to) === "home" ? home : to;
    const isOffered = places.includes(target);
    const request = {
      action: "move",
      move: `${card.code}-${from}-${target}`,
      depth: this.#saved.from(card).length - 1,
    };
    // One that is not offered is sent too, for the reason why not.
    this.#ask(request, isOffered ? { card, to: target } : undefined);
  }

  /**
   * @param {Request} request
   * @param {Drop} [shown]
   */
  #ask(request, shown) {
    if (request.action !== "move") this.chosen = undefined;
    this.#sent = { request, shown };
    this.#send({ ...request, revision: this.view.revision });
  }

  /** @param {Card} card */
  #isInPlay(card) {
    return this.#board.kindOf(this.#saved.placeOf(card)) !== "home";
  }
}

/** @param {Gesture} gesture */
const isMove = (gesture) => !("request" in gesture) || MOVING_ACTIONS.includes(gesture.request.action);
