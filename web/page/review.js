// Steps through a finished game beside the par line. A narrow screen shows one of the two boards at a time.

/** @import { Finding, Replay, Request, Review, Setting } from "./types.js" */
import { Board } from "./board.js";
import { showChoices } from "./choices.js";
import { byId, element, part, setAttributes } from "./dom.js";
import { markAdvice } from "./marks.js";
import { emphasised } from "./sentences.js";
import { guard } from "./stray.js";

const screen = byId("review", HTMLDialogElement);
const slider = byId("step", HTMLInputElement);

/**
 * @param {Setting} setting
 * @param {Review} review
 * @param {(request: Request) => void} ask
 */
export function openReview(setting, { summary, more, findings, replays }, ask) {
  if (screen.open) return;
  screen.showModal();
  guard(screen);
  const texts = findings.map(({ said }) => element("p", {}, ...emphasised(said)));
  if (more) texts.at(-1)?.append(" ", ...emphasised(more));
  const tabs = findings.map(({ label }) => element("button", { type: "button", className: "pill" }, label));
  part("summary").replaceChildren(...emphasised(summary));
  part("finding-texts").replaceChildren(...texts);
  part("finding-tabs").replaceChildren(...tabs);
  part("retry").hidden = !findings.length;
  const tracks = replays.map((replay, index) => addTrack(setting, replay, index === 0));

  /** @param {Finding} [finding] */
  const show = (finding) => {
    for (const [index, track] of tracks.entries()) track.show(slider.valueAsNumber, index ? undefined : finding);
    for (const [index, tab] of tabs.entries()) {
      setAttributes(tab, { "aria-pressed": String(findings[index] === finding) });
    }
  };
  /** @param {number} index */
  const goToFinding = (index) => {
    const finding = findings[index];
    slider.valueAsNumber = finding?.turns ?? 0;
    for (const text of texts) text.classList.toggle("other", text !== texts[index]);
    showChoices(part("retry"), finding ? [finding.retry] : [], ({ request }) => {
      screen.close();
      ask(request);
    });
    tracks[0]?.choose();
    show(finding);
  };
  /** @param {number} steps */
  const step = (steps) => {
    slider.stepUp(steps);
    show();
  };

  for (const nodes of [tabs, texts]) {
    for (const [index, node] of nodes.entries()) node.onclick = () => goToFinding(index);
  }
  Object.assign(slider, { max: Math.max(...replays.map(({ steps }) => steps.length)), oninput: () => show() });
  part("earlier").onclick = () => step(-1);
  part("later").onclick = () => step(1);
  part("end-review").onclick = () => screen.close();
  part("tracks").onchange = () => {
    for (const track of tracks) track.markChoice();
  };
  screen.onclose = () => {
    for (const track of tracks) track.remove();
  };
  goToFinding(0);
  slider.focus();
}

/**
 * Adds a track: one line of play, with its own board and a tab that chooses it.
 * @param {Setting} setting
 * @param {Replay} replay
 * @param {boolean} checked
 */
function addTrack(setting, { name, dealt, start, steps }, checked) {
  const frame = part("replays").appendChild(element("div", { inert: true }));
  const board = new Board(frame, setting);
  const [radio, caption] = [element("input", { type: "radio", name: "track", checked }), element("output")];
  const tab = part("tracks").appendChild(element("label", {}, radio, element("strong", {}, name), caption));
  const markChoice = () => {
    for (const node of [tab, frame]) node.classList.toggle("other", !radio.checked);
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
    choose: () => radio.click(),
    /**
     * A finding brings its own position, because it may come from moves that were later undone.
     * @param {number} wanted
     * @param {Finding} [finding]
     */
    show(wanted, finding) {
      const index = Math.min(wanted, steps.length);
      const [step, played] = [steps[index - 1], positions[index] ?? position];
      const order = step && index === shown + 1 ? step.moves.map(([code]) => code).join("") : "";
      board.seating.use(finding?.seats ?? "");
      board.draw(finding ? played.matching(finding.places) : played, order);
      markAdvice(board, finding ?? {});
      caption.textContent = finding?.caption ?? step?.caption ?? dealt;
      shown = index;
    },
    remove() {
      board.remove();
      frame.remove();
      tab.remove();
    },
  };
}
