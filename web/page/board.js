// Draws an arrangement of cards, with a button for each place and each card.

/** @import { Card } from "./arrangement.js" */
/** @import { Box } from "./layout.js" */
/** @import { Place, Setting } from "./types.js" */
import { Arrangement, codesIn } from "./arrangement.js";
import { element, setAttributes } from "./dom.js";
import { around, layOut, overlap, stacked } from "./layout.js";
import { delayOf, glide, isFlying, shake } from "./motion.js";
import { Seating } from "./seating.js";
import { word } from "./words.js";

const KEEPSAKES = 4;

/** @typedef {{ place: Place, group: HTMLElement, button: HTMLButtonElement, zone: Box }} Slot */
/** @typedef {{ node: HTMLButtonElement, box?: Box, place?: string }} Sprite */

export class Board {
  /** @type {Map<string, Slot>} */ slots = new Map();
  /** @type {Map<Card, Sprite>} */ sprites = new Map();
  /** @type {Card[]} */ #held = [];
  /** @type {Box[]} */ #seats = []; // The tray, which is the reserve or the cells, has a seat for each card.
  #counts;
  #captions = { home: element("small"), tray: element("small") };
  #watcher = new ResizeObserver(() => this.#fit());

  /**
   * @param {HTMLElement} parent
   * @param {Setting} setting
   */
  constructor(parent, setting) {
    this.setting = setting;
    this.node = parent.appendChild(element("div", { className: "board", tabIndex: -1 }));
    setAttributes(this.node, { role: "group", "aria-label": setting.title });
    for (const place of setting.places) this.#addSlot(place);
    const [homes, stacks] = [this.#slotsOf("home"), this.#slotsOf("stack")];
    const { traySize: tray, stackRoom: room, trayLeads } = setting;
    this.#counts = { homes: homes.length, tray, stacks: stacks.length, room, trayLeads };
    this.node.classList.toggle("tray-leads", trayLeads);
    this.seating = new Seating(tray, setting.game);
    this.shown = new Arrangement(new Set(stacks.map(({ place }) => place.id)));
    this.#captions.home.append(word("home"));
    this.#captions.tray.append(this.#slotsOf("tray")[0]?.place.name ?? "");
    const captions = this.node.appendChild(element("div", { className: "captions" }, ...Object.values(this.#captions)));
    setAttributes(captions, { "aria-hidden": "true" });
    this.#fit();
    this.#watcher.observe(this.node);
  }

  remove() {
    this.#watcher.disconnect();
    this.node.remove();
  }

  /**
   * @param {Arrangement} arrangement
   * @param {string} order The codes of cards that should fly one after another.
   */
  draw(arrangement, order = "", animated = true) {
    this.shown = arrangement;
    const focused = document.activeElement;
    const moves = [...this.slots.values()].flatMap((slot) => this.#arrange(slot));
    // Every read comes before any write, so that the browser lays the page out once.
    const starts = moves.map(({ sprite, box }) => animated && sprite.box && drawnAs(sprite, box));
    const travelling = moves.filter(({ sprite, place }) => sprite.place !== place).map(({ card }) => card.code);
    const queue = codesIn(order).filter((code) => travelling.includes(code));
    moves.forEach(({ card, sprite, box, place, level }, index) => {
      const start = starts[index];
      const wait = sprite.place === place ? 0 : delayOf(takeTurn(queue, card.code), queue.length);
      put(sprite.node, box);
      sprite.node.style.setProperty("--level", String(level));
      Object.assign(sprite, { box, place });
      if (start) glide(sprite.node, start, level, wait);
    });
    // Give the focus back, because a card loses it when it changes place. If it is now covered at home, its place has it.
    if (focused instanceof HTMLElement && this.node.contains(focused)) {
      (focused.inert ? focused.parentNode?.querySelector("button") : focused)?.focus({ preventScroll: true });
    }
  }

  /**
   * Draws cards that are being dragged, at that distance from where they lie.
   * @param {Card[]} cards
   * @param {number} dx
   * @param {number} dy
   */
  carry(cards, dx, dy) {
    this.#held = cards;
    for (const card of cards) {
      const { node, box } = this.#sprite(card);
      for (const flight of node.getAnimations()) flight.cancel();
      node.classList.add("held");
      if (box) node.style.transform = `translate(${box.x + dx}px, ${box.y + dy}px)`;
    }
  }

  /** Releases the dragged cards. The next drawing moves them on from where they were let go. */
  letGo() {
    for (const card of this.#held) this.#sprite(card).node.classList.replace("held", "dropped");
    this.#held = [];
  }

  /** @param {Card} card */
  shake(card) {
    shake(this.#sprite(card).node);
  }

  /**
   * Keeps the nearest free seat for a card that is dropped on the tray.
   * @param {Card} card
   * @param {Box} dropped
   */
  seatNear(card, { x, y }) {
    const distance = (/** @type {number} */ seat) => {
      const box = this.#seats[seat] ?? { x, y };
      return Math.hypot(box.x - x, box.y - y);
    };
    const [nearest] = this.seating.openTo(card).sort((one, other) => distance(one) - distance(other));
    if (nearest !== undefined) this.seating.reserve(card, nearest);
  }

  /**
   * Finds the card and the place that an element belongs to.
   * @param {EventTarget | null} target
   */
  touched(target) {
    const node = target instanceof Element && target.closest("button");
    const card = [...this.sprites].find(([, sprite]) => sprite.node === node)?.[0];
    const place = card ? this.shown.placeOf(card) : [...this.slots].find(([, slot]) => slot.button === node)?.[0];
    return { card, place };
  }

  /**
   * Finds the card and the place under a finger or the mouse. A card that is only flying past does not count.
   * @param {MouseEvent} event
   */
  pressed({ target, x, y }) {
    const corner = this.node.getBoundingClientRect();
    const point = { x: x - corner.x, y: y - corner.y, width: 1, height: 1 };
    const passing = [...this.sprites.values()].filter(({ node, box }) => isFlying(node) && box && !overlap(box, point));
    const stack = [/** @type {Element} */ (target), ...document.elementsFromPoint(x, y)];
    return this.touched(stack.find((part) => !passing.some(({ node }) => node.contains(part))) ?? null);
  }

  /** @param {string} place */
  kindOf(place) {
    return this.slots.get(place)?.place.kind;
  }

  /** @param {Place["kind"]} kind */
  #slotsOf(kind) {
    return [...this.slots.values()].filter(({ place }) => place.kind === kind);
  }

  /** @param {Place} place */
  #addSlot(place) {
    const button = element("button", { className: `slot ${place.kind}`, type: "button", tabIndex: -1 });
    const group = this.node.appendChild(element("div", {}, button));
    setAttributes(group, { role: "group", "aria-label": place.name });
    setAttributes(button, { "aria-label": place.name });
    Object.assign(
      button.dataset,
      { place: place.id },
      place.suit && { suit: place.suit },
      place.way && { way: place.way },
    );
    if (place.kind === "home") button.append(element("b", {}, place.label ?? ""), element("i"));
    if (place.kind === "tray") button.append(...Array.from({ length: this.setting.traySize }, () => element("span")));
    if (place.kind === "stack") {
      button.append(element("small", {}, place.id));
      button.style.setProperty("--keepsake", `var(--keepsake-${(Number(place.id) * 3) % KEEPSAKES})`);
    }
    this.slots.set(place.id, { place, group, button, zone: { x: 0, y: 0, width: 0, height: 0 } });
  }

  #fit() {
    const { homes, tray, stacks } = layOut(this.#counts, this.node.clientWidth, this.node.clientHeight);
    if (!tray.length) return; // The board is hidden, so it has no size.
    this.node.style.setProperty("--size", `${stacks[0]?.width}px`);
    put(this.#captions.home, around(homes));
    put(this.#captions.tray, around(tray));
    const zones = { home: homes, tray: [around(tray)], stack: stacks };
    for (const slot of this.slots.values()) {
      slot.zone = zones[slot.place.kind].shift() ?? slot.zone;
      put(slot.button, slot.zone);
      if (slot.place.kind === "stack") {
        slot.button.style.setProperty("--top", `${stacked(slot.zone, 1, this.#counts)[0]?.height}px`);
      }
      slot.button.querySelectorAll("span").forEach((seat, index) => {
        const box = tray[index] ?? slot.zone;
        put(seat, { ...box, x: box.x - slot.zone.x, y: box.y - slot.zone.y });
      });
    }
    this.#seats = tray;
    this.draw(this.shown, "", false);
  }

  /**
   * Puts a place's cards in its group, and returns the ones that must be drawn again.
   * @param {Slot} slot
   */
  #arrange({ place, group, button, zone }) {
    const cards = this.shown.at(place.id);
    const boxes = {
      home: () => cards.map(() => zone),
      tray: () => this.seating.seat(cards).map((seat) => this.#seats[seat]),
      stack: () => stacked(zone, cards.length, this.#counts),
    }[place.kind]();
    button.classList.toggle("empty", !cards.length);
    return cards.flatMap((card, index) => {
      const [sprite, box] = [this.#sprite(card), boxes[index] ?? zone];
      const { node } = sprite;
      if (node.parentNode !== group) group.append(node);
      node.classList.toggle("covered", place.kind !== "tray" && index < cards.length - 1);
      node.inert = place.kind === "home" && index < cards.length - 1;
      node.dataset.way = place.way ?? "";
      const level = index + 1;
      const isStill = JSON.stringify(sprite.box) === JSON.stringify(box) && !node.classList.contains("dropped");
      if (this.#held.includes(card)) return [];
      node.classList.remove("dropped");
      return isStill ? [] : [{ card, sprite, box, place: place.id, level }];
    });
  }

  /** @param {Card} card */
  #sprite(card) {
    const known = this.sprites.get(card);
    if (known) return known;
    const { rank = "", suit = "", name = "", court = false } = this.setting.faces[card.code] ?? {};
    const node = element("button", { className: "card", type: "button", tabIndex: -1 });
    setAttributes(node, { "aria-label": name });
    node.append(element("span", {}, element("b", {}, rank), element("i"), element("em")));
    node.classList.toggle("court", court);
    Object.assign(node.dataset, { suit, code: card.code });
    /** @type {Sprite} */ const sprite = { node };
    this.sprites.set(card, sprite);
    return sprite;
  }
}

/**
 * Finds a card's turn in the queue, and strikes it out so that the card's twin gets a later one.
 * @param {string[]} queue
 * @param {string} code
 */
function takeTurn(queue, code) {
  const turn = queue.indexOf(code);
  if (turn >= 0) queue[turn] = "";
  return Math.max(turn, 0);
}

/**
 * @param {HTMLElement} node
 * @param {Box & { pitch?: number }} box
 */
function put(node, { x, y, width, height, pitch = width }) {
  node.style.transform = `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`;
  for (const [name, value] of Object.entries({ width, height, pitch }))
    node.style.setProperty(`--${name}`, `${value}px`);
  node.classList.toggle("tall", height > width);
}

/**
 * Gives the style that makes a card look as it does now, even after it has been resized to fit that box.
 * @param {Sprite} sprite
 * @param {Box} box
 */
function drawnAs({ node, box: old }, box) {
  const { transform, zIndex } = getComputedStyle(node);
  return { transform: `${transform === "none" ? "" : transform} scale(${(old ?? box).width / box.width})`, zIndex };
}
