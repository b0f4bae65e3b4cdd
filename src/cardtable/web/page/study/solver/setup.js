// Setting up a spot: its ranges, its board and its tree, with the memory that they need.

import { button, counted, el, field, fill, select } from "../../common/dom.js";
import { go, remember, settings, to } from "../shell/address.js";
import { ask, post } from "../shell/api.js";
import {
  cardsIn,
  choice,
  columns,
  complaining,
  heading,
  link,
  panel,
  remark,
  sentence,
  table,
} from "../shell/parts.js";
import { tablePicker, USUAL_TABLE } from "./charts.js";
import { boardPicker, cardsOf } from "./deck.js";
import { solverTabs } from "./frame.js";
import { rangePainter } from "./painter.js";
import { memoryNeeded, openSolved } from "./solving.js";

const SEATS = { 2: ["SB", "BB"], 6: ["UTG", "HJ", "CO", "BTN", "SB", "BB"] };
SEATS[9] = ["UTG", "MP1", "MP2", "MP3", ...SEATS[6].slice(1)];
const POTS = [
  ["raise, CALLER call", "Single-raised"],
  ["raise, CALLER raise, RAISER call", "Three-bet"],
  ["raise, CALLER raise, RAISER raise, CALLER call", "Four-bet"],
];
const TREES = {
  Small: { bets: "flop: 40%; 80%", raises: "3x; river: none", leads: "none", raise_cap: "1" },
  Medium: { bets: "flop: 33%,75%; 75%", raises: "3x", leads: "", raise_cap: "1" },
  Large: { bets: "33%,75%,150%", raises: "3x", leads: "", raise_cap: "2" },
};
const AMOUNTS = { pot: "Pot", stack: "Stack", rake: "Rake", rake_cap: "Rake cap" };
const FINER = {
  bets: "Bets",
  raises: "Raises",
  leads: "Leads",
  raise_cap: "Most raises",
  all_in_under: "All in under",
  accuracy: "Accuracy",
  stacks: "The table's stacks",
  prizes: "Prizes",
};
const OF_A_LINE = ["oop", "ip", "seats", "address", "cards", ...Object.keys(AMOUNTS)];
const FIRST_LINE = "BTN raise, BB call";
const DRAFT = "cardtable.spot";

/** `onPick` is given the table and the line. `origin` says where the present ranges are from. */
function linePicker(onPick, origin) {
  const chosen = { table: USUAL_TABLE, raiser: "BTN", caller: "BB", pot: POTS[0][0] };
  const seats = el("div.fields");
  function change(changes) {
    Object.assign(chosen, changes);
    const all = SEATS[chosen.table.players];
    if (!all.slice(0, -1).includes(chosen.raiser)) chosen.raiser = all.at(-2);
    const later = all.slice(all.indexOf(chosen.raiser) + 1);
    if (!later.includes(chosen.caller)) chosen.caller = "BB";
    const focused = document.activeElement.name;
    const pick = (label, name, options) =>
      field(
        label,
        select(options, chosen[name], {
          name,
          onchange: ({ target }) => change({ [name]: target.value }),
        }),
      );
    const named = (names) => names.map((name) => [name, name]);
    fill(
      seats,
      pick("Opens", "raiser", named(all.slice(0, -1))),
      pick("Against", "caller", named(later)),
      pick("Kind of pot", "pot", POTS),
    );
    if (focused) seats.querySelector(`[name="${focused}"]`)?.focus();
    const line = `RAISER ${chosen.pot}`
      .replaceAll("RAISER", chosen.raiser)
      .replaceAll("CALLER", chosen.caller);
    if (changes) onPick(chosen.table, line);
  }
  change();
  const take = button("Take this line", () => change({}), { ".quiet": true });
  return [
    tablePicker(chosen.table, (table) => change({ table })),
    seats,
    el("div.heading", {}, origin, take),
  ];
}

function latestPanel(spots) {
  const row = ({ number, title, board, locks, is_solved: isSolved }) => [
    link(to(board ? `/solver/${number}` : `/flops/${number}`), title || `Spot ${number}`, {
      ".wraps": true,
    }),
    board ? cardsIn(board) : "Many flops",
    [locks > 0 && el("small", {}, counted(locks, "lock")), isSolved && el("small", {}, "solved")],
  ];
  return (
    spots.length > 0 &&
    panel("Your latest spots", table("Your latest spots", [], spots.map(row), { texts: [0, 1] }))
  );
}

