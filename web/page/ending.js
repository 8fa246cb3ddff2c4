// The panel with a finished game's result. The player can put it aside to see the board.

/** @import { Choice, Ending } from "./types.js" */
import { showChoices } from "./choices.js";
import { element, part } from "./dom.js";
import { fitLines, showInTitleFont } from "./heading.js";
import { atRest, celebrate } from "./motion.js";
import { emphasised } from "./sentences.js";
import { guard } from "./stray.js";
import { word } from "./words.js";

const [panel, toggle] = [part("ending"), part("put-aside")];
/** @type {Ending | undefined} */ let shown;

toggle.addEventListener("click", () => setPanel(panel.hidden));

/**
 * @param {Ending | undefined} ending
 * @param {boolean} isNews This is true if the game ended while the player watched.
 * @param {(choice: Choice) => void} choose
 */
export async function showEnding(ending, isNews, choose) {
  const hasJustEnded = !shown;
  shown = ending;
  if (!ending) return clearEnding();
  showInTitleFont(part("cheer"), ending.cheer);
  part("headline").replaceChildren(...emphasised(ending.headline));
  part("result").replaceChildren(...ending.lines.map((line) => element("p", {}, ...emphasised(line))));
  showChoices(part("onward"), ending.choices, choose);
  if (!hasJustEnded) return;
  await atRest(part("boards"));
  if (!shown) return;
  setPanel(true);
  guard(part("onward"));
  panel.focus();
  if (shown.won && isNews) celebrate(part("confetti"));
}

export function clearEnding() {
  shown = undefined;
  panel.hidden = true;
  toggle.hidden = true;
  document.getElementById("confetti")?.replaceChildren();
}

/** @param {boolean} isInView */
function setPanel(isInView) {
  panel.hidden = !isInView;
  toggle.hidden = false;
  toggle.textContent = word(isInView ? "see-board" : "see-result");
  fitLines();
}
