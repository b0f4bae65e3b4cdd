// The tables that this browser has visited, with who is there and whose turn it is.

import { button, byId, el, fill, listed } from "../common/dom.js";
import { hold } from "../common/guard.js";
import { knownTables, unlistTable } from "../common/memory.js";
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
  const [company, news, progress] = [el("span.company"), el("span.news"), el("span.progress")];
  const heading = el("span", {}, el("b", {}, title), company);
  const link = el("a", { href: `/t/${table}` }, heading, el("small", {}, when), news, progress);
  const remove = () => {
    unlistTable(table);
    listRecent();
    hold(byId("recent")); // The next row has moved under the finger.
  };
  lookAt.set(link, async () => {
    try {
      const summary = await (await request(`/api/tables/${table}`, { token })).json();
      company.textContent = summary.others.length ? ` with ${listed(summary.others)}` : "";
      news.textContent = inWords(summary);
      progress.textContent = summary.progress;
      link.classList.toggle("own-turn", summary.your_turn);
    } catch ({ message, status }) {
      news.textContent = status === 404 ? "The server no longer has this table." : message;
    }
  });
  sight.observe(link);
  return el("li", {}, link, button("×", remove, { "aria-label": `Remove ${title}, ${when}` }));
}

export function listRecent() {
  const tables = knownTables().filter((each) => !each.unlisted);
  sight.disconnect();
  inSight.clear();
  byId("recent").hidden = !tables.length;
  fill(byId("recent").querySelector("ul"), tables.map(entry));
}

setInterval(() => {
  if (!document.hidden) for (const link of inSight) lookAt.get(link)();
}, AGAIN);
