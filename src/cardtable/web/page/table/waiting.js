// What a viewer is told, and can do, when it is not their turn.
//
// An offer has `words` and `buttons`, and perhaps a `form`, or a clock if it `isTimed`. It is plain
// data, so that the buttons are drawn again only when they change, and never between a finger's
// going down and coming up.

import { button, el, figure, listed, ordinal, percent } from "../common/dom.js";
import { knownName, rememberName } from "../common/memory.js";
import { showInvitation } from "./links.js";
import { askToLeave, choiceOf, gameChooser } from "./seats.js";
import { showPayments } from "./settling.js";
import { spoken } from "./turn.js";

const offer = (words, ...buttons) => ({ words, buttons: buttons.filter(Boolean) });
const sending = (label, message, isPrimary = true) => ({ label, message, isPrimary });
const doing = (label, act) => ({ label, act });
const nameAt = ({ players }, chair) => players.find((player) => player.chair === chair)?.name;

const BUY_IN = sending("Buy in again", { type: "buy_in" });
const INVITE = doing("Invite", showInvitation);
const STEP_THROUGH = doing("Step through", (table) => table.review.open());
const SETTLE_UP = { ...doing("Settle up", showPayments), isPrimary: true };

const timed = (offered) => ({ ...offered, isTimed: true });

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

function dealersChoice(table) {
  const { state, welcome, own } = table;
  const dealer = state.players.find(({ chair }) => chair === state.dealer);
  const { title } = choiceOf(dealer, welcome);
  const usual = [STEP_THROUGH, showing(state)];
  if (dealer !== own) {
    const words = dealer.bot
      ? `${dealer.name} deals ${title} next.`
      : `${dealer.name} is choosing the next game: ${title}.`;
    return timed(offer(words, ...usual, starting(table, "Deal now")));
  }
  const deal = sending("Deal now", { type: "start", game: state.game + 1 });
  return timed({ ...offer(`Your deal: ${title} is next.`, ...usual, deal), form: "game" });
}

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
    if (state.dealer !== null) return dealersChoice(table);
    return offering("The next hand is coming.", "Deal now");
  }
  if (!isHost) return offering(`Waiting for ${nameAt(state, state.host)} to start.`);
  if (isShort) return offering("Wait for friends, or let bots play.", "Start with bots");
  const record =
    welcome.chance !== null &&
    `You have won ${own.wins} of ${own.games}. The exact chance is ${percent(welcome.chance, 3)}.`;
  return offering(record, state.game ? "Play again" : "Start");
}

function duringGame({ picture, chosen, plans, planned, game, you, run_twice: asked }) {
  const seats = picture.seats.filter((seat, at) => seat.to_act || asked.includes(at));
  const what = asked.length ? " to say whether to run it twice" : "";
  const waiting = seats.length
    ? `Waiting for ${listed(seats.map((seat) => seat.name))}${what}…`
    : "";
  if (picture.seat === null) {
    const before = picture.seats.find(({ chair }) => chair === you);
    const until = before ? `This is still ${before.name}'s hand. ` : "";
    return offer(`${until}You will be dealt in at the next game.`);
  }
  const plan = ({ label, action }) => ({
    ...sending(label, { type: "plan", game, action: action === planned ? null : action }, false),
    isPressed: action === planned,
  });
  return offer(`${chosen ? `You chose ${spoken(chosen)}. ` : ""}${waiting}`, ...plans.map(plan));
}

function lastRebuy(state) {
  const { awaited, may_rebuy: mayRebuy } = state.tournament;
  if (mayRebuy)
    return timed(offer("Your chips are gone. Buy in again, or the tournament ends.", BUY_IN));
  const names = listed(awaited.map((chair) => nameAt(state, chair)));
  return timed(offer(`${names} may still buy in again. If not, the tournament ends.`));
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
    return offer(`${winner} wins the tournament. ${outcome}`, STEP_THROUGH, SETTLE_UP);
  }
  if (tournament.awaited.length) return lastRebuy(state);
  if (!own) return null;
  if (!tournament.tables.length) {
    const words = isHost
      ? "Start when all have entered."
      : `Waiting for ${nameAt(state, state.host)} to start.`;
    return offer(words, INVITE, starting(table, "Start"));
  }
  if (tournament.may_rebuy) return offer("Your chips are gone.", BUY_IN);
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
  if (state.over && !state.tournament) {
    return offer("The night is over.", STEP_THROUGH, showing(state), SETTLE_UP);
  }
  if (state.paused && !state.over) {
    const resume = isHost && sending("Resume", { type: "pause", paused: false });
    return { ...offer("The game is paused.", resume), form: !own && joining(table).form };
  }
  if (state.run_twice.includes(state.picture?.seat)) return runningTwice(state);
  const special = state.tournament && inTournament(table);
  if (special) return special;
  if (!own) return joining(table);
  if (own.chips === 0) return offer("Your chips are gone.", doing("Leave", askToLeave), BUY_IN);
  if (own.status !== "in") {
    const why = own.status === "out" ? "You are sitting out." : "Your time ran out.";
    const cost = state.tournament ? " You still pay the blinds." : "";
    return offer(why + cost, sending("I'm back", { type: "sit_out", out: false }));
  }
  return state.picture && !state.picture.winners ? duringGame(state) : betweenGames(table);
}

let typedName = null; // It outlasts a lost connection.

function nameForm({ sendOnce }) {
  const words = { placeholder: "Your name", "aria-label": "Your name", autocomplete: "nickname" };
  const oninput = () => (typedName = name.value);
  const value = typedName ?? knownName();
  const name = el("input", { ...words, value, oninput, maxlength: 20, required: true });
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
  const looks = { ".plans": buttons.some((each) => "isPressed" in each) };
  return [
    form === "game" && el("div.row.moves", {}, gameChooser(table)),
    buttons.length > 0 && el("div.row.moves", looks, buttons.map(control)),
  ];
}
