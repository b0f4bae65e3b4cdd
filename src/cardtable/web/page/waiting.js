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

function between({ game, isHost, hostName, runsOn, empty, ready, record }, actions) {
  const aside = game ? button("Step through", actions.review) : button("Invite", actions.invite);
  const start = (label) =>
    isHost && primary(label, () => actions.send({ type: "start", game: game + 1 }));
  const offer = (words, go) => [words && say(words), row(aside, go)];
  const isShort = runsOn ? ready < 2 : empty > 0;
  if (isShort && empty === 0) return offer("Waiting for somebody to come back.");
  if (!isShort && runsOn && game) return offer("The next hand is coming.", start("Deal now"));
  if (!isHost) return offer(`Waiting for ${hostName} to start.`);
  if (isShort) return offer("Wait for friends, or let bots play.", start("Start with bots"));
  return offer(record, start(game ? "Play again" : "Start"));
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
    const ready = seated.filter((p) => p.bot || (p.status === "in" && p.chips !== 0)).length;
    const table = { game, hostName, empty, ready, runsOn: welcome.runs_on };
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
