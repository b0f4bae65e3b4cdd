// Lines over an axis, for winnings and for a solver's progress.

import { el } from "../../common/dom.js";

const SVG = "http://www.w3.org/2000/svg";

function drawn(tag, attributes, children = []) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** About `most` round numbers, no closer than `least`. */
export function ticks(low, high, most, least) {
  const rough = Math.max((high - low) / most, least);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((size) => size * power >= rough);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => (first + n) * step);
}

/** The first of the `lines` is drawn on top. `levels` are pairs of a height and its label. */
export function plot(label, { xs, lines, low, high, levels }) {
  const end = xs.at(-1) || 1;
  const up = (value) => (100 * (value - low)) / (high - low);
  const line = ({ ys, colour }) => {
    const points = xs.map(
      (x, n) => `${((100 * x) / end).toFixed(2)},${(100 - up(ys[n])).toFixed(2)}`,
    );
    return drawn("polyline", { points: points.join(" "), stroke: colour });
  };
  const level = ([value, text]) =>
    el("span.level", { "--at": `${up(value)}%`, ".zero": value === 0 }, el("small", {}, text));
  const step = (x) => el("small.along", { "--at": `${(100 * x) / end}%` }, x.toLocaleString("en"));
  return el(
    "div.plot",
    { role: "img", "aria-label": label },
    levels.map(level),
    ticks(0, end, 5, 1).map(step),
    drawn(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      lines.map(line).reverse(),
    ),
  );
}
