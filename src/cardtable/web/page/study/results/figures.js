// One player's graph, habits and starting hands.

import { capital, counted, el, figure, percent } from "../../common/dom.js";
import { go } from "../shell/address.js";
import { saved } from "../shell/api.js";
import { bands, coloursOf, handGrid, heat, legend } from "../shell/grid.js";
import { link, panel, remark, table, tabs } from "../shell/parts.js";
import { plot, ticks } from "../shell/plot.js";

// The colours are the trackers' own.
const LINES = [
  ["net", "Net", "#4fd68a"],
  ["all_in_adjusted", "All-in adjusted", "#f4c95d"],
  ["at_showdown", "At showdown", "#6aaef5"],
  ["without_showdown", "Without showdown", "#f0776b"],
];
const SYMBOLS = { USD: "$", EUR: "€", GBP: "£" };

function moneyPlot(label, xs, lines, currency) {
  const all = lines.flatMap((line) => line.ys);
  const margin = (Math.max(...all) - Math.min(...all)) / 20 || 1;
  const [low, high] = [Math.min(...all) - margin, Math.max(...all) + margin];
  const money = (value) =>
    `${value < 0 ? "-" : ""}${SYMBOLS[currency] ?? ""}${Math.abs(value).toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 })}`;
  const levels = ticks(low, high, 7, 0.01).map((value) => [value, money(value)]);
  return plot(label, { xs, lines, low, high, levels });
}

export function profitPlot({ profits, currency }) {
  const lines = [{ ys: profits, colour: LINES[0][2] }];
  return moneyPlot("The running profit, by tournament", [...profits.keys()], lines, currency);
}

export function winningsPanel({ winnings, totals, currency }) {
  const lines = LINES.map(([key, , colour]) => ({ ys: winnings[key], colour }));
  const label = "The running total of winnings. Its final figures follow.";
  return panel(
    "Winnings, hand by hand",
    moneyPlot(label, winnings.hands, lines, currency),
    legend(
      LINES.map(([, name], place) => `${name} ${totals[place]}`),
      lines.map((line) => line.colour),
    ),
  );
}

export function habitsPanel(habits, handsWith) {
  const row = ({ key, title, times, chances, noun, interval: [low, high] }) => {
    const span = `${Math.round(100 * low)}–${percent(high, 0)}`;
    return [
      link(handsWith({ chance: key }), title, { ".wraps": true }),
      link(handsWith({ did: key }), el("b", {}, percent(times / chances, 1))),
      link(handsWith({ did: key }), span, { ".aside": true, tabindex: -1 }),
      link(handsWith({ chance: key }), `${figure(times)} of ${figure(chances)}`, {
        title: noun,
        tabindex: -1,
      }),
    ];
  };
  const page = (name, own) =>
    own.length > 0 && [
      name,
      () => table("Habits", ["Habit", "Share", "Interval", "Count"], own.map(row)),
    ];
  const byStreet = ["preflop", "flop", "turn", "river"].map((street) =>
    page(
      capital(street),
      habits.filter((habit) => habit.street === street),
    ),
  );
  const pages = [
    page(
      "Main",
      habits.filter((habit) => habit.is_main),
    ),
    ...byStreet,
  ];
  return panel("Habits", tabs("Habits", "habits", pages.filter(Boolean)));
}

export function holdingPanels(holdings, handsWith) {
  const byName = new Map(holdings.map((each) => [each.hand, each]));
  const actions = ["raise", "call", "fold"];
  const colours = coloursOf(actions);
  const opening = saved ? {} : { onChoose: (holding) => go(handsWith({ holding })) };
  const grid = (label, cellOf) =>
    handGrid(label, (name) => byName.has(name) && cellOf(byName.get(name)), opening);
  const won = ({ level, big_blinds: text, net, hands }) => ({
    fill: heat(level),
    text,
    title: `${net} in ${counted(hands, "hand")}`,
  });
  const played = ({ raised, called, hands }) => ({
    fill: bands([raised, called, 1 - raised - called], colours),
    title: `raised ${percent(raised, 0)} and called ${percent(called, 0)} of ${counted(hands, "hand")}`,
  });
  return [
    panel(
      "Big blinds won, by starting hand",
      grid("Big blinds won by starting hand", won),
      remark("In all, over the hands whose cards are known."),
    ),
    panel(
      "How each is played before the flop",
      grid("How each starting hand is played", played),
      legend(["raise", "call", "fold or check"], colours),
    ),
  ];
}
