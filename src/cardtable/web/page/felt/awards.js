// Who won each pot, and with which cards.

import { withCards } from "../common/cards.js";
import { byId, capital, el, fill } from "../common/dom.js";

const MOST_IN_FULL = 4; // With more, a phone has no room for the hands' names.

export function drawAwards(awards, seats) {
  const isBrief = awards.length > MOST_IN_FULL;
  const line = ({ seat, amount, label, hand, cards }) =>
    el(
      "li",
      {},
      el("strong", {}, el("bdi", {}, seats[seat].name), ` wins\u00a0${amount}`),
      " ",
      el("small", {}, capital(label), hand && el("span", { ".unseen": isBrief }, `: ${hand}`)),
      el("span.five", {}, withCards(cards.join(" "))),
    );
  byId("awards").classList.toggle("brief", isBrief);
  fill(byId("awards"), awards.map(line));
}
