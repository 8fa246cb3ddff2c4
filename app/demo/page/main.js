// Joins the page's parts, for whichever member is playing.

/** @import { Member, Setting, Update } from "./types.js" */
import * as channel from "./channel.js";
import { refreshRelativeTimes, setLocale, setTime, setZone } from "./clock.js";
import { address, startComposer } from "./composer.js";
import { byId, element } from "./dom.js";
import { drawEntry } from "./entries.js";
import { say } from "./problem.js";
import { ask, follow, STOPPED } from "./server.js";

const REFRESH_MILLISECONDS = 10_000;

/** @type {Setting} */
const { members, locales, zone } = await ask("setting");
const language = byId("language", HTMLSelectElement);
let playing = "";
let following = new AbortController();

/**
 * @param {string} path
 * @param {Record<string, string>} fields
 */
async function attempt(path, fields) {
  say("");
  await ask(path, fields).catch((/** @type {Error} */ error) => say(error.message));
}

/** @param {Member} member */
function playAs({ id, name }) {
  following.abort();
  following = new AbortController();
  const { signal } = following;
  playing = id;
  sessionStorage.setItem("member", id);
  address(name);
  channel.clear();

  /** @type {import("./entries.js").Act} */
  const act = (action, fields) => attempt(`members/${id}/${action}`, fields);

  /** @param {Update} news */
  async function update(news) {
    if (signal.aborted) return;
    setTime(news.now);
    setLocale(news.locale);
    const drawn = await Promise.all(news.changed.map((entry) => drawEntry(entry, act)));
    if (signal.aborted) return;
    refreshRelativeTimes();
    channel.show(news, new Map(drawn.map((entry) => [entry.dataset.id ?? "", entry])), id);
    language.value = news.locale;
    byId("language-code", HTMLElement).textContent = news.locale.slice(0, 2);
    document.body.dataset.member = name;
  }

  follow(id, { update, connected: (open) => say(open ? "" : STOPPED) }, signal);
}

/**
 * @param {Member} member
 * @param {boolean} checked
 */
function drawMember(member, checked) {
  const [initial = ""] = member.name;
  const role = member.moderator ? [" ", element("small", {}, "moderator")] : [];
  return element(
    "label",
    { className: "member", title: member.moderator ? `${member.name}, a moderator` : member.name },
    element("input", { type: "radio", name: "member", checked, onchange: () => playAs(member) }),
    element("span", { className: "initial", ariaHidden: "true" }, initial),
    element("span", { className: "name" }, element("bdi", {}, member.name), ...role),
  );
}

setZone(zone);
const first = members.find(({ id }) => id === sessionStorage.getItem("member")) ?? members[0];
byId("members", HTMLFieldSetElement).append(...members.map((member) => drawMember(member, member === first)));
language.append(...Object.entries(locales).map(([value, name]) => element("option", { value, lang: value }, name)));
language.addEventListener("change", () => attempt(`members/${playing}/locale`, { locale: language.value }));
byId("tomorrow", HTMLButtonElement).addEventListener("click", () => attempt("tomorrow", {}));
startComposer({
  send: (line) => ask(`members/${playing}/command`, { line }),
  suggest: (line) => ask(`members/${playing}/suggest`, { line }),
});
setInterval(refreshRelativeTimes, REFRESH_MILLISECONDS);
if (first) playAs(first);
