// The charts of push or fold, for a whole table and with prizes.

import { el, field } from "../../common/dom.js";
import { go, settings, to } from "../shell/address.js";
import { post } from "../shell/api.js";
import { resultOf } from "../shell/jobs.js";
import { columns, heading, linkButton, panel, remark, stack, trouble } from "../shell/parts.js";
import { actionLinks, lineSoFar, solverTabs } from "./frame.js";
import { strategy } from "./strategy.js";

const USUAL = { stacks: "10 10", ante: "", prizes: "", bounties: "" };
const FIELDS = {
  stacks: ["Stacks", "In big blinds, in the order of acting"],
  ante: ["Ante", "Each, in big blinds"],
  prizes: ["Prizes", "Like 50 30 20"],
  bounties: ["Bounties", "One for all, or one each"],
};
const EXAMPLES = {
  "Heads-up, 10 bb": USUAL,
  "Three, 12 bb": { stacks: "12 12 12" },
  "Six, with antes": { stacks: "10 10 10 10 10 10", ante: "0.125" },
  "The bubble": { stacks: "25 6 12 12", ante: "0.125", prizes: "50 30 20" },
};

function tablePanel(table) {
  const onsubmit = (event) => {
    event.preventDefault();
    go(to("/push-fold", new URLSearchParams(new FormData(event.target))));
  };
  const fields = Object.entries(FIELDS).map(([name, [label, help]]) =>
    field(label, el("input", { name, value: table[name] }), help),
  );
  const examples = Object.entries(EXAMPLES).map(([name, own]) =>
    el("a", { href: to("/push-fold", own) }, name),
  );
  const form = el(
    "form.pile",
    { onsubmit },
    el("div.fields.two", {}, fields),
    el("button", {}, "Solve this table"),
  );
  return panel("The table", el("div.choice", {}, examples), form);
}

function walk({ decisions }, table, params) {
  const current = decisions[Number(params.get("at"))] ?? decisions[0];
  const address = (decision) =>
    decision &&
    to("/push-fold", table, { at: decisions.indexOf(decision), holding: params.get("holding") });
  /** The first decision from this seat on, once these seats are all in. */
  const from = (seat, allIn) =>
    decisions.find(
      (each) => each.seat >= seat && String(each.all_in.filter((s) => s < seat)) === String(allIn),
    );
  const before = (seat) => current.all_in.filter((each) => each < seat);
  const steps = [...Array(current.seat).keys()].map((seat) => {
    const position = decisions.find((each) => each.seat === seat)?.position ?? `Seat ${seat + 1}`;
    return `${position} ${current.all_in.includes(seat) ? "all-in" : "fold"}`;
  });
  const actions = [
    { action: "fold", frequency: 1 - current.frequency },
    { action: "all-in", frequency: current.frequency },
  ];
  const after = (action) =>
    address(
      from(
        current.seat + 1,
        action === "fold" ? current.all_in : [...current.all_in, current.seat],
      ),
    );
  const hands = current.hands.map(({ hand, frequency, gain }) => ({
    hand,
    weight: 1,
    frequencies: [1 - frequency, frequency],
    action_evs: [0, gain],
  }));
  const { grid, detail } = strategy(["fold", "all-in"], hands, 2);
  const drill = linkButton(to("/drill", { of: "push" }, table), "Drill this table", {
    ".primary": true,
  });
  const unit = remark(
    `Values are in ${table.prizes || table.bounties ? "prize money" : "big blinds"}.`,
  );
  return [
    lineSoFar(steps, (seat) => address(from(seat, before(seat)))),
    columns(
      "even.strategy",
      panel(`${current.position} to act`, actionLinks(actions, after), grid),
      stack(panel("", el("div.tools", {}, drill), detail, unit), tablePanel(table)),
    ),
  ];
}

export async function pushFoldView({ params }, show) {
  const table = settings(params, USUAL);
  const showing = (...content) =>
    show("Push or fold", heading("Push or fold", "", solverTabs("Push or fold")), content);
  try {
    showing(walk(await resultOf(await post("push-fold", {}, table), showing), table, params));
  } catch (error) {
    showing(trouble(error), tablePanel(table));
  }
}
