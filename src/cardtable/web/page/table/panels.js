// The score and the log.

import { withCards } from "../common/cards.js";
import {
  byId,
  capital,
  el,
  figure,
  fill,
  ordinal,
  percent,
  refresh,
  signed,
} from "../common/dom.js";
import { ledgerTable } from "../felt/ledger.js";

const LINES_KEPT = 400;

function tournamentColumns({ tournament }) {
  const placing = (player) => tournament.places.find(({ chair }) => chair === player.chair);
  const rank = (player) => placing(player)?.place ?? -player.chips;
  const columns = [
    ["Chips", ({ chips }) => figure(chips)],
    ["Bought in", ({ bought }) => figure(bought)],
    ["Place", (player) => (placing(player) ? ordinal(placing(player).place) : "–")],
    ["Prize", (player) => (placing(player)?.prize ? figure(placing(player).prize) : "–")],
  ];
  return { columns, order: (one, other) => rank(one) - rank(other) };
}

const CASH_COLUMNS = [
  ["Bought in", ({ bought }) => figure(bought)],
  ["Stack", ({ chips }) => figure(chips)],
  ["Net", ({ total }) => signed(total)],
];

/** A seat's counter that is named after the game's unit is its score so far. */
function scoreColumns({ players, picture }, { unit, chance }) {
  const counters = picture && !picture.winners ? picture.scene.counters : [];
  const isOwn = (player, { label, seat, value }) =>
    label === unit && Number.isInteger(value) && picture.seats[seat]?.player === player.id;
  const score = (player) => player.total + (counters.find((c) => isOwn(player, c))?.value ?? 0);
  const written = players.some((player) => score(player) < 0) ? signed : figure;
  return [
    ["Won", ({ wins, games }) => `${wins} of ${games}`],
    chance !== null && ["Share", ({ wins, games }) => (games ? percent(wins / games, 1) : "–")],
    unit !== "wins" && [capital(unit), (player) => written(score(player))],
  ].filter(Boolean);
}

export const isForChips = ({ players }) => players.some((player) => player.bought !== null);

export const canSettle = (state) => isForChips(state) && state.tournament?.over !== false;

export function ledger(state, welcome) {
  const { columns, order } = state.tournament
    ? tournamentColumns(state)
    : { columns: isForChips(state) ? CASH_COLUMNS : scoreColumns(state, welcome) };
  const rows = [...state.players].sort(order ?? (() => 0)).map((player) => ({
    name: player.name,
    isOwn: player.chair !== null && player.chair === state.you,
    isGone: player.chair === null,
    cells: columns.map(([, cell]) => cell(player)),
  }));
  return { headings: ["Player", ...columns.map(([name]) => name)], rows };
}

export function drawLedger(state, welcome) {
  const { chance } = welcome;
  const sheet = ledger(state, welcome);
  refresh(byId("ledger"), sheet, () => [
    ledgerTable(sheet),
    chance !== null && el("p", {}, "Exact chance of winning: ", el("b", {}, percent(chance, 3))),
  ]);
  byId("ledger-title").textContent = isForChips(state) ? "Ledger" : "Score";
  byId("show-payments").hidden = !canSettle(state);
}

export const clearLog = () => fill(byId("log"));

export function addToLog({ log: lines, players }) {
  if (!lines.length) return;
  const log = byId("log");
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const names = players.map((player) => player.name);
  log.append(...lines.map((line) => el("p", {}, withCards(line, names))));
  while (log.childElementCount > LINES_KEPT) log.firstChild.remove();
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}
