// Getting a spot solved: the memory that it needs, and its progress, which can be stopped.

import { button, el, fill, percent } from "../../common/dom.js";
import { go, to } from "../shell/address.js";
import { ask, post, whileShown } from "../shell/api.js";
import { finished } from "../shell/jobs.js";
import { heading, linkButton, panel, remark, stack } from "../shell/parts.js";
import { plot } from "../shell/plot.js";
import { boardOf, cardsOf } from "./deck.js";
import { megabytes, solverTabs } from "./frame.js";

const AT_ONCE = 150 * 2 ** 20; // Bytes. A smaller tree takes a few seconds, and needs no asking.
const LEVELS = [1, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001, 0.0003, 0.0001];

export function memoryNeeded({ memory, room }) {
  const fits = memory <= room;
  const words = `Needs ${megabytes(memory)} of memory, and ${megabytes(room)} is free.`;
  const mend = !fits && " Choose a smaller tree or narrower ranges.";
  return el("p", { ".trouble": !fits }, words, mend);
}

export const solveNow = (number) => post(`spots/${number}/solve`);

/** For a press that asks for a solution, which then needs no second one. */
export async function openSolved(number, params) {
  if (!(await ask(`spots/${number}`)).is_solved) await solveNow(number);
  go(to(`/solver/${number}`, params));
}

/** Resolves when the button is pressed. */
export const pressed = (holder, label, ...beside) =>
  whileShown(
    new Promise((resolve) => {
      fill(holder, el("div.row", {}, button(label, resolve, { ".primary": true }), beside));
    }),
  );

function convergence(trail) {
  const ys = trail.map(([, share]) => Math.log(Math.max(share, LEVELS.at(-1))));
  const [low, high] = [
    Math.min(...ys, Math.log(0.003)) - 0.2,
    Math.max(...ys, Math.log(0.03)) + 0.2,
  ];
  const levels = LEVELS.map((share) => [
    Math.log(share),
    percent(share, share < 0.001 ? 2 : 1),
  ]).filter(([y]) => y > low && y < high);
  const lines = [{ ys, colour: "#4fd68a" }];
  const xs = trail.map(([iterations]) => iterations);
  const label = "Exploitability, by iteration";
  return [el("h3", {}, label), plot(label, { xs, lines, low, high, levels })];
}

/** The spot's question, once it has a solution. Meanwhile the view shows what is needed. */
export async function solved(number, show) {
  for (let isFirst = true; ; isFirst = false) {
    const status = await ask(`spots/${number}`);
    const { question, size } = status;
    if (status.is_solved && !status.job) return question;
    const [work, graph] = [stack(), stack()];
    show(
      "Solving",
      heading(
        question.title || "A spot",
        `Pot ${question.pot}, stack ${question.stack}`,
        solverTabs("Spot"),
      ),
      panel(
        "",
        boardOf(cardsOf(question.board)),
        memoryNeeded(size),
        work,
        graph,
        remark(
          `It stops when it can be exploited for ${Number((100 * status.target).toPrecision(2))}% of the pot. If you stop it sooner, you see what it has.`,
        ),
      ),
    );
    if (!status.job && !(isFirst && size.memory <= AT_ONCE)) {
      await pressed(work, "Solve", linkButton(to("/setup", { from: number }), "Change the spot"));
    }
    const onNews = ({ trail }) => trail.length > 1 && fill(graph, convergence(trail));
    await finished(status.job ?? (await solveNow(number)), work, { onNews });
  }
}
