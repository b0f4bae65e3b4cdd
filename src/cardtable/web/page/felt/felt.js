// A scene, drawn as seats round the felt. Nothing here knows any game.

import { back, emptyPlace, face, withCards } from "../common/cards.js";
import { countDown, minutes } from "../common/countdown.js";
import { byId, capital, counted, el, figure, fill } from "../common/dom.js";
import { drawAwards } from "./awards.js";
import { onTheRing, rows } from "./places.js";

const MOST_BACKS = 7;
const LONGEST_COUNT = 9; // Letters, with its label. A plate on a phone has room for no more.
const NO_SCENE = { zones: [], counters: [], marks: [], out: [], awards: [] };

const isVisible = (zone) => zone.cards.length || zone.places || zone.face_down;

export const handOf = (scene, seat) =>
  scene.zones.find((zone) => zone.label === "hand" && zone.seat === seat && zone.cards.length);

export const lighting = (zone, card) => ({
  ".lit": zone.lit.includes(card),
  ".unlit": zone.lit.length > 0 && !zone.lit.includes(card),
  ".received": zone.received.includes(card),
  "aria-description": zone.received.includes(card) && "just received",
});

export function cardsOf(zone) {
  const room = Math.max(0, zone.places - zone.cards.length);
  const stack = { ".stack": zone.face_down > 1, role: "img" };
  return el(
    "div.zone",
    { role: "group", "aria-label": zone.label, "--count": zone.cards.length + room },
    zone.face_down > 0 &&
      back({ ...stack, "aria-label": `${counted(zone.face_down, "card")} face down` }),
    zone.cards.map((card) => face(card, lighting(zone, card))),
    Array.from({ length: room }, emptyPlace),
  );
}

/** Beyond what fits a plate, a number is rounded. */
const short = (value) =>
  value >= 1e8
    ? value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 4 })
    : figure(value);

function chips({ label, value, seat }) {
  const name = el(seat === null ? "small" : "span.unseen", {}, `${capital(label)} `);
  return el("span.chips", { "data-chips": `${label} ${seat} ${value}` }, name, short(value));
}

const note = ({ label, value }) =>
  el("span.note", {}, `${capital(label)} `, el("b", {}, figure(value)));

function backs(count) {
  const fan = Array.from({ length: Math.min(count, MOST_BACKS) }, () => back());
  return count > 0 && el("div.backs", { role: "img", "aria-label": counted(count, "card") }, fan);
}

/** What a seat holds: its shown hand, or its hidden cards and any that are face up. */
function held(hand, faceUp, hidden) {
  if (hand) return cardsOf(hand);
  if (!faceUp) return backs(hidden);
  return el("div.mixed", {}, backs(hidden), cardsOf(faceUp));
}

function absence(player) {
  if (!player || player.bot) return null;
  if (player.status !== "in") return player.status === "out" ? "sitting out" : "away";
  return player.online ? null : "offline";
}

function plate(name, player, ...lines) {
  const bot = player?.bot && el("abbr", { title: `${player.bot} bot` }, "bot");
  return el("div.plate", {}, el("span.name", {}, el("bdi", {}, name), bot), lines);
}

/** A figure is never cut short. If any seat's is long, all seats go without its label. */
function count({ label, value }, counters) {
  const isLong = (each) =>
    each.label === label && (label + short(each.value)).length > LONGEST_COUNT;
  const looks = { ".bare": Number.isInteger(value) && counters.some(isLong) };
  return el("span.count", looks, el("small", {}, `${label} `), el("b", {}, short(value)));
}

/** The usual time runs out first, and then the time bank. */
export function timer({ deadline, usual, bank }, word) {
  const tag = el("span.tag.timer", { role: "timer" });
  return countDown(tag, deadline, (left) => {
    const isInBank = left <= bank;
    const shown = isInBank ? left : Math.min(Math.ceil(left - bank), Math.ceil(usual));
    tag.textContent = [word ?? (isInBank ? "bank" : ""), minutes(shown)].join(" ");
    tag.classList.toggle("late", isInBank || shown <= 5);
  });
}

/** A chair that has no part in the game on the table. */
function idleSeat(player, hasBegun, place) {
  if (!player) return el("div.seat.vacant", place, plate("Empty"));
  const stack = player.chips !== null && el("span.count", {}, el("b", {}, short(player.chips)));
  const word = absence(player) ?? (hasBegun && (player.chips === 0 ? "no chips" : "next game"));
  const tag = word && el("span.tag", {}, word);
  return el("div.seat", { ...place, ".out": hasBegun }, plate(player.name, player, stack), tag);
}

