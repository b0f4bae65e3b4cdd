// The filters of the results, the leaks and the hands: as chips, and as a form.

import { closeDialog, openDialog } from "../../common/dialog.js";
import { button, el, field, fill, select } from "../../common/dom.js";
import { go, query, to } from "../shell/address.js";
import { ask, saved } from "../shell/api.js";
import { complaining, inWords, trouble } from "../shell/parts.js";

const OF_VIEWS = "show by habits order ascending offset leak tag seat action step".split(" ");
const HABITS = ["chance", "did", "declined"];
const POSITIONS = ["UTG", "MP", "HJ", "CO", "BTN", "SB", "BB"];
const AFTER_THE_FLOP = [
  "seen",
  "bet",
  "check",
  "facing-bet",
  "facing-bet-call",
  "facing-bet-fold",
  "check-raise",
];
const OFFERED = {
  position: POSITIONS,
  against: POSITIONS,
  pot_type: ["limped", "single-raised", "three-bet", "four-bet"],
  result: ["won", "lost", "20+", "..-20"],
  preflop: ["open", "limp", "facing-raise-call", "three-bet", "facing-three-bet", "four-bet"],
  flop: AFTER_THE_FLOP,
  turn: AFTER_THE_FLOP,
  river: AFTER_THE_FLOP,
};

export const filtersIn = (params) =>
  new URLSearchParams([...params].filter(([name]) => !OF_VIEWS.includes(name)));

export function filterBar({ path, params }) {
  if (saved) return null;
  const chip = ([name, value]) => {
    const others = new URLSearchParams(params);
    others.delete(name, value);
    const words =
      name === "pool"
        ? "The pool"
        : `${inWords(name)}: ${HABITS.includes(name) ? value.replaceAll("_", "-") : value}`;
    const href = to(path, others, { offset: null, show: null });
    return el("a.chip", { href, "aria-label": `Remove ${words}` }, el("span", {}, words), "×");
  };
  const open = complaining(async () => openForm(path, params, await ask("library")));
  return [[...filtersIn(params)].map(chip), button("Filter", open, { "data-hotkey": "f" })];
}

function control(name, value, [metavar, help], offered) {
  if (!metavar)
    return field(
      "Players",
      select(
        [
          ["", "You"],
          ["true", "The pool"],
        ],
        value,
        { name },
      ),
    );
  if (offered) {
    const values = [...new Set(["", ...offered, value])];
    const options = values.map((each) => [each, each || "Any"]);
    return field(inWords(name), select(options, value, { name }));
  }
  const type = metavar === "DAY" && value.length <= 10 ? "date" : "text";
  return field(inWords(name), el("input", { name, value, type }), type === "text" && help);
}

function openForm(path, params, { terms, offered }) {
  const usual = [...Object.keys(OFFERED), "since", "until", "pool"];
  const rest = Object.keys(terms).filter((name) => !usual.includes(name));
  const valueIn = (name) => params.get(name) ?? "";
  const fields = (names) =>
    el(
      "div.fields",
      {},
      names.map((name) =>
        control(name, valueIn(name), terms[name], OFFERED[name] ?? offered[name]),
      ),
    );
  const problem = el("div.pile");
  async function onsubmit(event) {
    event.preventDefault();
    const edits = [...new FormData(event.target)].filter(([name, text]) => text !== valueIn(name));
    const changes = { ...Object.fromEntries(edits), offset: null, show: null };
    try {
      await ask("hands", filtersIn(new URLSearchParams(query(params, changes))));
    } catch (error) {
      return fill(problem, trouble(error));
    }
    closeDialog();
    go(to(path, params, changes));
  }
  const more = el(
    "details",
    { open: rest.some(valueIn) },
    el("summary", {}, "Cards, opponents and more"),
    fields(rest),
  );
  const apply = el("button.primary", {}, "Show these hands");
  openDialog(
    "Filter",
    el("form.pile", { onsubmit }, fields(usual), more, el("div.pile.foot", {}, problem, apply)),
  );
}
