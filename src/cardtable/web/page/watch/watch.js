// Recorded games with all hands open, to step through or to let play.

import { withCards } from "../common/cards.js";
import { button, byId, el, fill, refresh, select } from "../common/dom.js";
import { request } from "../common/server.js";
import { cardsOf, drawFelt, handOf } from "../felt/felt.js";
import { withMotion } from "../felt/motion.js";
import { stepControls } from "../felt/stepper.js";

const MOST_AT_A_SEAT = 7; // A longer hand cannot be read there, so it lies below the table.
const PACES = [
  [1800, "Slow"],
  [800, "Steady"],
  [200, "Fast"],
  [0, "Results only"],
];
const AT_THE_END = 2000;

const inPage = byId("listing");
const listing = inPage ? JSON.parse(inPage.textContent) : await fetched("/watched");
const { numbers } = listing;
const winners = new Map(); // Of each game that has been seen to its end.
let game = null;
let place = -1; // Of the game, among the numbers.
let at = 0;
let isPlaying = listing.plays;
let pace = 800;
let timer;

async function fetched(path) {
  return (await request(path)).json();
}

async function open(wanted) {
  clearTimeout(timer);
  place = wanted;
  try {
    const found = listing.games[wanted] ?? (await fetched(`/watched/${numbers[wanted]}`));
    if (place !== wanted) return; // Another was asked for meanwhile.
    game = found;
    byId("toast").textContent = "";
    show(isPlaying && pace === 0 ? game.steps.length - 1 : game.start);
  } catch (error) {
    byId("toast").textContent = error.message;
    isPlaying = false;
    drawControls();
  }
}

function show(step) {
  const last = game.steps.length - 1;
  at = Math.max(0, Math.min(step, last));
  const { picture } = game.steps[at];
  if (picture.winners) {
    winners.set(game.number, new Set(picture.winners.map((seat) => picture.seats[seat].name)));
  }
  if (at === last && place === numbers.length - 1) isPlaying = false;
  withMotion(() => drawTable(picture));
  drawControls();
  drawPanels(picture.seats.map((seat) => seat.name));
  clearTimeout(timer);
  if (!isPlaying) return;
  if (at === last) timer = setTimeout(() => open(place + 1), pace ? AT_THE_END : AT_THE_END / 4);
  else timer = setTimeout(() => show(pace ? at + 1 : last), pace);
}

function play(isOn) {
  isPlaying = isOn;
  show(at);
}

function step(to) {
  isPlaying = false;
  show(to);
}

function drawTable(picture) {
  const { scene, seats } = picture;
  const isLong = game.steps[0].picture.seats.some((seat) => seat.cards > MOST_AT_A_SEAT);
  const zones = scene.zones.filter((zone) => !(isLong && zone.label === "hand"));
  drawFelt({ ...picture, scene: { ...scene, zones } }, { chairs: seats.length, players: [] });
  const row = ({ name, to_act: toAct }, seat) => {
    const hand = handOf(scene, seat);
    const label = el("small", {}, el("bdi", {}, name));
    const looks = { ".to-act": toAct, role: "group", "aria-label": `The hand of ${name}` };
    return el("div", looks, label, hand ? cardsOf(hand) : el("div.zone"));
  };
  fill(byId("hands"), isLong && seats.map(row));
}

function goTo({ target }) {
  const wanted = numbers.indexOf(Number(target.value));
  if (wanted >= 0) open(wanted);
  else byId("toast").textContent = `There is no game ${target.value} here.`;
}

function drawControls() {
  const earlier = place > 0 && (() => open(place - 1));
  const later = place < numbers.length - 1 && (() => open(place + 1));
  const onchange = ({ target }) => (pace = Number(target.value));
  const number = { type: "number", placeholder: "Go to", "aria-label": "Go to game" };
  if (!byId("stepping")) {
    const playing = button("Play", () => game && play(!isPlaying), {
      id: "play",
      ".primary": true,
    });
    fill(byId("controls"), el("div", { id: "stepping" }), [
      el("div.row.moves", {}, playing, select(PACES, pace, { "aria-label": "Pace", onchange }), [
        !inPage && el("input", { ...number, onchange: goTo }),
      ]),
    ]);
  }
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  if (!game) return;
  refresh(byId("stepping"), [place, game.number, at], () =>
    stepControls(game.number, game.steps, at, { show: step, earlier, later }),
  );
}

function drawPanels(names) {
  byId("title").textContent = [listing.title, game.caption].filter(Boolean).join(": ");
  const wins = (name) => [...winners.values()].filter((won) => won.has(name)).length;
  const line = (name) =>
    el("tr", {}, el("th", { scope: "row" }, el("bdi", {}, name)), el("td", {}, wins(name)));
  fill(byId("ledger"), el("table", {}, el("tbody", {}, [...new Set(names)].sort().map(line))));
  const log = byId("log");
  const lines = game.steps.slice(0, at + 1).flatMap((each) => each.log);
  fill(
    log,
    lines.map((text) => el("p", {}, withCards(text, names))),
  );
  log.scrollTop = log.scrollHeight;
}

document.addEventListener("keydown", (event) => {
  const moves = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: Infinity };
  if (!game || event.target.matches("input, select") || event.altKey || event.metaKey) return;
  if (event.key in moves) step(moves[event.key]);
  else if (event.key === " " && !event.target.matches("button")) play(!isPlaying);
  else return;
  event.preventDefault();
});

document.title = listing.title || document.title;
open(0);
