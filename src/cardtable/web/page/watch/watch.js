// Recorded games with all hands open, to step through or to let play.

import { withCards } from "../common/cards.js";
import { button, byId, el, fill, refresh, select } from "../common/dom.js";
import { onKey } from "../common/keys.js";
import { fetched } from "../common/server.js";
import { cardsOf, drawFelt, handOf } from "../felt/felt.js";
import { ledgerTable } from "../felt/ledger.js";
import { withMotion } from "../felt/motion.js";
import { Stepper } from "../felt/stepper.js";
import { scoreboard } from "./scoreboard.js";
import { countGame, totals } from "./totals.js";

const MOST_AT_A_SEAT = 7; // A longer hand cannot be read there, so it lies below the table.
const PACES = [
  [1800, "Slow"],
  [800, "Steady"],
  [200, "Fast"],
  [0, "Results only"],
];
const AT_THE_END = 2000;

const served = `${location.pathname.replace(/\/$/, "")}/watched`;
const inPage = byId("listing");
const listing = inPage ? JSON.parse(inPage.textContent) : await fetched(served);
const { numbers, games, final } = listing;
const stepper = new Stepper(
  {
    numbers,
    load: async (place) => games[place] ?? fetched(`${served}/${numbers[place]}`),
    captions: async (start, stop) =>
      inPage
        ? games.slice(start, stop).map((game) => game.caption)
        : fetched(`${served}/captions/${start}/${stop}`),
  },
  onStep,
);
let isPlaying = listing.plays;
let pace = 800;
let timer;

function onStep(isByHand) {
  const { game, picture, at, last } = stepper;
  if (picture?.winners) countGame(stepper.number, game);
  if (isByHand || (at === last && !stepper.hasLater)) isPlaying = false;
  withMotion(() => drawTable(picture));
  if (final) drawScore();
  drawControls();
  drawPanels(picture?.seats.map((seat) => seat.name) ?? []);
  clearTimeout(timer);
  if (!isPlaying) return;
  const next = () => stepper.open(stepper.place + 1, pace ? undefined : Infinity);
  if (at === last) timer = setTimeout(next, pace ? AT_THE_END : AT_THE_END / 4);
  else timer = setTimeout(() => stepper.show(pace ? at + 1 : last), pace);
}

/** The address keeps the place, so that a reload comes back to it. */
function drawScore() {
  const { place, at, last } = stepper;
  refresh(byId("score"), [place, at === last], () => scoreboard(final, stepper));
  const hash = `#${place + 1}${at === last ? "-end" : ""}`;
  if (location.hash !== hash) history.replaceState(null, "", hash);
}

function playOrPause() {
  isPlaying = !isPlaying;
  if (stepper.game) onStep(false);
}

function drawTable(picture) {
  if (!picture) {
    fill(byId("hands"));
    return drawFelt(null, { chairs: 0, players: [], status: "This game cannot be shown" });
  }
  const { scene, seats } = picture;
  const isLong = stepper.game.steps[0].picture.seats.some((seat) => seat.cards > MOST_AT_A_SEAT);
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

function setUpControls() {
  const onchange = ({ target }) => (pace = Number(target.value));
  fill(
    byId("controls"),
    el("div", { id: "stepping" }),
    el("div.row.moves", {}, [
      el("span", { id: "showdown" }),
      button("Play", playOrPause, { id: "play", ".primary": true }),
      select(PACES, pace, { "aria-label": "Pace", onchange }),
    ]),
  );
}

function drawControls() {
  const { place, at, game } = stepper;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  refresh(byId("stepping"), [place, at, game.trouble], () => stepper.arrows());
  refresh(byId("showdown"), [place, game.trouble], () => stepper.showdownButton());
}

function drawPanels(names) {
  const { game, at } = stepper;
  byId("title").textContent =
    [listing.title, game.caption].filter(Boolean).join(": ") || "cardtable";
  fill(byId("ledger"), !game.trouble && ledgerTable(totals(names, game)));
  const log = byId("log");
  const lines = game.steps.slice(0, at + 1).flatMap((each) => each.log);
  fill(
    log,
    lines.map((text) => el("p", {}, withCards(text, names))),
  );
  log.scrollTop = log.scrollHeight;
}

// Space presses a control that was reached with Tab, but not one that was last clicked.
let isTabbing = false;
addEventListener("pointerdown", () => (isTabbing = false));
onKey(({ key, target }) => {
  isTabbing ||= key === "Tab";
  if (key !== " " || (isTabbing && target.matches("button, select"))) return false;
  if (target.matches("button, select")) byId("place").focus({ preventScroll: true });
  playOrPause();
  return true;
});

document.title = listing.title || document.title;
setUpControls();
const [, kept = 1, atItsEnd] = (final && location.hash.match(/^#([1-9]\d*)(-end)?$/)) || [];
stepper.open(Math.min(kept, numbers.length) - 1, atItsEnd && Infinity);