/** The `player` who has the chair now may have taken it since the deal, or have a new name. */
function dealtSeat(picture, seat, player, clock, place) {
  const { scene, winners } = picture;
  const { name: dealtTo, player: id, cards, to_act: toAct } = picture.seats[seat];
  const name = player?.name ?? dealtTo;
  const isNewcomer = player && player.id !== id;
  const own = (parts) => parts.filter((part) => part.seat === seat);
  const isOut = scene.out.includes(seat);
  const hand = handOf(scene, seat);
  const faceUp = own(scene.zones).find((zone) => zone.held);
  const hidden = !isOut && seat !== picture.seat ? cards : 0;
  const counts = own(scene.counters)
    .filter((counter) => !counter.chips && counter.value !== "")
    .map((counter) => count(counter, scene.counters));
  const words = own(scene.marks)
    .filter((mark) => !mark.letter)
    .map((mark) => mark.text);
  const tag = isNewcomer ? `${dealtTo}'s hand` : words.join(", ") || absence(player);
  const shown = seat !== picture.seat && hand;
  const looks = {
    ".long": Boolean(faceUp) || shown?.cards?.length > 3,
    ".to-act": toAct,
    ".out": isOut,
    ".winner": winners?.includes(seat),
  };
  return el(
    "div.seat",
    { ...place, ...looks, role: "group", "aria-label": toAct ? `${name}, to play` : name },
    el("div.held", {}, held(shown, faceUp, hidden)),
    plate(name, player, el("span.counts", {}, counts)),
    clock
      ? timer(clock, player?.online === false ? "offline" : null)
      : tag && el("span.tag", {}, tag),
  );
}

function front({ scene, seats }, seat, place) {
  const zones = scene.zones.filter(
    (zone) => zone.seat === seat && zone.label !== "hand" && !zone.held,
  );
  const bets = scene.counters.filter((each) => each.seat === seat && each.chips && each.value);
  const discs = scene.marks
    .filter((mark) => mark.seat === seat && mark.letter)
    .map(({ text, letter }) => el("span.disc", { role: "img", "aria-label": text }, letter));
  const things = [...discs, ...zones.filter(isVisible).map(cardsOf), ...bets.map(chips)];
  const named = { role: "group", "aria-label": `Before ${seats[seat].name}` };
  return el("div.front", things.length ? { ...place, ...named } : place, things);
}

/**
 * `table` is the live state. Its players and clocks are left out of a past game. Its `ring`, if it
 * has one, is the chairs to draw, and its `status` is what to say if there is no picture.
 */
export function drawFelt(picture, table, clockOf = () => null) {
  const scene = picture?.scene ?? { ...NO_SCENE, status: table.status ?? "Waiting for players" };
  const seats = picture?.seats ?? [];
  const shared = scene.zones.filter((zone) => zone.seat === null && isVisible(zone));
  const middle = shared.filter((zone) => !zone.aside);
  const counters = scene.counters.filter((counter) => counter.seat === null);
  const ring = table.ring || [...Array(table.chairs).keys()];
  const bottom = Math.max(0, ring.indexOf(seats[picture?.seat]?.chair ?? table.you));

  function spot(place) {
    const chair = ring[(bottom + place) % ring.length];
    const seat = seats.findIndex((each) => each.chair === chair);
    const player = table.players.find((each) => each.chair === chair);
    const wide = onTheRing(place, ring.length, middle.length === 0);
    const at = (variables) => ({ ...variables, "data-chair": chair });
    if (seat < 0) {
      return el("div.spot", {}, idleSeat(player, Boolean(picture), at(wide.seat)), el("div.front"));
    }
    return el(
      "div.spot",
      {},
      dealtSeat(picture, seat, player, clockOf(seat), at(wide.seat)),
      front(picture, seat, at(wide.front)),
    );
  }
  const row = ({ places, edge }) => el(`div.seats.${edge}`, {}, places.map(spot));
  const [above, below] = rows(ring.length).map((half) => half.map(row));
  const centre = el(
    "div.middle",
    {},
    el("div.above", {}, counters.filter((each) => each.chips && each.value).map(chips)),
    middle.map(cardsOf),
    el("div.below", {}, counters.filter((each) => !each.chips).map(note)),
  );
  const felt = byId("felt");
  felt.classList.toggle("crowded", ring.length > 6);
  felt.classList.toggle("solitary", table.chairs === 1);
  felt.classList.toggle(
    "with-bets",
    scene.counters.some((counter) => counter.chips),
  );
  felt.classList.toggle("ended", Boolean(picture?.winners));
  fill(felt, el("div.cloth"), above, centre, below);

  const putAside = (zone) => el("div", {}, el("small", {}, zone.label), cardsOf(zone));
  fill(byId("aside"), shared.filter((zone) => zone.aside).map(putAside));
  fill(
    byId("status"),
    withCards(
      scene.status,
      seats.map((seat) => seat.name),
    ),
  );
  byId("status").classList.toggle("result", Boolean(picture?.winners));
  byId("status").classList.toggle("unseen", scene.awards.length > 0);
  drawAwards(scene.awards, seats);
}
