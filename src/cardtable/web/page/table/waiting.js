// What a viewer is told, and can do, when it is not their turn.
//
// An offer has `words` and `buttons`, and perhaps a `form`. It is plain data, so that the buttons
// are drawn again only when they change, and never between a finger's going down and coming up.

import { button, el, figure, listed, ordinal, percent } from "../common/dom.js";
import { knownName, rememberName } from "../common/memory.js";
import { showInvitation, showPayments } from "./menu.js";
import { askToLeave, gameChooser } from "./seats.js";
import { spoken } from "./turn.js";

const offer = (words, ...buttons) => ({ words, buttons: buttons.filter(Boolean) });
const sending = (label, message, isPrimary = true) => ({ label, message, isPrimary });
const doing = (label, act) => ({ label, act });
const nameAt = ({ players }, chair) => players.find((player) => player.chair === chair)?.name;

const INVITE = doing("Invite", showInvitation);
const STEP_THROUGH = doing("Step through", (table) => table.review.open());

function joining({ state, welcome }) {
  const seated = state.players.filter((player) => player.chair !== null);
  const hasRoom = seated.length < state.chairs || (!state.tournament && seated.some((p) => p.bot));
  if (state.tournament?.open === false) return offer("You are watching. Entries have closed.");
  if (!hasRoom) return offer("You are watching. Every seat is taken.");
  const words = ["You are watching", ...welcome.terms].join(". ");
  return { ...offer(`${words}.`), form: "name" };
}

function runningTwice({ game }) {
  const answer = (label, agree) => sending(label, { type: "run_twice", game, agree }, agree);
  const question = "Deal the rest of the board twice, for half of the pot each?";
  return offer(question, answer("Run it once", false), answer("Run it twice", true));
}

const showing = ({ may_show: mayShow, game }) =>
  mayShow && sending("Show my cards", { type: "show", game }, false);

const starting = ({ state, isHost }, label) =>
  isHost && sending(label, { type: "start", game: state.game + 1 });

function betweenGames(table) {
  const { state, welcome, own, isHost } = table;
  const seated = state.players.filter((player) => player.chair !== null);
  const ready = seated.filter((each) => each.bot || (each.status === "in" && each.chips !== 0));
  const isFull = seated.length === state.chairs;
  const isShort = welcome.runs_on ? ready.length < 2 : !isFull;
  const usual = state.game ? [STEP_THROUGH, showing(state)] : [INVITE];
  const offering = (words, label) => ({
    ...offer(words, ...usual, label && starting(table, label)),
    form: state.dealer === state.you && "game",
  });
  if (isShort && isFull) return offering("Waiting for somebody to come back.");
  if (!isShort && welcome.runs_on && state.game) {
    const dealer =
      state.dealer === state.you ? "You choose" : `${nameAt(state, state.dealer)} chooses`;
    const words = state.dealer === null ? "The next hand is coming." : `${dealer} the next game.`;
    return offering(words, "Deal now");
  }
  if (!isHost) return offering(`Waiting for ${nameAt(state, state.host)} to start.`);
  if (isShort) return offering("Wait for friends, or let bots play.", "Start with bots");
  const record =
    welcome.chance !== null &&
    `You have won ${own.wins} of ${own.games}. The exact chance is ${percent(welcome.chance, 3)}.`;
  return offering(record, state.game ? "Play again" : "Start");
}

function duringGame({ picture, chosen, plans, planned, game, run_twice: asked }) {
  const seats = picture.seats.filter((seat, at) => seat.to_act || asked.includes(at));
  const what = asked.length ? " to say whether to run it twice" : "";
  const waiting = seats.length
    ? `Waiting for ${listed(seats.map((seat) => seat.name))}${what}…`
    : "";
  if (picture.seat === null) return offer("You will be dealt in at the next game.");
  const plan = ({ label, action }) => ({
    ...sending(label, { type: "plan", game, action: action === planned ? null : action }, false),
    isPressed: action === planned,
  });
  return offer(`${chosen ? `You chose ${spoken(chosen)}. ` : ""}${waiting}`, ...plans.map(plan));
}

