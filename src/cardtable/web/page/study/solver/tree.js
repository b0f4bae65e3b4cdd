// Walking a solved spot, by action and card.

import { button, el, figure, percent } from "../../common/dom.js";
import { go, to } from "../shell/address.js";
import { ask, saved } from "../shell/api.js";
import { bands, coloursOf } from "../shell/grid.js";
import {
  amount,
  bySign,
  cardsIn,
  columns,
  complaining,
  gain,
  heading,
  inWords,
  link,
  linkButton,
  panel,
  remark,
  stack,
  table,
} from "../shell/parts.js";
import { boardOf, deck } from "./deck.js";
import { actionLinks, lineSoFar, notices, solverTabs } from "./frame.js";
import { lockList, openLockDialog } from "./locks.js";
import { packedPoint } from "./packed.js";
import { solved, solveNow } from "./solving.js";
import { actionHeadings, playCells, strategy } from "./strategy.js";

const SEATS = ["OOP", "IP"];
const ENDINGS = {
  fold: "The hand is over.",
  showdown: "Showdown.",
  "all-in": "Both players are all in.",
};

/** Each step of a line, after the player who takes it. The first seat begins each street. */
function withPlayers(line, seats) {
  let turns = 0;
  return line.map((step) => {
    const isCard = step.length === 2;
    turns = isCard ? 0 : turns + 1;
    return isCard ? step : `${seats[(turns - 1) % 2]} ${step}`;
  });
}

function situation({ board, pot, players, player, changes, spot }, seats) {
  const seat = ({ ev, equity }, place) =>
    el(
      "div.standing",
      { ".acts": place === player },
      el("small", {}, seats[place], place === player && " to act"),
      el("b", {}, `EV ${amount(ev, spot.places)}`),
      changes &&
        el(
          "small",
          bySign(gain(changes.gains[place], spot.places)),
          `${gain(changes.gains[place], spot.places)} by the locks`,
        ),
      el("small", {}, `equity ${percent(equity, 1)}`),
    );
  const inPot = el(
    "div.standing",
    {},
    el("small", {}, "Pot"),
    el("b", {}, figure(pot)),
    el("small", {}, spot.unit.replace("in prize money", "chips")),
  );
  return el("div.situation", {}, boardOf(board), el("div.row", {}, inPot, players.map(seat)));
}

function kindsPanel({ kinds, spot }, actions) {
  const colours = coloursOf(actions);
  const row = (kind) => [
    [
      inWords(kind.kind.replace("_straight_draw", "")),
      el("span.bar", { "--fill": bands(kind.frequencies, colours) }),
    ],
    percent(kind.share, 1),
    ...playCells(kind, spot.places),
  ];
  const headings = ["", "Share", ...actionHeadings(actions)];
  return (
    kinds.length > 0 &&
    panel("By made hand and draw", table("Kinds of hand", headings, kinds.map(row)))
  );
}

function about({ ranges, pot, stack, sizes, exploitability, locks }, seats) {
  const summary = `Pot ${figure(pot)}, stack ${figure(stack)}, exploitable for ${percent(exploitability, 2)} of the pot`;
  return el(
    "details",
    {},
    el("summary", {}, summary),
    ranges.map((range, seat) =>
      remark(el("b", {}, `${seats[seat]}: `), range.replaceAll(",", ", ")),
    ),
    remark(sizes),
    saved && locks.map((line) => remark(`Locked: ${line || "the start"}.`)),
    remark(
      "EV is what a hand takes from the pot, less what it puts in from here. A cell is as full as its hands are likely to have played this way.",
    ),
  );
}

function decision(point, after, tools, own) {
  const actions = point.actions.map((each) => each.action);
  const links = actionLinks(point.actions, after, point.changes?.actions);
  if (!point.hands.length) return panel("", links, remark("No hand ever gets here."));
  const { grid, detail } = strategy(actions, point.hands, point.spot.places, own);
  return columns(
    "even.strategy",
    panel("", links, grid),
    stack(panel("", tools, detail), kindsPanel(point, actions)),
  );
}

export async function treeView({ parts, params }, show) {
  const [number, line] = [parts[1], params.get("line") ?? ""];
  const question = saved ? null : await solved(number, show);
  const point = saved ? await packedPoint(line) : await ask(`spots/${number}/point`, { line });
  const { spot, cards } = point;
  const seats = question?.seats ?? SEATS;
  const holding = params.get("holding");
  const at = (steps) => to(saved ? "/" : `/solver/${number}`, { line: steps.join(", "), holding });
  const after = (step) => at([...point.line, step]);
  const tools =
    question &&
    el(
      "div.tools",
      {},
      button("Lock this point", () => openLockDialog(point, question), { "data-hotkey": "l" }),
      linkButton(
        to("/drill", { of: "spot", spot: number, line: point.line.join(", ") }),
        "Drill from here",
        { ".primary": true },
      ),
      linkButton(to("/setup", { from: number }), "Change the spot"),
    );
  const again = complaining(async () => {
    await solveNow(number);
    go(location.hash);
  });
  const isShort =
    question && (spot.exploitability > spot.accuracy || spot.locks.length < question.locks.length);
  const title = question?.title || saved?.title || "A spot";
  const back =
    question?.address &&
    link(`#${question.address}`, ["Back to your hand, ", cardsIn(question.cards)]);
  const ending = () =>
    point.ending === "deal" && cards.length
      ? panel(
          "Choose the next card",
          deck(
            "The next card",
            (card) => cards.includes(card),
            (card) => go(after(card)),
          ),
        )
      : ENDINGS[point.ending] && panel("", el("p", {}, ENDINGS[point.ending]));
  show(
    title,
    heading(title, back, solverTabs("Spot")),
    panel(
      "",
      situation(point, seats),
      lineSoFar(
        withPlayers(point.line, seats),
        (count) => at(point.line.slice(0, count)),
        saved?.tree.line.length,
      ),
      question && lockList(question),
    ),
    isShort &&
      el(
        "p.notice",
        {},
        "It was stopped early, so these figures are rough. ",
        button("Solve it again", again, { ".quiet": true }),
      ),
    notices(point.notes),
    point.player === null ? ending() : decision(point, after, tools, question?.cards),
    about(spot, seats),
  );
}
