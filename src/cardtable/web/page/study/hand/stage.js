// The felt, with what stands above it.

import { el } from "../../common/dom.js";
import { drawFelt } from "../../felt/felt.js";
import { withMotion } from "../../felt/motion.js";

export const stage = (...below) =>
  el(
    "section.stage",
    { "aria-label": "The table" },
    el("div", { id: "felt" }),
    el(
      "div",
      { id: "top" },
      el("p", { id: "status" }),
      el("div", { id: "aside" }),
      el("ol", { id: "awards", "aria-label": "The pots" }),
    ),
    below,
  );

/** The `seat` is drawn at the bottom. */
export function drawStage(picture, seat) {
  const table = { chairs: picture.seats.length, players: [], you: picture.seats[seat].chair };
  withMotion(() => drawFelt(picture, table));
}
