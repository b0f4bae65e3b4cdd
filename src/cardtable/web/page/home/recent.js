// The tables that this browser has visited, with who is there and whose turn it is.

import { byId, el, fill, listed } from "../common/dom.js";
import { knownTables } from "../common/memory.js";
import { request } from "../common/server.js";

const STATUSES = { waiting: "Between games", paused: "Paused", over: "Over", playing: "In play" };
const AGAIN = 10_000;
const inSight = new Set();
const lookAt = new WeakMap();

// A server must load a table to tell of it, so only those that can be seen are asked about.
const sight = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    inSight[isIntersecting ? "add" : "delete"](target);
    if (isIntersecting) lookAt.get(target)();
  }
});

function inWords({ here, to_act: toAct, your_turn: isOwnTurn, status }) {
  const turn = toAct.length ? `Waiting for ${listed(toAct)}` : STATUSES[status];
  const who = here.length ? `${listed(here)} ${here.length > 1 ? "are" : "is"}` : "Nobody is";
  return `${isOwnTurn ? "Your turn" : turn}. ${who} there.`;
}

function entry({ table, token, title, time }) {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  const when = date.toLocaleString([], isToday ? { timeStyle: "short" } : { dateStyle: "short" });
  const news = el("span.news");
  const link = el("a", { href: `/t/${table}` }, el("b", {}, title), el("small", {}, when), news);
  lookAt.set(link, async () => {
    try {
      const summary = await (await request(`/api/tables/${table}`, { token })).json();
      news.textContent = inWords(summary);
      link.classList.toggle("own-turn", summary.your_turn);
    } catch ({ message, status }) {
      news.textContent = status === 404 ? "The server no longer has this table." : message;
    }
  });
  sight.observe(link);
  return el("li", {}, link);
}

export function listRecent() {
  const tables = knownTables();
  sight.disconnect();
  inSight.clear();
  byId("recent").hidden = !tables.length;
  fill(byId("recent").querySelector("ul"), tables.map(entry));
}

setInterval(() => {
  if (!document.hidden) for (const link of inSight) lookAt.get(link)();
}, AGAIN);
