// Keeps a socket open to the server. No request is ever sent twice: after a break, the server says where the game stands.

/** @import { Lane, Request, View } from "./types.js" */

const PATIENCE = 8000; // A socket is taken for dead after this many milliseconds without an answer.
const FIRST_WAIT = 250;
const LONGEST_WAIT = 8000;
const LONGEST_SECRET = 64;

/**
 * @typedef {object} Listener
 * @property {(view: View) => void} view
 * @property {(lanes: Lane[]) => void} lanes
 * @property {() => void} lost
 * @property {(why: string) => void} closed
 */

export class Connection {
  /** @type {WebSocket | undefined} */ #socket;
  #hello = takeLink();
  #listener;
  #timer = 0;
  #failures = 0;
  #ended = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#open();
  }

  /** @param {Request} request */
  send(request) {
    this.#socket?.send(JSON.stringify(request));
    this.#after(PATIENCE, () => this.#drop());
  }

  /** Reconnects at once if the page is waiting to try again. */
  retryNow() {
    if (!this.#socket && !this.#ended) this.#open();
  }

  /** Drops the socket without waiting for it to notice that the network has gone. */
  giveUpSocket() {
    if (this.#socket) this.#drop();
  }

  #open() {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    let greeted = false;
    this.#socket = socket;
    this.#after(PATIENCE, () => this.#drop());
    socket.onopen = () => socket.send(JSON.stringify({ ...this.#hello, language: document.documentElement.lang }));
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => {
      /** @type {View | { closed: string } | { lanes: Lane[] }} */ const message = JSON.parse(data);
      if ("closed" in message) {
        this.#ended = true;
        this.#hangUp();
        return this.#listener.closed(message.closed);
      }
      if (!("revision" in message)) return this.#listener.lanes(message.lanes);
      if (message.answers || !greeted) clearTimeout(this.#timer);
      if (message.setting) this.#hello = keep({ ...this.#hello, game: message.setting.game });
      greeted = true;
      this.#failures = 0;
      this.#listener.view(message);
    };
  }

  #drop() {
    this.#hangUp();
    // The wait is random, because every page loses its socket at once when the bot restarts.
    const wait = Math.min(FIRST_WAIT * 2 ** this.#failures++, LONGEST_WAIT) * (0.5 + Math.random() / 2);
    this.#after(wait, () => this.#open());
    this.#listener.lost();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = undefined;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} then
   */
  #after(milliseconds, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, milliseconds);
  }
}

/** Reads the secret from the address, without any punctuation copied after it. After a reload it is in the history. */
function takeLink() {
  const [secret = ""] = location.hash.slice(1).split(/[^\w-]/);
  return keep(secret ? { secret: secret.slice(0, LONGEST_SECRET) } : (history.state ?? { secret }));
}

/**
 * Moves the secret from the address to the tab's history, so that a reload finds it and sharing the page does not.
 * @param {{ secret: string, game?: number }} hello
 */
function keep(hello) {
  history.replaceState(hello, "", location.pathname);
  return hello;
}
