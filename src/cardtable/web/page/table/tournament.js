// A tournament's line above the table, and the details behind it.

import { countDown, minutes } from "../common/countdown.js";
import { closeDialog, openDialog } from "../common/dialog.js";
import {
  button,
  byId,
  capital,
  counted,
  el,
  figure,
  fill,
  listed,
  ordinal,
} from "../common/dom.js";

const inUse = ({ tables }) => tables.filter((chairs) => chairs.length > 0);

/** The chairs to draw round the felt: those of the hand on it, and any that wait for the next. */
export function chairsInView({ tournament, picture, players, you }) {
  const dealt = picture?.seats.map((seat) => seat.chair) ?? [];
  const seated = tournament.tables[tournament.table] ?? players.map((player) => player.chair);
  const all = [...new Set([...dealt, ...seated])];
  return all.filter(
    (chair, place) => place < 9 || (all.indexOf(you) > 9 ? chair === you : place < 10),
  );
}

function timeLeft({ state, heardAt }) {
  const { seconds, hands, tables } = state.tournament;
  if (seconds === null) return hands ? counted(hands, "more hand") : "last hand";
  if (state.paused || !tables.length) return minutes(Math.ceil(seconds));
  const time = el("span");
  return countDown(time, heardAt + 1000 * seconds, (left) => (time.textContent = minutes(left)));
}

export function drawLevel(table) {
  const { tournament, players } = table.state;
  const line = byId("level");
  line.hidden = !tournament;
  if (!tournament) return;
  const left = players.filter((player) => player.chips > 0).length;
  const parts = tournament.over
    ? ["The tournament is over"]
    : [
        tournament.on_break ? "Break" : `Level ${tournament.level}`,
        timeLeft(table),
        tournament.tables.length ? `${left} of ${players.length} in` : `${left} entered`,
        inUse(tournament).length > 1 && `Table ${tournament.table + 1}`,
      ];
  fill(
    line,
    parts.filter(Boolean).map((part) => el("span", {}, part)),
  );
}

export function showTournament({ state, welcome, own, send }) {
  const { tournament, players } = state;
  const nameAt = (chair) => players.find((player) => player.chair === chair).name;
  const watch = (table) => () => {
    closeDialog();
    send({ type: "watch", table });
  };
  const tableLine = (chairs, table) =>
    chairs.length > 0 &&
    el(
      "li.row",
      {},
      el("span", {}, `Table ${table + 1}`, el("small", {}, listed(chairs.map(nameAt)))),
      !own?.chips &&
        table !== tournament.table &&
        button("Watch", watch(table), { "aria-label": `Watch table ${table + 1}` }),
    );
  const prizes = tournament.prizes.map((prize, place) => `${ordinal(place + 1)} ${figure(prize)}`);
  const facts = [
    `Prizes: ${prizes.join(", ")}`,
    !tournament.over && `Next: ${tournament.coming}`,
    ...welcome.terms,
  ];
  openDialog(
    welcome.title,
    el(
      "ul.terms",
      {},
      facts.filter(Boolean).map((fact) => el("li", {}, capital(fact))),
    ),
    el("ol.lines", {}, tournament.tables.map(tableLine)),
  );
}
