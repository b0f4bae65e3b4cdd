// A table of figures with a row for each player.

import { el } from "../common/dom.js";

export function ledgerTable({ headings, rows }) {
  const line = ({ name, isOwn, isGone, cells }) =>
    el(
      "tr",
      { ".own": isOwn, ".gone": isGone },
      el("th", { scope: "row" }, el("div", {}, el("bdi", {}, name), isGone && " (left)")),
      cells.map((cell) => el("td", {}, cell)),
    );
  const head = headings.map((name) => el("th", { scope: "col" }, name));
  return el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows.map(line)));
}
