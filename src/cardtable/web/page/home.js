// The first page.

import { face } from "./cards.js";
import { button, byId, capital, el, fill } from "./dom.js";
import { knownName, recentTables, rememberName, rememberSeat } from "./memory.js";
import { request } from "./server.js";
import { showSetup } from "./setup.js";

const FANS = ["Jc Qc Kc Ac", "4h 5h 6h 7h", "8s 3d 8d", "Ah As", "Td Jd Qd"];

async function openTable(game, order) {
  const name = byId("name").value.trim();
  if (!rememberName(name)) throw new Error("To keep a seat, let this site store data.");
  const body = JSON.stringify({ game: game.name, name: name || "Player", ...order });
  const { table, token } = await (await request("/api/tables", { method: "POST", body })).json();
  rememberSeat(table, token, game.title);
  location.assign(`/t/${table}`);
}

function complain(error) {
  byId("trouble").textContent = error.message;
}

function tile(game, place) {
  const cards = FANS[place % FANS.length].split(" ");
  const fan = cards.map((card, at) => face(card, { "--turn": at - (cards.length - 1) / 2 }));
  const alone = game.players === 1;
  const play = () =>
    openTable(game, { seats: Array(game.players - 1).fill(game.bot) }).catch(complain);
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

function listRecent() {
  const tables = recentTables().slice(0, 6);
  const style = { dateStyle: "medium", timeStyle: "short" };
  const entry = ({ table, title, time }) => {
    const when = el("small", {}, new Date(time).toLocaleString([], style));
    return el("li", {}, el("a", { href: `/t/${table}` }, title, when));
  };
  byId("recent").hidden = !tables.length;
  fill(byId("recent").querySelector("ul"), tables.map(entry));
}

byId("name").value = knownName();
listRecent();
request("/api/games")
  .then((response) => response.json())
  .then((games) => fill(byId("games"), games.map(tile)), complain);
