// Joins the socket, the game and the screen.

/** @import { Card } from "./arrangement.js" */
/** @import { Request, View } from "./types.js" */
import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { Game, LOOK } from "./game.js";
import { followKeys, keepFocus } from "./keyboard.js";
import { mark } from "./marks.js";
import { Panels } from "./panels.js";
import { followPointer } from "./pointer.js";
import { openReview } from "./review.js";
import { followTaps } from "./taps.js";
import { speak, word } from "./words.js";

/** @type {{ board: Board, game: Game } | undefined} */ let table;
/** @type {Card | undefined} */ let pointed;

const boards = byId("boards", HTMLElement);
/** @param {Request} request */
const ask = (request) => table?.game.make({ request });
const panels = new Panels(ask);
const connection = new Connection({ view: show, lost, closed });

/** @param {View} view */
function show(view) {
  const { setting } = view;
  const before = table?.board.setting;
  // The player may have chosen another language since the socket was last open.
  const isNewGame = setting && (setting.game !== before?.game || setting.language !== before.language);
  boards.inert = Boolean(view.ending);
  if (isNewGame) {
    table?.board.remove();
    speak(setting.language, setting.words);
    panels.set(setting);
    const board = new Board(boards, setting);
    const game = new Game(board, view, (request) => connection.send(request), refresh);
    table = { board, game };
    followPointer(board, game, (card) => {
      pointed = card;
      mark(board, game, pointed);
    });
    followKeys(board, game);
  } else table?.game.receive(view);
  if (!table) return;
  panels.show(view, table.board.setting, !isNewGame);
  refresh();
  if (view.review) openReview(table.board.setting, view.review, ask);
}

function refresh() {
  if (!table) return;
  const { board, game } = table;
  const cost = game.offerFor(game.active).dig;
  const dig = cost ? board.setting.digs[cost] : "";
  const refused = game.isWaiting || game.active ? "" : game.view.refused;
  const unsaved = game.unsaved ? word(`${game.unsaved}-unsaved`) : "";
  mark(board, game, pointed);
  panels.say(dig || unsaved || refused || game.view.said, !dig && Boolean(unsaved || refused));
  if (dig || unsaved) panels.sayAloud(dig || unsaved);
  panels.enable(game.view.can, game.isConnected);
  panels.showSaving(!game.isConnected ? "reconnecting" : game.isWaiting ? "saving" : "saved");
  keepFocus(board);
}

function lost() {
  boards.inert = true;
  table?.game.disconnect();
  panels.showSaving("reconnecting");
}

/** @param {string} why */
function closed(why) {
  table?.board.remove();
  table = undefined;
  panels.close(why);
}

// A phone that has slept may hold a socket that is dead, and has not been told.
function wake() {
  if (document.hidden) return;
  if (table?.game.isConnected) table.game.make(LOOK);
  else connection.hurry();
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => connection.doubt());
// Another link was opened in this tab, or the player went back to an earlier one.
addEventListener("popstate", () => location.reload());
followTaps();
speak(document.documentElement.lang, JSON.parse(document.documentElement.dataset.words ?? "{}"));
panels.showSaving("connecting");
