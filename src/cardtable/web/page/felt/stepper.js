// The arrows that step through a finished game.

import { withCards } from "../common/cards.js";
import { button, el } from "../common/dom.js";

/** `earlier` and `later` open the games on either side, and are false where there is none. */
export function stepControls(game, steps, at, { show, earlier, later }) {
  const { picture, log } = steps[at];
  const names = picture.seats.map((seat) => seat.name);
  const arrow = (sign, label, onclick) =>
    button(sign, onclick, { "aria-label": label, title: label, disabled: !onclick });
  return [
    el("p.aside.told", { role: "status" }, withCards(log.join(" "), names)),
    el("div.row.steps", {}, [
      arrow("«", "Earlier game", earlier),
      arrow("‹", "Step back", at > 0 && (() => show(at - 1))),
      el("span", {}, `Game ${game}`, el("small", {}, `step ${at + 1} of ${steps.length}`)),
      arrow("›", "Step on", at < steps.length - 1 && (() => show(at + 1))),
      arrow("»", "Later game", later),
    ]),
  ];
}
