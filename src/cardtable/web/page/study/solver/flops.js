// One spot over many flops, as a report that can be sorted.

import { button, counted, el, field, percent, select } from "../../common/dom.js";
import { changed, go, settings, to } from "../shell/address.js";
import { ask, post } from "../shell/api.js";
import { bands, coloursOf } from "../shell/grid.js";
import { finished } from "../shell/jobs.js";
import {
  amount,
  cardsIn,
  complaining,
  heading,
  inWords,
  linkButton,
  panel,
  remark,
  stack,
  table,
  tabs,
} from "../shell/parts.js";
import { actionLinks, lineSoFar, solverTabs } from "./frame.js";
import { memoryNeeded, openSolved, pressed } from "./solving.js";
import { actionHeadings } from "./strategy.js";

const COUNTS = ["5", "25", "49", "100", "184", "all"];

/** `nameOf` gives a row's first cell. The address has the column to sort by, with a minus to fall. */
function sorted(label, results, nameOf, params) {
  const actions = results[0].actions.map((each) => each.action);
  const colours = coloursOf(actions);
  const share = (value) => percent(value, 1);
  const figures = [
    ...actionHeadings(actions).map((title, place) => [
      title,
      (each) => each.actions[place].frequency,
      share,
    ]),
    ["OOP's EV", (each) => each.players[0].ev, amount],
    ["OOP's equity", (each) => each.players[0].equity, share],
    ["IP's EV", (each) => each.players[1].ev, amount],
    ["Weight", (each) => each.weight, share],
  ];
  const sort = Number(params.get("sort"));
  const figureOf = figures[Math.abs(sort) - 1]?.[1] ?? (() => 0);
  const sorter = ([title], place) => {
    const column = place + 1;
    const arrow = { [column]: " ▲", [-column]: " ▼" }[sort];
    const onclick = () => go(changed({ sort: sort === -column ? column : -column }));
    return button([title, arrow], onclick, { ".sorter": true, "data-key": `column ${column}` });
  };
  const row = (each) => [
    nameOf(each),
    el("span.bar.mix", {
      "--fill": bands(
        each.actions.map((action) => action.frequency),
        colours,
      ),
    }),
    ...figures.map(([, figure, written]) => written(figure(each))),
  ];
  const rows = results.toSorted(
    (one, other) => Math.sign(sort) * (figureOf(one) - figureOf(other)),
  );
  const last = figures.length + 1;
  return table(label, ["", "", ...figures.map(sorter)], rows.map(row), {
    minor: [1, last - 2, last - 1, last],
  });
}

export async function flopsView({ parts, params }, show) {
  const [number, asked] = [parts[1], settings(params, { count: "25", line: "" })];
  const path = `spots/${number}/flops`;
  const [{ question, size }, [report, job]] = await Promise.all([
    ask(`spots/${number}`),
    ask(path, asked),
  ]);
  const counts = [...new Set([...COUNTS, asked.count])].map((count) => [
    count,
    count === "all" ? "All 1,755" : count,
  ]);
  const onchange = ({ target }) => go(changed({ count: target.value }));
  const steps = asked.line ? asked.line.split(", ") : [];
  const top = [
    heading(question.title || "A spot", "Over many flops", solverTabs("Spot")),
    el(
      "div.tools",
      {},
      field("Flops", select(counts, asked.count, { onchange, "data-key": "count" })),
      steps.length > 0 &&
        lineSoFar(steps, (count) => changed({ line: steps.slice(0, count).join(", ") })),
    ),
  ];
  const [work, isWhole] = [stack(), report?.flops.length === report?.asked];
  const openFlop = complaining(async (board) =>
    openSolved(await post("spots", {}, { ...question, board }), { line: asked.line }),
  );
  const flopName = ({ board }) =>
    button(cardsIn(board), () => openFlop(board), { ".sorter": true });
  const textureName = ({ texture, flops }) => `${inWords(texture)} (${flops})`;
  const next = (action) =>
    !/fold|call/.test(action) &&
    `${asked.line}${action}` !== "checkcheck" &&
    changed({ line: [...steps, action].join(", ") });
  const pages = [
    ["By flop", () => sorted("Flops", report.flops, flopName, params)],
    ["By texture", () => sorted("Textures", report.textures, textureName, params)],
  ];
  const needed = panel(
    "",
    memoryNeeded(size),
    remark(
      "The flops are solved one after another. If you stop, you see those that are done, and can go on later.",
    ),
    work,
  );
  show(
    "Many flops",
    top,
    (!report || !isWhole || job) && needed,
    report?.flops.length > 0 &&
      panel(
        `${question.seats[report.player] ?? "Nobody"} to act, on ${counted(report.flops.length, "flop")}`,
        actionLinks(report.textures[0].actions, next),
        tabs("Rows", "by", pages),
      ),
  );
  if (report && isWhole && !job) return;
  if (!job)
    await pressed(
      work,
      report ? "Go on" : "Solve these flops",
      linkButton(to("/setup", { from: number }), "Change the spot"),
    );
  await finished(job ?? (await post(path, asked)), work);
  go(location.hash);
}
