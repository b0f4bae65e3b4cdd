// The drills on offer, and the progress in those that have been played.

import { counted, el, figure, percent } from "../../common/dom.js";
import { to } from "../shell/address.js";
import { ask } from "../shell/api.js";
import { amount, heading, link, linkButton, panel, remark, table } from "../shell/parts.js";
import { tablePicker, USUAL_TABLE } from "../solver/charts.js";

export function streak(recent) {
  const label = `${recent.filter(Boolean).length} of the last ${recent.length} right`;
  const marks = recent.map((isRight) => el("i", { ".missed": !isRight }));
  return el("span.streak", { role: "img", "aria-label": label, title: label }, marks);
}

function progressPanel(drills) {
  const row = ({ drill, title, answered, right, loss, recent, missed }) => [
    link(to("/drill", JSON.parse(drill)), title, { ".wraps": true }),
    figure(answered),
    percent(right / answered, 0),
    amount(loss / answered),
    streak(recent),
    missed ? figure(missed) : "",
  ];
  const headings = ["Drill", "Played", "Right", "Mean loss", "Lately", "To relearn"];
  return panel(
    "Your progress",
    table("Your progress", headings, drills.map(row), { minor: [3, 4] }),
  );
}

function chartOffer() {
  const start = linkButton(to("/drill", { of: "table" }, USUAL_TABLE), "Deal me in", {
    ".primary": true,
  });
  const picker = tablePicker(
    USUAL_TABLE,
    (chosen) => (start.href = to("/drill", { of: "table" }, chosen)),
  );
  const others = remark(
    "For one seat, open ",
    link(to("/charts"), "its chart"),
    ". ",
    link(to("/push-fold"), "Push or fold"),
    " has drills too.",
  );
  return panel(
    "Before the flop",
    el("p", {}, "Any seat, against the solution. Close decisions come most."),
    picker,
    others,
    start,
  );
}

export async function drillsView(_, show) {
  const [drills, spots] = await Promise.all([ask("drills"), ask("spots")]);
  const spotLink = ({ number, title, board, locks }) =>
    el(
      "p",
      {},
      link(
        to("/drill", { of: "spot", spot: number }),
        [title, board, locks > 0 && counted(locks, "lock")].filter(Boolean).join(", "),
      ),
    );
  show(
    "Drills",
    heading("Drills", "Play against the solution. What you get wrong comes back."),
    el(
      "div.offers",
      {},
      chartOffer(),
      panel(
        "Your own mistakes",
        el("p", {}, "The decisions that cost you most, each as the hand stood."),
        remark("Each of ", link(to("/leaks"), "your leaks"), " has a drill of its own."),
        linkButton(to("/drill", { of: "mistakes" }), "Replay my mistakes", { ".primary": true }),
      ),
      panel(
        "A solved spot",
        el("p", {}, "Be dealt a hand of the range, and play it to the river."),
        spots
          .filter((spot) => spot.board)
          .slice(0, 4)
          .map(spotLink),
        linkButton(to("/setup"), "Set up a spot"),
      ),
    ),
    drills.length > 0 && progressPanel(drills),
  );
}
