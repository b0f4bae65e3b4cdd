// A scene, drawn as seats round the felt. Nothing here knows any game.

import { back, emptyPlace, face, withCards } from "./cards.js";
import { byId, capital, el, figure, fill } from "./dom.js";
import { places } from "./places.js";

const MOST_BACKS = 7;
const NO_SCENE = { status: "Waiting for players", zones: [], counters: [], marks: [], out: [] };

const isVisible = (zone) => zone.cards.length || zone.places || zone.face_down;

export const handOf = (scene, seat) =>
  scene.zones.find((zone) => zone.label === "hand" && zone.seat === seat && zone.cards.length);

export const lighting = (zone, card) => ({
  ".lit": zone.lit.includes(card),
  ".unlit": zone.lit.length > 0 && !zone.lit.includes(card),
});

export function cardsOf(zone) {
  const room = Math.max(0, zone.places - zone.cards.length);
  const stack = { ".stack": zone.face_down > 1, role: "img" };
  return el(
    "div.zone",
    { role: "group", "aria-label": zone.label, "--count": zone.cards.length + room },
    zone.face_down > 0 && back({ ...stack, "aria-label": `${zone.face_down} cards face down` }),
    zone.cards.map((card) => face(card, lighting(zone, card))),
    Array.from({ length: room }, emptyPlace),
  );
}

function chips({ label, value, seat }) {
  const name = el(seat === null ? "small" : "span.unseen", {}, `${capital(label)} `);
  return el("span.chips", { "data-chips": `${label} ${seat} ${value}` }, name, figure(value));
}

const note = ({ label, value }) =>
  el("span.note", {}, `${capital(label)} `, el("b", {}, figure(value)));

function backs(count) {
  const fan = Array.from({ length: Math.min(count, MOST_BACKS) }, () => back());
  return count > 0 && el("div.backs", { role: "img", "aria-label": `${count} cards` }, fan);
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

/** A chair that has no part in the game on the table. */
function idleSeat(player, hasBegun, place) {
  if (!player) return el("div.seat.vacant", place, plate("Empty"));
  const stack = player.chips !== null && el("span.count", {}, el("b", {}, figure(player.chips)));
  const word = absence(player) ?? (hasBegun && (player.chips === 0 ? "no chips" : "next game"));
  const tag = word && el("span.tag", {}, word);
  return el("div.seat", { ...place, ".out": hasBegun }, plate(player.name, player, stack), tag);
}

function dealtSeat(picture, seat, player, clock, place) {
  const { scene, winners } = picture;
  const { name, cards, to_act: toAct } = picture.seats[seat];
  const own = (parts) => parts.filter((part) => part.seat === seat);
  const isOut = scene.out.includes(seat);
  const hand = handOf(scene, seat);
  const faceUp = own(scene.zones).find((zone) => zone.held);
  const hidden = !isOut && !winners && seat !== picture.seat ? cards : 0;
  const counts = own(scene.counters)
    .filter((counter) => !counter.chips && counter.value !== "")
    .map(({ label, value }) =>
      el("span.count", {}, el("small", {}, `${label} `), el("b", {}, figure(value))),
    );
  const discs = own(scene.marks)
    .filter((mark) => mark.letter)
    .map(({ text, letter }) => el("span.disc", { role: "img", "aria-label": text }, letter));
  const words = own(scene.marks)
    .filter((mark) => !mark.letter)
    .map((mark) => mark.text);
  const tag = [...words, absence(player)].filter(Boolean).join(", ");
  const timer =
    clock && el("span.clock", { "--whole": `${clock.whole}s`, "--gone": `${-clock.gone}s` });
  const looks = { ".to-act": toAct, ".out": isOut, ".winner": winners?.includes(seat) };
  return el(
    "div.seat",
    { ...place, ...looks, role: "group", "aria-label": toAct ? `${name}, to play` : name },
    el("div.held", {}, held(seat !== picture.seat && hand, faceUp, hidden)),
    plate(name, player, counts, discs, timer),
    tag && el("span.tag", {}, tag),
  );
}

function front({ scene, seats }, seat, place) {
  const zones = scene.zones.filter(
    (zone) => zone.seat === seat && zone.label !== "hand" && !zone.held,
  );
  const bets = scene.counters.filter((each) => each.seat === seat && each.chips && each.value);
  const things = [...zones.filter(isVisible).map(cardsOf), ...bets.map(chips)];
  const named = { role: "group", "aria-label": `Before ${seats[seat].name}` };
  return things.length > 0 && el("div.front", { ...place, ...named }, things);
}

/** `table` is the live state. Its players and clocks are left out of a past game. */
export function drawFelt(picture, table, clockOf = () => null) {
  const scene = picture?.scene ?? NO_SCENE;
  const seats = picture?.seats ?? [];
  const shared = scene.zones.filter((zone) => zone.seat === null && isVisible(zone));
  const middle = shared.filter((zone) => !zone.aside);
  const counters = scene.counters.filter((counter) => counter.seat === null);
  const spots = places(table.chairs, middle.length === 0);
  const bottom = seats[picture?.seat]?.chair ?? table.you ?? 0;

  const chairs = spots.map((spot, place) => {
    const chair = (bottom + place) % table.chairs;
    const seat = seats.findIndex((each) => each.chair === chair);
    const player = table.players.find((each) => each.chair === chair);
    const at = (variables) => ({ ...variables, "data-chair": chair });
    if (seat < 0) return idleSeat(player, Boolean(picture), at(spot.seat));
    const occupant = player?.name === seats[seat].name ? player : null;
    return [
      dealtSeat(picture, seat, occupant, clockOf(seat), at(spot.seat)),
      front(picture, seat, at(spot.front)),
    ];
  });
  const centre = el(
    "div.middle",
    {},
    el("div.above", {}, counters.filter((each) => each.chips && each.value).map(chips)),
    middle.map(cardsOf),
    el("div.below", {}, counters.filter((each) => !each.chips).map(note)),
  );
  const felt = byId("felt");
  felt.classList.toggle("crowded", table.chairs > 6);
  felt.classList.toggle("solitary", table.chairs === 1);
  fill(felt, el("div.cloth"), centre, chairs);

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
}
