// Leaks, ranked by what they cost, and the reviews that find those after the flop.

import { button, counted, el, figure, fill } from "../../common/dom.js";
import { to } from "../shell/address.js";
import { ask, pause, post, saved } from "../shell/api.js";
import { bands } from "../shell/grid.js";
import { finished } from "../shell/jobs.js";
import {
  amount,
  columns,
  complaining,
  heading,
  link,
  linkButton,
  panel,
  remark,
  stack,
} from "../shell/parts.js";
import { filterBar, filtersIn } from "./filters.js";

const IN_BRIEF = 5;
const REFRESH = 8000;
const NO_LEAKS = "Leaks are found in hold'em, for a player whose cards are known.";
const TOO_FEW =
  "No leak shows yet. One needs 30 decisions in the same situation, and enough mistakes there to be sure.";

export const mistakesDrill = (filters, leak) =>
  to("/drill", {
    of: "mistakes",
    leak,
    player: filters.get("player"),
    money: filters.get("money"),
  });

/** A bet or a raise can be the right action at the wrong size. */
export const mendOf = (leak, better) => (leak.endsWith(`.${better}`) ? "resize" : better);

function leakList(leaks, filters, isBrief) {
  const most = leaks[0].bb_per_100;
  const row = ({ key, title, better, bb_per_100: rate, interval, mistakes, decisions }) => {
    const mend = `mostly better to ${mendOf(key, better)}`;
    const sample = `${counted(mistakes, "mistake")} in ${counted(decisions, "decision")}`;
    const span = isBrief ? "bb/100" : `${amount(interval[0])} to ${amount(interval[1])}`;
    return el(
      "li",
      {},
      link(to("/hands", filters, { leak: key }), [
        el("span", {}, el("b", {}, title), el("small", {}, `${sample}, ${mend}`)),
        el("span.cost", {}, el("b.down", {}, amount(rate)), el("small", {}, span)),
        el("span.bar", { "--fill": bands([rate / most], ["#d9584c"]) }),
      ]),
      !isBrief &&
        linkButton(mistakesDrill(filters, key), "Drill", { "aria-label": `Drill: ${title}` }),
    );
  };
  return el("ol.leaks", {}, leaks.map(row));
}

export function leaksInBrief(found, filters) {
  if (!found) return remark(NO_LEAKS);
  const { ranked } = found;
  return [
    ranked.length ? leakList(ranked.slice(0, IN_BRIEF), filters, true) : remark(TOO_FEW),
    link(
      to("/leaks", filters),
      ranked.length > IN_BRIEF ? `All ${ranked.length} leaks` : "The sample, and more",
      { ".button": true },
    ),
  ];
}

function sample({ decisions, compared, flops, reviewed, sampled }) {
  const outOfTurn =
    sampled < reviewed ? ` The fair sample has ${figure(sampled)} of them so far.` : "";
  return [
    el("h3", {}, "Before the flop"),
    remark(`A chart fits ${figure(compared)} of your ${counted(decisions, "decision")}.`),
    el("h3", {}, "After the flop"),
    el("span.bar", { "--fill": bands([reviewed / (flops || 1)], ["var(--gold)"]) }),
    remark(`${figure(reviewed)} of ${counted(flops, "hand")} reviewed.${outOfTurn}`),
  ];
}

export async function leaksView(place, show) {
  const filters = filtersIn(place.params);
  const [everyone, jobs] = await Promise.all([ask("leaks", filters), saved ? [] : ask("jobs")]);
  const isAsked = (each) =>
    each.name === filters.get("player") && each.money === filters.get("money");
  const first = everyone.find(isAsked) ?? everyone[0];
  const title = heading(
    "Leaks",
    "Big blinds lost per 100 hands beside the solver, with the 95% interval",
    filterBar(place),
  );
  if (!first) return show("Leaks", title, panel("", remark(NO_LEAKS)));
  const [list, figures, work] = [stack(), stack(), stack()];
  let isReviewing = false;

  function draw(found) {
    fill(list, found.ranked.length ? leakList(found.ranked, filters) : remark(TOO_FEW));
    fill(figures, sample(found));
    const start = complaining(async () => follow(await post("reviews", filters)));
    if (isReviewing || saved) return;
    fill(
      work,
      found.reviewed < found.flops && button("Review my hands", start, { ".primary": true }),
    );
  }
  const update = async () => draw((await ask("leaks", filters))[0]);
  async function follow(job) {
    isReviewing = true;
    const end = finished(job, work).finally(() => (isReviewing = false));
    while (isReviewing) {
      await Promise.race([end, pause(REFRESH)]);
      if (!isReviewing || !list.contains(document.activeElement)) await update();
    }
  }

  draw(first);
  const how = remark(
    "A review takes some seconds. Big pots come first, and smaller ones are drawn by lot to stand for the rest. You may leave this page, or stop at any time.",
  );
  show(
    "Leaks",
    title,
    columns(
      "wide-first",
      panel(`${first.name}, ${counted(first.hands, "hand")} for ${first.money}`, list),
      panel("The sample", figures, work, !saved && how),
    ),
  );
  const running = jobs.find((job) => job.address.startsWith("/leaks"));
  if (running) await follow(running);
}
