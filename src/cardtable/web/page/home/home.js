// The first page.

import { face } from "../common/cards.js";
import { button, byId, capital, el, fill } from "../common/dom.js";
import { hold } from "../common/guard.js";
import { knownName, knownTables, NO_NAME, rememberName, rememberTable } from "../common/memory.js";
import { request } from "../common/server.js";
import { complain } from "../common/toast.js";
import { listRecent } from "./recent.js";
import { showSetup } from "./setup.js";

const FANS = ["Jc Qc Kc Ac", "4h 5h 6h 7h", "8s 3d 8d", "Ah As", "Td Jd Qd"];
let isLeaving = false; // A second press would open a second table.

/** A game for one goes on at the table that it had, so that the record of wins goes on too. */
async function ownTable(purpose, { pace }) {
  // A purpose may have more after the game and its options, which makes no other game.
  const isAlike = (each) => each.purpose?.startsWith(purpose.slice(0, -1));
  const known = knownTables().find(isAlike);
  const isThere = known && (await request(`/api/tables/${known.table}`).catch(() => false));
  return isThere && `/t/${known.table}#again${pace === undefined ? "" : `&pace=${pace}`}`;
}

async function newTable(game, order, purpose) {
  const body = JSON.stringify({ game: game.name, name: knownName() || NO_NAME, ...order });
  const { table, token } = await (await request("/api/tables", { method: "POST", body })).json();
  rememberTable(table, { token, title: game.title, purpose });
  return `/t/${table}`;
}

async function openTable(game, order) {
  if (isLeaving) return;
  isLeaving = true;
  try {
    if (!rememberName(byId("name").value.trim())) {
      throw new Error("To keep a seat, let this site store data.");
    }
    const purpose = order.seats.length ? null : JSON.stringify([game.name, order.options ?? {}]);
    location.assign(
      (purpose && (await ownTable(purpose, order))) || (await newTable(game, order, purpose)),
    );
  } catch (error) {
    isLeaving = false;
    throw error;
  }
}

function tile(game, place) {
  const cards = FANS[place % FANS.length].split(" ");
  const fan = cards.map((card, at) => face(card, { "--turn": at - (cards.length - 1) / 2 }));
  const alone = game.players === 1;
  const play = () =>
    openTable(game, { seats: Array(game.players - 1).fill(game.bot) }).catch(({ message }) =>
      complain(message),
    );
  const setUp = () => showSetup(game, (order) => openTable(game, order));
  return el(
    "li",
    { "aria-label": game.title },
    el("div.fan", { "aria-hidden": "true" }, fan),
    el("h2", {}, game.title),
    el("p", {}, capital(game.summary.replace(`${game.title}: `, ""))),
    el(
      "div.row",
      {},
      button(alone ? "Play" : "Play bots", play, { ".primary": true }),
      button(alone ? "Options" : "Set up a table", setUp),
    ),
  );
}

// This also comes when Back returns to the page as it was left.
addEventListener("pageshow", () => {
  isLeaving = false;
  listRecent();
});
byId("name").value = knownName();
try {
  const games = await (await request("/api/games")).json();
  fill(byId("games"), games.map(tile));
  hold(byId("games"));
} catch ({ message }) {
  complain(message);
}
