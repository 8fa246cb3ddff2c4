// Starts the page, and joins the connection, the game and the screen.

/** @import { Card } from "./arrangement.js" */
/** @import { Request, View } from "./types.js" */
import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { part } from "./dom.js";
import { Game, LOOK } from "./game.js";
import { showSaving } from "./heading.js";
import { followKeys, keepFocus } from "./keyboard.js";
import { showLanes } from "./lanes.js";
import { mark } from "./marks.js";
import { Panels } from "./panels.js";
import { followPointer } from "./pointer.js";
import { openReview } from "./review.js";
import { setClock } from "./sentences.js";
import { ignoreStrayTaps } from "./stray.js";
import { counted, speak, word } from "./words.js";

/** @type {{ board: Board, game: Game } | undefined} */ let table;
/** @type {Card | undefined} */ let pointed;

const boards = part("boards");
/** @param {Request} request */
const ask = (request) => table?.game.make({ request });
const panels = new Panels(ask);
const connection = new Connection({ view: show, lanes: showLanes, lost, closed });

/** @param {View} view */
function show(view) {
  const { setting } = view;
  const before = table?.board.setting;
  // The player may have chosen another language since the socket was last open.
  const isNewGame = setting && (setting.game !== before?.game || setting.language !== before.language);
  if (setting) setClock(setting.now);
  boards.inert = Boolean(view.ending);
  showLanes(view.lanes ?? []);
  if (isNewGame) {
    table?.board.remove();
    speak(setting.language, setting.words);
    panels.beginGame(setting);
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
  const prompt = promptFor(board, game);
  const trouble = prompt ? "" : connectionTrouble(game) || game.refusal;
  mark(board, game, pointed);
  panels.say(prompt || trouble || game.view.said, Boolean(trouble));
  if (prompt || trouble) panels.sayAloud(prompt || trouble);
  panels.enable(game.view.can, game.isConnected);
  showSaving(!game.isConnected ? "reconnecting" : game.isWaiting ? "saving" : "saved");
  keepFocus(board);
}

/**
 * Says what to do next with the chosen card, and how many moves its dig takes.
 * @param {Board} board
 * @param {Game} game
 */
function promptFor(board, game) {
  const { places, dig } = game.offerFor(game.active);
  const fitsBothWays = places.filter((place) => board.kindOf(place) === "home").length > 1;
  const next = fitsBothWays ? "choose-way" : dig ? "confirm-dig" : "choose-place";
  // The words of a hint or a lesson say where its card goes, so they stay.
  const isGuided = game.view.hint && game.chosen === board.shown.cardAt(game.view.hint[0]) && !dig;
  return [dig && counted("dig", dig), game.chosen && !isGuided && word(next)].filter(Boolean).join(" ");
}

/** @param {Game} game */
function connectionTrouble({ isConnected, lostMoves, hasDoubtfulMove }) {
  if (hasDoubtfulMove) return counted("perhaps-unsaved", lostMoves + 1);
  if (lostMoves) return counted("unsaved", lostMoves);
  return isConnected ? "" : word("all-saved");
}

function lost() {
  boards.inert = true;
  table?.game.disconnect();
  showSaving("reconnecting");
}

/** @param {string} why */
function closed(why) {
  table?.board.remove();
  table = undefined;
  panels.close(why);
}

// After a phone has slept, its socket may be dead without saying so. A request finds out.
function wake() {
  if (document.hidden) return;
  if (table?.game.isConnected) table.game.make(LOOK);
  else connection.retryNow();
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => connection.giveUpSocket());
// Another link was opened in this tab, or the player went back to an earlier one.
addEventListener("popstate", () => location.reload());
ignoreStrayTaps();
speak(document.documentElement.lang, JSON.parse(document.documentElement.dataset.words ?? "{}"));
showSaving("connecting");