/** From a stored spot or a line. What has been changed since is kept for a reload. */
async function firstQuestion(params) {
  const draft = params.has("draft") && JSON.parse(sessionStorage.getItem(DRAFT));
  if (draft) return draft;
  if (params.has("from"))
    return { ...(await ask(`spots/${params.get("from")}`)).question, locks: [] };
  const line = params.get("line") ?? FIRST_LINE;
  const question = await ask("spots/after", { ...settings(params, USUAL_TABLE), line });
  return { ...question, title: params.get("title") ?? line };
}

export async function setupView({ params }, show) {
  const [question, spots] = await Promise.all([firstQuestion(params), ask("spots")]);
  const [inputs, needs] = [{}, el("div.pile", { role: "status" })];
  const origin = remark();
  let measuring = 0;

  const start = (open, changes) =>
    complaining(async () => {
      const number = await post("spots", {}, { ...question, ...changes });
      await open(number);
    });
  const solve = button("Solve", start(openSolved), { ".primary": true });
  const openFlops = (number) => go(to(`/flops/${number}`));
  const flops = button("Many flops…", start(openFlops, { board: "" }));

  async function measure() {
    const turn = ++measuring;
    fill(origin, `Now: ${question.title || "your own ranges"}`);
    const hasBoard = cardsOf(question.board).length >= 3;
    const size = await post(
      "spots/size",
      {},
      hasBoard ? question : { ...question, board: "" },
    ).catch((error) => error);
    if (turn !== measuring) return;
    const fits = size.memory <= size.room;
    fill(
      needs,
      size.message ? el("p.trouble", {}, sentence(size)) : memoryNeeded(size),
      !hasBoard && remark("That is for a flop. Choose three to five cards to solve one board."),
    );
    [solve.disabled, flops.disabled] = [!(fits && hasBoard), Boolean(size.message)];
  }
  function change(changes) {
    Object.assign(question, changes);
    for (const [name, input] of Object.entries(inputs)) input.value = question[name];
    sessionStorage.setItem(DRAFT, JSON.stringify(question));
    remember({ draft: 1 });
    measure();
  }
  const fields = (labels) =>
    el(
      "div.fields",
      {},
      Object.entries(labels).map(([name, label]) => {
        inputs[name] = el("input", {
          value: question[name],
          placeholder: name === "accuracy" && "By the street",
          onchange: ({ target }) => change({ [name]: target.value.trim() }),
        });
        return field(label, inputs[name]);
      }),
    );
  const painter = (title, seat) =>
    rangePainter(
      title,
      question[seat],
      (text) => text !== question[seat] && change({ [seat]: text, title: "Painted ranges" }),
    );
  const painters = [painter("Out of position", "oop"), painter("In position", "ip")];
  const takeLine = complaining(async (table, line) => {
    const taken = await ask("spots/after", { ...table, line });
    change({ ...Object.fromEntries(OF_A_LINE.map((name) => [name, taken[name]])), title: line });
    painters[0].setRange(taken.oop);
    painters[1].setRange(taken.ip);
  });
  const size = Object.keys(TREES).find((name) => TREES[name].bets === question.bets);
  const sizes = choice(
    "The tree's size",
    Object.keys(TREES).map((name) => [name, name]),
    size,
    (name) => change(TREES[name]),
  );

  show(
    "Set up a spot",
    heading("Set up a spot", "Heads-up hold'em from a flop, a turn or a river", solverTabs("Spot")),
    columns(
      "even.level",
      panel("1. Pick a line, or paint below", linePicker(takeLine, origin), fields(AMOUNTS)),
      panel(
        "2. The board",
        boardPicker(question.board, (board) => change({ board })),
      ),
    ),
    panel(
      "3. The tree",
      el("div.heading", {}, sizes, el("div.row", {}, flops, solve)),
      needs,
      el("details", {}, el("summary", {}, "Sizes, accuracy and prizes"), fields(FINER)),
    ),
    columns("even", painters),
    latestPanel(spots),
  );
  await measure();
}
