// The charts before the flop.

import { el, field, select } from "../../common/dom.js";
import { go, settings, to } from "../shell/address.js";
import { post } from "../shell/api.js";
import { resultOf } from "../shell/jobs.js";
import { columns, heading, linkButton, panel, remark, stack } from "../shell/parts.js";
import { actionLinks, lineSoFar, notices, solverTabs } from "./frame.js";
import { strategy } from "./strategy.js";

export const USUAL_TABLE = { players: "6", stack: "100", kind: "rake" };

const OFFERED = {
  players: ["Players", ["2", "6", "9"]],
  stack: ["Big blinds", ["10", "15", "20", "30", "50", "100", "200"]],
  kind: ["Game", ["rake", "plain", "ante"]],
};
const WORDS = { rake: "Raked", plain: "No rake", ante: "Antes" };

/** It offers the tables whose solutions come with cardtable. */
export function tablePicker(start, onChange) {
  const table = { ...start };
  const picker = ([name, [label, values]]) => {
    const options = [...new Set([...values, table[name]])].map((value) => [
      value,
      WORDS[value] ?? value,
    ]);
    const onchange = ({ target }) =>
      onChange({ ...Object.assign(table, { [name]: target.value }) });
    return field(label, select(options, table[name], { onchange, "data-key": name }));
  };
  return el("div.fields.three", {}, Object.entries(OFFERED).map(picker));
}

export async function chartsView({ params }, show) {
  const [table, holding] = [settings(params, USUAL_TABLE), params.get("holding")];
  const title = () => heading("Before the flop", "", solverTabs("Preflop"));
  const job = await post("chart", { line: params.get("line") }, table);
  const chart = await resultOf(job, (bar) => show("Preflop", title(), bar));
  const steps = chart.steps.map(([, action]) => action);
  const at = (some) => to("/charts", table, { line: some.join(", "), holding });
  const [line, words] = [steps.join(", "), chart.steps.map((step) => step.join(" "))];
  const picker = panel(
    "The table",
    tablePicker(table, (chosen) => go(to("/charts", chosen))),
  );

  function decision() {
    const { grid, detail } = strategy(
      chart.actions.map((each) => each.action),
      chart.hands,
      2,
    );
    const drill = linkButton(to("/drill", { of: "chart" }, table, { line }), "Drill this chart", {
      ".primary": true,
    });
    return columns(
      "even.strategy",
      panel(
        `${chart.position} to act, with ${chart.pot} in the pot`,
        actionLinks(chart.actions, (action) => at([...steps, action])),
        grid,
      ),
      stack(panel("", el("div.tools", {}, drill), detail), picker),
    );
  }
  function end() {
    const name = words.filter((each) => !each.endsWith("fold")).join(", ");
    const flop =
      chart.sees_flop &&
      linkButton(to("/setup", table, { line, title: name }), "Solve a flop from here", {
        ".primary": true,
      });
    return columns(
      "even",
      panel("", remark(`The betting is over, with ${chart.pot} big blinds in the pot.`), flop),
      picker,
    );
  }
  show(
    "Preflop",
    title(),
    lineSoFar(words, (count) => at(steps.slice(0, count))),
    notices(chart.notes),
    chart.position ? decision() : end(),
  );
}
