// The list of seats, with what each viewer may do about them.

import { askFirst, openDialog } from "../common/dialog.js";
import { button, byId, el, refresh, select } from "../common/dom.js";
import { holdIfChanged } from "../common/guard.js";

let lastBot = null;

export function showSeats(table) {
  openDialog("Seats", el("ol", { id: "seats" }));
  drawSeats(table);
}

export function askToLeave({ own, send }) {
  const rest = own.chips ? "Your chips will wait for you, but a friend may take your seat." : "";
  const detail = `If you are in a game, the server will finish it for you. ${rest}`;
  askFirst("Leave the table?", detail, "Leave", () => send({ type: "leave" }));
}

/** The game that somebody deals. Until they choose, it is the table's own. */
export const choiceOf = (player, { games }) =>
  games.find(({ name }) => name === player.choice) ?? games[0];

export function gameChooser({ own, welcome, send }) {
  const games = welcome.games.map(({ name, title }) => [name, title]);
  const onchange = ({ target }) => send({ type: "choose", name: target.value });
  const chooser = select(games, choiceOf(own, welcome).name, { onchange });
  return el("label.chooser", {}, el("span", {}, "The game you deal"), chooser);
}

/** Choosing a kind seats nobody, since an arrow key chooses each one that it passes. */
function botChooser(chair, { welcome, send }) {
  const bots = welcome.bots.map((bot) => [bot, `Bot: ${bot}`]);
  const onchange = ({ target }) => (lastBot = target.value);
  const named = { "aria-label": `Bot for seat ${chair + 1}`, onchange };
  const kind = select(bots, lastBot ?? welcome.bot, named);
  const add = () => send({ type: "seat_bot", chair, bot: kind.value });
  return [kind, button("Add", add, { "aria-label": `Add bot to seat ${chair + 1}` })];
}

const mayLeave = ({ tournament }) => !tournament?.tables.length;

function ownControls(table) {
  const out = table.own.status === "in";
  const rest = () => table.send({ type: "sit_out", out });
  return [
    table.welcome.games.length > 0 && gameChooser(table),
    table.welcome.runs_on && button(out ? "Sit out" : "I'm back", rest),
    mayLeave(table.state) && button("Leave", () => askToLeave(table)),
  ];
}

function isRemovable({ bot, status, online, chair }, state) {
  const { picture } = state;
  const isDealtIn = !picture?.winners && picture?.seats.some((seat) => seat.chair === chair);
  const isGone = !online && (status === "out" || !isDealtIn);
  return mayLeave(state) && Boolean(bot || status === "away" || isGone);
}

function hostControls(player, { state, send }) {
  const { chair, name, bot, muted } = player;
  const leave = () => send({ type: "leave", chair });
  const remove = () =>
    bot ? leave() : askFirst(`Remove ${name}?`, "They can take a seat again.", "Remove", leave);
  const named = (verb, act) => button(verb, act, { "aria-label": `${verb} ${name}` });
  return [
    !bot && named(muted ? "Unmute" : "Mute", () => send({ type: "mute", chair, muted: !muted })),
    isRemovable(player, state) && named("Remove", remove),
  ];
}

function line(table, player, chair) {
  const { state, isHost } = table;
  if (!player)
    return el(
      "li.row",
      {},
      el("span", {}, "Empty"),
      isHost && !state.over && botChooser(chair, table),
    );
  const notes = [
    player.bot && `${player.bot} bot`,
    chair === state.host && "host",
    player.muted && "muted",
    !player.online && "offline",
  ];
  return el(
    "li.row",
    {},
    el("span", {}, el("bdi", {}, player.name), el("small", {}, notes.filter(Boolean).join(", "))),
    chair === state.you ? ownControls(table) : isHost && hostControls(player, table),
  );
}

/** Keeps the list up to date for as long as it is open. A tournament lists one empty chair. */
export function drawSeats(table) {
  const { state } = table;
  if (!byId("seats") || !byId("dialog").open) return;
  const every = Array.from({ length: state.chairs }, (_, chair) => [
    state.players.find((player) => player.chair === chair),
    chair,
  ]);
  const firstFree = every.findIndex(([player]) => !player);
  const chairs = every.filter(
    ([player, chair]) =>
      player || !state.tournament || (state.tournament.open && chair === firstFree),
  );
  const about = ([player]) =>
    player && [player.name, player.status, player.online, player.muted, isRemovable(player, state)];
  const facts = [chairs.map(about), state.you, state.host, mayLeave(state), state.over];
  refresh(byId("seats"), [facts, table.own?.choice], () =>
    chairs.map((each) => line(table, ...each)),
  );
  holdIfChanged(byId("seats"), facts);
}
