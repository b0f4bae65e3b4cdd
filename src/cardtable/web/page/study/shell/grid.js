// The 13 by 13 grid of starting hands, to read, to choose from or to paint.

import { el } from "../../common/dom.js";

export const RANKS = "AKQJT98765432";
export const CLASSES = [...RANKS].flatMap((one, row) =>
  [...RANKS].map((other, column) => {
    if (row === column) return one + other;
    return row < column ? `${one}${other}s` : `${other}${one}o`;
  }),
);

const QUIET = { fold: "#35618f", check: "#23774d", call: "#23774d" };
const BETS = ["#9c6a10", "#b9501a", "#b3302a", "#8a2352", "#643a99", "#66503a"];
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };

/** Of two cards such as AhKd, the higher first. */
export const classOf = ([high, suit, low, other]) =>
  high + low + (high === low ? "" : suit === other ? "s" : "o");

export const sizeOf = (name) => ({ s: 4, o: 12 })[name[2]] ?? 6;

/** As solvers have them: blue to fold, green to stay, and the warmer the larger a bet is. */
export function coloursOf(actions) {
  const bets = actions.filter((action) => !QUIET[action]);
  const ramp = { 1: [BETS[2]], 2: [BETS[1], BETS[3]] }[bets.length] ?? BETS;
  return actions.map((action) => QUIET[action] ?? ramp[bets.indexOf(action) % ramp.length]);
}

/** A background with a band for each share. */
export function bands(shares, colours) {
  let sum = 0;
  const stops = shares.map((share, place) => {
    sum += share;
    return `${colours[place]} 0 ${(100 * sum).toFixed(1)}%`;
  });
  return `linear-gradient(to right, ${stops.join(", ")}, transparent 0)`;
}

export const solid = (colour) => bands([1], [colour]);

/** From red at 0, through nothing, to green at 1. */
export const heat = (level) =>
  solid(`rgb(${level < 0.5 ? "190 52 44" : "33 140 86"} / ${Math.abs(2 * level - 1).toFixed(2)})`);

export const legend = (names, colours) =>
  el(
    "p.legend",
    {},
    names.map((name, place) => el("span", { "--colour": colours[place] }, name)),
  );

/**
 * `cellOf` gives a class's `fill`, its `height` from 0 to 1, a short `text` and a `title`, or else
 * nothing. With `onPaint`, a drag goes over many cells, and it is told which began the stroke.
 */
export function handGrid(label, cellOf, { chosen, onChoose, onPaint } = {}) {
  const isLive = Boolean(onChoose ?? onPaint);
  const cells = CLASSES.map((name) =>
    el(
      isLive ? "button" : "span",
      { "data-hand": name, tabindex: isLive && -1, type: isLive && "button" },
      el("b", {}, name),
      el("small"),
    ),
  );
  const looks = { role: "group", "aria-label": label, ".paints": Boolean(onPaint) };
  const grid = el("div.grid", looks, cells);

  grid.redraw = () => {
    for (const [place, cell] of cells.entries()) {
      const { fill = "none", height = 1, text = "", title } = cellOf(CLASSES[place]) ?? {};
      cell.classList.toggle("absent", fill === "none" || !height);
      cell.style.setProperty("--fill", fill);
      cell.style.setProperty("--height", `${height && Math.max(8, 100 * height)}%`);
      cell.title = [CLASSES[place], title].filter(Boolean).join(": ");
      cell.lastChild.textContent = text;
    }
  };
  grid.redraw();

  let current = cells[Math.max(0, CLASSES.indexOf(chosen))];
  function moveTo(cell, isChosen) {
    current.tabIndex = -1;
    current = cell;
    if (isLive) cell.tabIndex = 0;
    if (!isChosen) return;
    for (const each of cells) each.toggleAttribute("data-chosen", each === cell);
  }
  moveTo(current, Boolean(chosen));
  if (!isLive) return grid;

  grid.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    event.stopPropagation();
    moveTo(cells[cells.indexOf(event.target) + STEPS[event.key]] ?? current);
    current.focus();
  });
  grid.addEventListener("click", ({ target, detail }) => {
    const cell = target.closest("[data-hand]");
    if (!cell || (onPaint && detail)) return; // A pointer has painted already.
    moveTo(cell, !onPaint);
    (onChoose ?? onPaint)(cell.dataset.hand, true);
    if (onPaint) grid.redraw();
  });
  if (onPaint) takeStrokes(grid, onPaint);
  return grid;
}

function takeStrokes(grid, onPaint) {
  let last = null;
  const paint = ({ clientX, clientY }, isFirst) => {
    const cell = document.elementFromPoint(clientX, clientY)?.closest("[data-hand]");
    if (!cell || cell === last || !grid.contains(cell)) return;
    last = cell;
    onPaint(cell.dataset.hand, isFirst);
    grid.redraw();
  };
  grid.addEventListener("pointerdown", (event) => {
    last = null;
    if (event.button === 0) paint(event, true);
  });
  grid.addEventListener("pointermove", (event) => {
    if (event.buttons === 1 && last) paint(event, false);
    else last = null;
  });
}
