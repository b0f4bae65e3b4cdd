// What the solver's views share: their tabs, the line so far, and the actions that can follow.

import { withCards } from "../../common/cards.js";
import { capital, el, percent } from "../../common/dom.js";
import { to } from "../shell/address.js";
import { saved } from "../shell/api.js";
import { coloursOf } from "../shell/grid.js";

const TOOLS = {
  Spot: "/setup",
  Preflop: "/charts",
  "Push or fold": "/push-fold",
  Equity: "/equity",
};

export const solverTabs = (current) =>
  !saved &&
  el(
    "nav.choice",
    { "aria-label": "The solver's tools" },
    Object.entries(TOOLS).map(([name, path]) =>
      el("a", { href: to(path), "aria-current": name === current && "page" }, name),
    ),
  );

/** `steps` are the words of each, and `addressOf` is given how many of them to keep. */
export function lineSoFar(steps, addressOf, first = 0) {
  const crumb = (words, count) =>
    count >= first &&
    el(
      "a",
      {
        href: addressOf(count),
        "aria-current": count === steps.length && "step",
        "data-start": count === steps.length,
        "data-hotkey": count === steps.length - 1 && "Backspace",
      },
      el(
        "span",
        {},
        withCards(count === first && first ? steps.slice(0, first).join(", ") : words),
      ),
    );
  return el("nav.choice.line", { "aria-label": "The line so far" }, ["Start", ...steps].map(crumb));
}

/** Each leads to the point after it, if `addressOf` gives one. `before` is as without the locks. */
export function actionLinks(actions, addressOf, before = []) {
  const colours = coloursOf(actions.map((each) => each.action));
  const one = ({ action, frequency }, place) => {
    const was = before.find((each) => each.action === action)?.frequency;
    const href = addressOf(action);
    return el(
      href ? "a" : "span",
      { href, "--colour": colours[place], "data-hotkey": href && place + 1 },
      el("span", {}, href && el("kbd", { "aria-hidden": "true" }, place + 1), capital(action)),
      el("b", {}, percent(frequency, 1)),
      was !== undefined && el("small", {}, `was ${percent(was, 1)}`),
    );
  };
  return el("div.actions", { role: "group", "aria-label": "Actions" }, actions.map(one));
}

export const notices = (notes) => notes.map((note) => el("p.notice", {}, note));

export const megabytes = (bytes) =>
  bytes < 2 ** 30 ? `${Math.ceil(bytes / 2 ** 20)} MB` : `${(bytes / 2 ** 30).toFixed(1)} GB`;