/** Nothing, while a tournament is like any other table. */
function inTournament(table) {
  const { state, own, isHost } = table;
  const { tournament } = state;
  const placing = tournament.places.find(({ chair }) => chair === state.you);
  const prize = placing?.prize && !tournament.open ? `, and win ${figure(placing.prize)}` : "";
  const outcome = placing ? `You came ${ordinal(placing.place)}${prize}.` : "";
  if (tournament.over) {
    const winner = nameAt(state, tournament.places[0].chair);
    const settle = { ...doing("Settle up", showPayments), isPrimary: true };
    return offer(`${winner} wins the tournament. ${outcome}`, STEP_THROUGH, settle);
  }
  if (!own) return null;
  if (!tournament.tables.length) {
    const words = isHost
      ? "Start when all have entered."
      : `Waiting for ${nameAt(state, state.host)} to start.`;
    return offer(words, INVITE, starting(table, "Start"));
  }
  if (tournament.may_rebuy) {
    return offer("Your chips are gone.", sending("Buy in again", { type: "buy_in" }));
  }
  const endBreak = tournament.on_break && starting(table, "End the break");
  if (placing) return offer(tournament.open ? "You are out." : outcome, STEP_THROUGH, endBreak);
  if (own.status !== "in" || (state.picture && !state.picture.winners)) return null;
  if (tournament.on_break) {
    const words = `There is a break. You have ${figure(own.chips)} chips.`;
    return offer(words, showing(state), endBreak);
  }
  const isAlone = tournament.tables[tournament.table].length < 2;
  const words = isAlone ? "Waiting for players." : "The next hand is coming.";
  return offer(words, state.picture && STEP_THROUGH, showing(state));
}

export function offerFor(table) {
  const { state, own, isHost } = table;
  if (!table.isConnected) return offer("There is no connection, so you cannot play just now.");
  if (state.paused && own) {
    return offer(
      "The game is paused.",
      isHost && sending("Resume", { type: "pause", paused: false }),
    );
  }
  if (state.run_twice.includes(state.picture?.seat)) return runningTwice(state);
  const special = state.tournament && inTournament(table);
  if (special) return special;
  if (!own) return joining(table);
  if (own.chips === 0) {
    const buyIn = sending("Buy in again", { type: "buy_in" });
    return offer("Your chips are gone.", doing("Leave", askToLeave), buyIn);
  }
  if (own.status !== "in") {
    const why = own.status === "out" ? "You are sitting out." : "Your time ran out.";
    const cost = state.tournament ? " You still pay the blinds." : "";
    return offer(why + cost, sending("I'm back", { type: "sit_out", out: false }));
  }
  return state.picture && !state.picture.winners ? duringGame(state) : betweenGames(table);
}

function nameForm({ sendOnce }) {
  const words = { placeholder: "Your name", "aria-label": "Your name", autocomplete: "nickname" };
  const name = el("input", { ...words, value: knownName(), maxlength: 20, required: true });
  function onsubmit(event) {
    event.preventDefault();
    rememberName(name.value.trim());
    sendOnce({ type: "sit", name: name.value });
  }
  return el("form.row.moves", { onsubmit }, name, el("button.primary", {}, "Take a seat"));
}

export function offerControls({ buttons, form }, table) {
  if (form === "name") return nameForm(table);
  const control = ({ label, message, act, isPrimary, isPressed }) =>
    button(label, () => (message ? table.sendOnce(message) : act(table)), {
      ".primary": isPrimary,
      "aria-pressed": isPressed?.toString(),
    });
  return [
    form === "game" && el("div.row.moves", {}, gameChooser(table)),
    buttons.length > 0 && el("div.row.moves", {}, buttons.map(control)),
  ];
}
