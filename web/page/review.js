// Stepping through a finished game beside the par line. A narrow screen shows one of the boards at a time.

/** @import { Finding, Replay, Request, Review, Setting } from "./types.js" */
import { Board } from "./board.js";
import { byId, element, emphasised } from "./dom.js";

const screen = byId("review", HTMLDialogElement);
const slider = byId("step", HTMLInputElement);

/**
 * @param {Setting} setting
 * @param {Review} review
 * @param {(request: Request) => void} ask
 */
export function openReview(setting, { summary, findings, replays }, ask) {
  if (screen.open) return;
  screen.showModal();
  const tracks = replays.map((replay, index) => addTrack(setting, replay, index === 0));
  const show = () => {
    for (const track of tracks) track.show(slider.valueAsNumber);
    tracks[0]?.name(findings.find(({ turn }) => turn === slider.valueAsNumber + 1)?.named ?? []);
  };
  /** @param {number} steps */
  const go = (steps) => {
    slider.stepUp(steps);
    show();
  };
  Object.assign(slider, { max: Math.max(...replays.map(({ steps }) => steps.length)), value: 0, oninput: show });
  slider.valueAsNumber = (findings[0]?.turn ?? 1) - 1;
  const told = findings.map((finding) => tell(finding, ask));
  byId("findings", HTMLElement).replaceChildren(element("p", {}, summary), ...told);
  byId("earlier", HTMLElement).onclick = () => go(-1);
  byId("later", HTMLElement).onclick = () => go(1);
  byId("end-review", HTMLElement).onclick = () => screen.close();
  byId("tracks", HTMLElement).onchange = () => {
    for (const track of tracks) track.markChoice();
  };
  screen.onclose = () => {
    for (const track of tracks) track.remove();
  };
  show();
  slider.focus();
}

/**
 * @param {Finding} finding
 * @param {(request: Request) => void} ask
 */
function tell({ said, retry }, ask) {
  const onclick = () => {
    screen.close();
    ask(retry.request);
  };
  const button = element("button", { type: "button", className: "pill choice", onclick }, retry.label);
  return element("p", {}, ...emphasised(said), " ", button);
}

/**
 * @param {Setting} setting
 * @param {Replay} replay
 * @param {boolean} checked
 */
function addTrack(setting, { name, dealt, start, steps }, checked) {
  const frame = byId("replays", HTMLElement).appendChild(element("div", { inert: true }));
  const board = new Board(frame, setting);
  const [radio, caption] = [element("input", { type: "radio", name: "track", checked }), element("output")];
  const tab = element("label", {}, radio, element("strong", {}, name), caption);
  byId("tracks", HTMLElement).append(tab);
  const markChoice = () => {
    for (const part of [tab, frame]) part.classList.toggle("other", !radio.checked);
  };
  markChoice();

  let position = board.shown.matching(start);
  const positions = [position];
  for (const { moves } of steps) {
    for (const [code, from, to] of moves) {
      const card = [...position.at(from)].reverse().find((card) => card.code === code);
      if (card) position = position.moved(card, to);
    }
    positions.push(position);
  }

  let shown = 0;
  return {
    markChoice,
    /** @param {number} wanted */
    show(wanted) {
      const index = Math.min(wanted, steps.length);
      const step = steps[index - 1];
      const order = step && index === shown + 1 ? step.moves.map(([code]) => code).join("") : "";
      board.draw(positions[index] ?? position, order);
      caption.textContent = step?.caption ?? dealt;
      shown = index;
    },
    /** @param {string[]} codes The cards that a reason points to. */
    name(codes) {
      for (const [card, { node }] of board.sprites) node.classList.toggle("named", codes.includes(card.code));
    },
    remove() {
      board.remove();
      frame.remove();
      tab.remove();
    },
  };
}
