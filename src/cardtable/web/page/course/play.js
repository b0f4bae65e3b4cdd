// A student at the table with their own bot.

import { face, withCards } from "../common/cards.js";
import { button, byId, el, fill } from "../common/dom.js";
import { hold } from "../common/guard.js";
import { fetched } from "../common/server.js";
import { drawFelt, handOf } from "../felt/felt.js";

const picked = new Set();
let position = null;
let isAsking = false;

async function ask(path) {
  if (isAsking) return;
  isAsking = true;
  try {
    position = await fetched(`${location.pathname}/${path}`, { method: "POST" });
    picked.clear();
    fill(byId("trouble"));
    draw();
    hold(byId("place"));
  } catch ({ message, status }) {
    fill(byId("trouble"), message);
    if (status !== 400 || !position) fill(byId("controls"), newGame());
  }
  isAsking = false;
}

const move = (action) => ask(`move?${new URLSearchParams({ action, after: position.moves })}`);

const begin = () => ask("new");

const newGame = () => el("div.row", {}, button("New game", begin, { ".primary": true }));

function heldCard(card) {
  const { turn } = position;
  if (turn?.selection) {
    const onclick = () => {
      if (!picked.delete(card)) picked.add(card);
      draw();
    };
    return face(card, { onclick, "aria-pressed": String(picked.has(card)) });
  }
  if (!turn?.cards.length) return face(card);
  return face(card, { onclick: () => move(card), disabled: !turn.cards.includes(card) });
}

function amount({ label, verb, least, most }) {
  const named = { "aria-label": `${label}, from ${least} to ${most}` };
  const input = el("input", { type: "number", min: least, max: most, value: least, ...named });
  const confirm = button(label, () => move(`${verb} ${input.value}`.trim()));
  return el("span.amount", {}, confirm, input);
}

function choice({ label, verb, none }) {
  if (picked.size === 0) return button(none.label, () => move(none.action));
  return button(label, () => move([verb, ...picked].join(" ").trim()));
}

function controls({ prompt, cards, buttons, slider, selection }, hand) {
  return [
    el("p", {}, prompt),
    el("div.row", {}, [
      cards.filter((card) => !hand.includes(card)).map(heldCard),
      buttons.map(({ label, action }) => button(label, () => move(action))),
      slider && amount(slider),
      selection && choice(selection),
    ]),
  ];
}

function draw() {
  const { picture, turn, log, printed } = position;
  const hand = handOf(picture.scene, picture.seat)?.cards ?? [];
  const names = picture.seats.map((seat) => seat.name);
  drawFelt(picture, { chairs: picture.seats.length, players: [] });
  fill(byId("held"), hand.map(heldCard));
  fill(byId("controls"), turn ? controls(turn, hand) : newGame());
  fill(byId("printed"), printed);
  fill(
    byId("log"),
    log.map((text) => el("p", {}, withCards(text, names))),
  );
  byId("log").scrollTop = byId("log").scrollHeight;
}

byId("back").href = location.pathname.replace(/\/play$/, "");
begin();
