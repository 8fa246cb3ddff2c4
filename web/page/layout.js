// Works out where the places go. It tries each layout, and takes the one with the largest cards.
// The "head" is the foundations and the tray together. A "stack" is a pile or a fan.

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {{ homes: number, tray: number, stacks: number, room: number, trayLeads: boolean }} Counts */
/** @typedef {{ homes: Box[], tray: Box[] }} Head */
/** @typedef {Head & { stacks: Box[] }} Layout */
/** @typedef {{ columns: number, size: number }} Grid */

// These lengths are measured in widths of a card.
const STEP = 1.08; // This is the distance from one card to its neighbour.
const WIDEST_STEP = 1.2;
const INDEX = 0.5; // This is the height of the strip that shows a card's rank and suit.
const ROOMY_INDEX = 0.6;
const SHORT = 0.8;
const TALL = 1.36;
const LABEL = 0.3; // This is the room above a place for its name.
const GAP = 0.2; // This is the space between groups of places.

const WIDEST = 116; // pixels
const FEW = 8; // This many places fit across any screen.
const LOW = 360; // A board that is fewer pixels tall than this is on a phone that lies on its side.

/**
 * @param {Counts} counts
 * @param {number} width
 * @param {number} height
 * @returns {Layout}
 */
export function layOut(counts, width, height) {
  const otherwise = counts.trayLeads ? withHeadAtBothSides : withHeadAtSide;
  for (let size = WIDEST; size > 8; size -= 0.5) {
    const found = withHeadAbove(counts, width, height, size) ?? otherwise(counts, width, height, size);
    if (found) return found;
  }
  return { homes: [], tray: [], stacks: [] };
}

/**
 * Gives a box to each card of a stack. When a stack is short of room, its top card shrinks, and then its cards close up.
 * @param {Box} zone
 * @param {number} count
 * @param {Counts} counts
 */
export function stacked(zone, count, { room }) {
  const { x, y, width } = zone;
  const planned = Math.max(count, Math.min(room, 4)) - 1;
  const isTall = planned * INDEX + TALL <= zone.height / width;
  const top = width * (isTall ? TALL : SHORT);
  const pitch = Math.min(width * ROOMY_INDEX, (zone.height - top) / planned);
  return Array.from({ length: count }, (_, n) => ({ x, y: y + n * pitch, width, height: top, pitch }));
}

/** @type {(counts: Counts, width: number, height: number, size: number) => Layout | undefined} */
function withHeadAbove(counts, width, height, size) {
  const plan = planStacks(counts, width, size);
  if (!plan) return;
  const label = size * LABEL;
  /** @type {(columns: number) => Grid} */
  const grid = (columns) => ({ columns, size: Math.min(size, width / (columns * STEP)) });

  /** @type {(ratio: number, most: number) => Head | undefined} */
  const inRows = (ratio, most) => {
    if (counts.trayLeads) return;
    const [homes, tray] = [grid(counts.homes), grid(Math.min(counts.tray, most))];
    const y = 2 * label + heightOf(counts.homes, homes, ratio);
    return {
      homes: boxes(counts.homes, homes, ratio, (width - widthOf(homes)) / 2, label),
      tray: boxes(counts.tray, tray, ratio, (width - widthOf(tray)) / 2, y),
    };
  };
  /** @type {(ratio: number, least: number) => Head | undefined} */
  const inOneRow = (ratio, least) => {
    const small = grid(counts.homes + counts.tray + 2 * GAP).size;
    if (small < size * least) return;
    const [homes, tray] = [counts.homes * small * STEP, counts.tray * small * STEP];
    // A tray that leads lines up with the first stack, and the foundations with the last.
    const below = counts.trayLeads ? Math.min(width, size * (plan.columns * WIDEST_STEP - WIDEST_STEP + STEP)) : 0;
    const left = (width - Math.max(below, homes + tray + 2 * GAP * small)) / 2;
    const [homesX, trayX] = counts.trayLeads ? [width - left - homes, left] : [left, width - left - tray];
    return {
      homes: boxes(counts.homes, { columns: counts.homes, size: small }, ratio, homesX, label),
      tray: boxes(counts.tray, { columns: counts.tray, size: small }, ratio, trayX, label),
    };
  };

  // Try the roomiest head first. Its cards may be tall only if there is room for tall cards in the stacks too.
  const roomy = [inOneRow(TALL, 0.9), inRows(TALL, FEW / 2), inRows(TALL, FEW)];
  const tight = [inOneRow(SHORT, 0.9), inRows(SHORT, FEW), inOneRow(SHORT, 0.62)];
  for (const head of [...roomy, ...tight]) {
    if (!head) continue;
    const tray = around(head.tray);
    const y = tray.y + tray.height + (size * GAP) / 2;
    const comfort = roomy.includes(head) ? plan.rows * size * (TALL - SHORT + LABEL) : 0;
    if (y + plan.height + comfort > height) continue;
    return { ...head, stacks: stacksIn(counts, plan, size, { x: 0, y, width, height: height - y }) };
  }
}

