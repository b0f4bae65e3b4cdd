// What a viewer can do when it is not their turn.

import { button, el, percent } from "./dom.js";
import { knownName, rememberName } from "./memory.js";
import { spoken } from "./turn.js";

const listed = new Intl.ListFormat("en");
const say = (text) => el("p.aside", {}, text);
const row = (...buttons) => el("div.row.moves", {}, buttons);
const primary = (label, onclick) => button(label, onclick, { ".primary": true });

function joining(hasRoom, { sit }) {
  if (!hasRoom) return say("You are watching. Every seat is taken.");
  const words = { placeholder: "Your name", "aria-label": "Your name", autocomplete: "nickname" };
  const name = el("input", { ...words, value: knownName(), maxlength: 20, required: true });
  function onsubmit(event) {
    event.preventDefault();
    rememberName(name.value.trim());
    sit(name.value);
  }
  const form = el("form.row.moves", { onsubmit }, name, el("button.primary", {}, "Take a seat"));
  return [say("You are watching."), form];
}

function between({ game, isHost, hostName, runsOn, empty, company, record }, actions) {
  const start = () => actions.send({ type: "start", game: game + 1 });
  const needsBots = runsOn ? company < 2 : empty > 0;
  const first = needsBots ? "Start with bots" : "Start";
  const label = game === 0 || needsBots ? first : runsOn ? "Deal now" : "Play again";
  const other = game ? button("Step through", actions.review) : button("Invite", actions.invite);
  let words = !isHost && `Waiting for ${hostName} to start.`;
  if (isHost && needsBots) words = "Wait for friends, or let bots play.";
  else if (runsOn && game) words = "The next hand is coming.";
  if (record) words = record;
  return [words && say(words), row(other, isHost && primary(label, start))];
}

/** The facts that decide what is offered, so that it is drawn again only when they change. */
export function situation(state, welcome) {
  const seated = state.players.filter((player) => player.chair !== null);
  const empty = state.chairs - seated.length;
  const own = seated.find((player) => player.chair === state.you);
  if (!own) return { hasRoom: empty > 0 || seated.some((player) => player.bot) };
  const { game, picture } = state;
  const record =
    welcome.chance !== null &&
    `You have won ${own.wins} of ${own.games}. The exact chance is ${percent(welcome.chance, 3)}.`;
  const facts = { isSeated: true, status: own.status, record };
  if (!picture || picture.winners) {
    const hostName = seated.find((player) => player.chair === state.host)?.name;
    const table = { game, hostName, empty, company: seated.length, runsOn: welcome.runs_on };
    return { ...facts, ...table, isHost: state.host === state.you, isBroke: own.chips === 0 };
  }
  const awaited = picture.seats.filter((seat) => seat.to_act).map((seat) => seat.name);
  const isDealtIn = picture.seat !== null;
  return { ...facts, awaited, isDealtIn, chosen: state.chosen, isBroke: own.chips === 0 };
}

export function waitingControls(facts, actions) {
  if (!facts.isSeated) return joining(facts.hasRoom, actions);
  const sends = (message) => () => actions.send(message);
  if (facts.isBroke) {
    const leave = button("Leave", sends({ type: "leave" }));
    return [
      say("Your chips are gone."),
      row(leave, primary("Buy in again", sends({ type: "buy_in" }))),
    ];
  }
  if (facts.status !== "in") {
    const why = facts.status === "out" ? "You are sitting out." : "Your time ran out.";
    return [say(why), row(primary("I'm back", sends({ type: "sit_out", out: false })))];
  }
  if (!facts.awaited) return between(facts, actions);
  if (!facts.isDealtIn) return say("You will be dealt in at the next game.");
  const chosen = facts.chosen ? `You chose ${spoken(facts.chosen)}. ` : "";
  return facts.awaited.length > 0 && say(`${chosen}Waiting for ${listed.format(facts.awaited)}…`);
}
