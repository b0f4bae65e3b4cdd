// The equity calculator.

import { button, el, field, fill, percent, select } from "../../common/dom.js";
import { go, to } from "../shell/address.js";
import { post } from "../shell/api.js";
import { bands, handGrid, heat } from "../shell/grid.js";
import { columns, heading, panel, remark, stack, table, trouble } from "../shell/parts.js";
import { boardPicker } from "./deck.js";
import { solverTabs } from "./frame.js";
import { rangePainter } from "./painter.js";

const MOST_PLAYERS = 6;
const GAMES = [
  ["holdem", "Hold'em"],
  ["omaha", "Omaha"],
  ["omaha-hi-lo", "Omaha hi-lo"],
];
const USUAL = { holdem: ["AhKh", "TT+,AQs+"], omaha: ["AhKhQdJd", "AsAd2c3c"] };

function answer({ players, exact, trials }) {
  const row = ({ equity, win, tie }, place) => [
    `Player ${place + 1}`,
    el("span.bar.mix", { "--fill": bands([equity], ["var(--good)"]) }),
    el("b", {}, percent(equity, 2)),
    percent(win, 2),
    percent(tie, 2),
  ];
  return [
    table("Equity", ["", "", "Equity", "Win", "Tie"], players.map(row), { minor: [1] }),
    remark(exact ? "Exact." : `From ${trials.toLocaleString("en")} deals.`),
  ];
}

function handField(title, value, onChange) {
  const onchange = ({ target }) => onChange(target.value);
  return panel(title, field("Their cards, or random", el("input", { value, onchange })));
}

function byHand({ grid }) {
  const cellOf = (name) =>
    name in grid ? { fill: heat(grid[name]), text: Math.round(100 * grid[name]) } : null;
  const label = "Player 1's equity, by starting hand";
  return Object.keys(grid).length > 1 && panel(label, handGrid(label, cellOf));
}

export async function equityView({ params }, show) {
  const variant = params.get("game") ?? "holdem";
  const isHoldem = variant === "holdem";
  const usual = isHoldem ? USUAL.holdem : USUAL.omaha;
  const ranges = (params.has("range") ? params.getAll("range") : usual).slice(0, MOST_PLAYERS);
  let board = params.get("board") ?? "";
  let asking = 0;
  const [result, chart] = [el("div.pile", { role: "status" }), stack()];
  const address = (some) =>
    to("/equity", new URLSearchParams(some.map((range) => ["range", range])), {
      board,
      game: !isHoldem && variant,
    });

  async function calculate() {
    const turn = ++asking;
    history.replaceState(null, "", address(ranges));
    result.classList.add("stale");
    const found = await post("equity", {}, { ranges, board, variant }).catch((error) => error);
    if (turn !== asking) return;
    result.classList.remove("stale");
    fill(result, found.players ? answer(found) : trouble(found));
    fill(chart, found.players && byHand(found));
  }
  const painter = (range, place) =>
    (isHoldem ? rangePainter : handField)(`Player ${place + 1}`, range, (text) => {
      ranges[place] = text;
      calculate();
    });
  const onchange = ({ target }) => go(to("/equity", { board, game: target.value }));
  const picker = boardPicker(board, (cards) => {
    board = cards;
    calculate();
  });
  const players = el(
    "div.tools",
    {},
    select(GAMES, variant, { "aria-label": "Game", "data-key": "game", onchange }),
    ranges.length < MOST_PLAYERS &&
      button("Add a player", () => go(address([...ranges, "random"]))),
    ranges.length > 2 && button("Remove the last", () => go(address(ranges.slice(0, -1)))),
  );
  show(
    "Equity",
    heading(
      "Equity",
      "Each player's share of the pot, if all the cards are dealt",
      solverTabs("Equity"),
    ),
    columns("even.level", panel("The answer", result, players), panel("The board", picker)),
    columns("even", ranges.map(painter), chart),
  );
  await calculate();
}