/** @type {(counts: Counts, width: number, height: number, size: number) => Layout | undefined} */
function withHeadAtSide(counts, width, height, size) {
  const label = size * LABEL;
  const grids = [
    { columns: 4, size },
    { columns: 4, size: size * 0.8 },
    { columns: 2, size },
  ];
  for (const grid of width > height ? grids : []) {
    const side = widthOf(grid) + size * GAP;
    /** @type {(ratio: number) => number} */
    const trayTop = (ratio) => label + heightOf(counts.homes, grid, ratio) + label;
    const ratio = [TALL, SHORT].find((ratio) => trayTop(ratio) + heightOf(counts.tray, grid, ratio) <= height);
    const plan = planStacks(counts, width - side, size);
    if (!plan || !ratio || plan.height > height) continue;
    const used = Math.min(width - side, plan.columns * size * WIDEST_STEP);
    const left = (width - side - used) / 2;
    const x = left + used + size * GAP;
    return {
      homes: boxes(counts.homes, grid, ratio, x, label),
      tray: boxes(counts.tray, grid, ratio, x, trayTop(ratio)),
      stacks: stacksIn(counts, plan, size, { x: left, y: 0, width: used, height }),
    };
  }
}

/**
 * Puts the tray down the left side and the foundations down the right, where there is no room for them above.
 * @type {(counts: Counts, width: number, height: number, size: number) => Layout | undefined}
 */
function withHeadAtBothSides(counts, width, height, size) {
  const [grid, label] = [{ columns: 1, size }, size * LABEL];
  const side = widthOf(grid) + size * GAP;
  const plan = planStacks(counts, width - 2 * side, size);
  const ratio = [TALL, SHORT].find((ratio) => label + heightOf(counts.homes, grid, ratio) <= height);
  if (height >= LOW || !plan || !ratio || plan.height > height) return;
  const used = Math.min(width - 2 * side, plan.columns * size * WIDEST_STEP);
  const left = (width - used) / 2;
  return {
    homes: boxes(counts.homes, grid, ratio, left + used + size * GAP, label),
    tray: boxes(counts.tray, grid, ratio, left - side, label),
    stacks: stacksIn(counts, plan, size, { x: left, y: 0, width: used, height }),
  };
}

/**
 * @param {Counts} counts
 * @param {number} width
 * @param {number} size
 */
function planStacks({ stacks, room }, width, size) {
  const rows = Math.ceil(stacks / Math.floor(width / (size * STEP)));
  if (rows > (stacks > FEW ? stacks : 1) || rows < 1) return;
  return { rows, columns: Math.ceil(stacks / rows), height: rows * size * (LABEL + (room - 1) * INDEX + SHORT + 0.04) };
}

/**
 * @param {Counts} counts
 * @param {{ rows: number, columns: number }} plan
 * @param {number} size
 * @param {Box} area
 */
function stacksIn(counts, { rows, columns }, size, area) {
  const step = Math.min(area.width / columns, size * WIDEST_STEP);
  const row = Math.min(area.height / rows, rows > 1 ? size * (LABEL + counts.room * ROOMY_INDEX + 1) : Infinity);
  const [left, label] = [area.x + (area.width - step * columns + step - size) / 2, size * LABEL];
  return Array.from({ length: counts.stacks }, (_, n) => ({
    x: left + (n % columns) * step,
    y: area.y + Math.floor(n / columns) * row + label,
    width: size,
    height: row - label - size * 0.04,
  }));
}

/** @param {Grid} grid */
const widthOf = ({ columns, size }) => columns * size * STEP;

/** @type {(count: number, grid: Grid, ratio: number) => number} */
const heightOf = (count, { columns, size }, ratio) => Math.ceil(count / columns) * size * (ratio + STEP - 1);

/** @type {(count: number, grid: Grid, ratio: number, x: number, y: number) => Box[]} */
function boxes(count, { columns, size }, ratio, x, y) {
  const margin = (size * (STEP - 1)) / 2;
  return Array.from({ length: count }, (_, n) => ({
    x: x + margin + (n % columns) * size * STEP,
    y: y + margin + Math.floor(n / columns) * size * (ratio + STEP - 1),
    width: size,
    height: size * ratio,
  }));
}

/**
 * Gives the smallest box that holds all of these.
 * @param {Box[]} all
 */
export function around(all) {
  const [x, y] = [Math.min(...all.map((box) => box.x)), Math.min(...all.map((box) => box.y))];
  const right = Math.max(...all.map((box) => box.x + box.width));
  return { x, y, width: right - x, height: Math.max(...all.map((box) => box.y + box.height)) - y };
}

/** @type {(one: Box, other: Box) => number} */
export function overlap(one, other) {
  const across = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const down = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(across, 0) * Math.max(down, 0);
}
