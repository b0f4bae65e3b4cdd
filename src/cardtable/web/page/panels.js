// The score and the log.

import { withCards } from "./cards.js";
import { byId, capital, el, figure, fill, percent, refresh } from "./dom.js";

const LINES_KEPT = 400;

export function drawLedger({ players, you }, { unit, chance, runs_on: runsOn }) {
  const hasChips = runsOn && players.some((player) => player.chips !== null);
  const isSigned = players.some((player) => player.total < 0);
  const share = ({ wins, games }) => (games ? percent(wins / games, 1) : "–");
  const columns = [
    hasChips && ["Stack", ({ chips }) => (chips === null ? "–" : figure(chips))],
    ["Won", ({ wins, games }) => `${wins} of ${games}`],
    chance !== null && ["Share", share],
    unit !== "wins" && [
      hasChips ? "Net" : capital(unit),
      ({ total }) => `${isSigned && total > 0 ? "+" : ""}${figure(total)}`,
    ],
  ].filter(Boolean);
  const line = (player) =>
    el(
      "tr",
      { ".own": player.chair !== null && player.chair === you, ".gone": player.chair === null },
      el("th", { scope: "row" }, el("bdi", {}, player.name), player.chair === null && " (left)"),
      columns.map(([, cell]) => el("td", {}, cell(player))),
    );
  const head = ["Player", ...columns.map(([name]) => name)].map((name) => el("th", {}, name));
  const exact = chance !== null && ["Exact chance of winning: ", el("b", {}, percent(chance, 3))];
  refresh(byId("ledger"), [players, you], () => [
    el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, players.map(line))),
    exact && el("p", {}, exact),
  ]);
}

export const clearLog = () => fill(byId("log"));

export function addToLog({ log: lines, players }) {
  const log = byId("log");
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const names = players.map((player) => player.name);
  log.append(...lines.map((line) => el("p", {}, withCards(line, names))));
  while (log.childElementCount > LINES_KEPT) log.firstChild.remove();
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}
