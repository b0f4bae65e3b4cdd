// A table's page: it draws each state that the server sends, and passes on what is pressed.

import { byId, capital, el, fill, refresh } from "../common/dom.js";
import { holdIfChanged, isSecondTap } from "../common/guard.js";
import { onKey } from "../common/keys.js";
import { knownName, NO_NAME } from "../common/memory.js";
import { connect, request } from "../common/server.js";
import { complain, warn } from "../common/toast.js";
import { drawFelt, timer } from "../felt/felt.js";
import { withMotion } from "../felt/motion.js";
import { shortScreen } from "../felt/places.js";
import { announce } from "./alerts.js";
import {
  addToChat,
  clearChat,
  drawChatForm,
  giveBackRefused,
  sayAgain,
  setUpChat,
} from "./chat.js";
import { Identity } from "./identity.js";
import { showInvitation } from "./links.js";
import { showMenu } from "./menu.js";
import { addToLog, clearLog, drawLedger } from "./panels.js";
import { Review } from "./review.js";
import { choiceOf, drawSeats, showSeats } from "./seats.js";
import { drawPayments, showPayments } from "./settling.js";
import { chairsInView, drawLevel, showTournament } from "./tournament.js";
import { drawAdvice, drawHand, stepFocus, turnControls } from "./turn.js";
import { offerControls, offerFor } from "./waiting.js";

const id = location.pathname.split("/").at(-1);
const asked = new URLSearchParams(location.hash.slice(1));
history.replaceState(null, "", location.pathname); // A seat's token must not stay in the address.
const identity = new Identity(id, asked.get("seat"));
const { send, reopen } = connect(id, {
  token: () => identity.offer(),
  onMessage: (message) => handlers[message.type]?.(message),
  onLost,
});

/** What the other parts of the page are given. */
const table = {
  id,
  welcome: null,
  state: null,
  heardAt: 0,
  isConnected: false,
  send,
  sendOnce,
  draw,
  request: (path) => request(`/api/tables/${id}/${path}`, { token: table.welcome.token }),
  get own() {
    const { players, you } = this.state;
    return you === null ? null : players.find((player) => player.chair === you);
  },
  get isHost() {
    return this.state.you !== null && this.state.you === this.state.host;
  },
  get turn() {
    return this.isConnected ? this.state.turn : null;
  },
  get isAsked() {
    const { run_twice: seats, picture } = this.state;
    return Boolean(this.turn) || (this.isConnected && seats.includes(picture?.seat));
  },
  get isDealing() {
    const { dealer, you, countdown } = this.state;
    return this.isConnected && dealer !== null && dealer === you && countdown !== null;
  },
  get isOnTheClock() {
    return this.isAsked && (!this.turn || this.state.picture.seat in this.state.clocks);
  },
};
table.review = new Review(table);

let greeting = null; // A welcome, until the state after it tells whether its token has a seat.
let advice = null;
let draft = { picked: [] }; // The move so far: the cards that are picked, or an `amount`.
let isAnswerDue = false;
let wasLost = false;
let refusal = ""; // The last message, if it was one. It explains a closing that follows.

const thisTurn = () => ({ game: table.state.game, step: table.state.step });

/** A second press, before the server has answered the first, is a slip. */
function sendOnce(message) {
  if (!isAnswerDue) send(message);
  isAnswerDue = true;
}

const moves = {
  askHint() {
    if (advice) return;
    advice = [];
    send({ type: "hint", ...thisTurn() });
    draw();
  },
  move: (action) => sendOnce({ type: "move", ...thisTurn(), action }),
  pick(card) {
    if (isSecondTap(card)) return;
    const { picked } = draft;
    const others = picked.filter((each) => each !== card);
    draft.picked = picked.includes(card)
      ? others
      : [...others, card].slice(-table.turn.selection.most);
    draw();
  },
};

const handlers = {
  welcome(welcome) {
    if (wasLost) warn("");
    [greeting, wasLost, advice] = [welcome, false, null];
    clearLog();
    clearChat();
  },
  state(state) {
    if (greeting && !identity.accept(greeting, state.you !== null)) return reopen();
    if (greeting) sayAgain(send);
    [table.welcome, greeting] = [greeting ?? table.welcome, null];
    const old = table.state;
    const wasOnTheClock = old && table.isOnTheClock;
    const isNewStep = state.game !== old?.game || state.step !== old?.step;
    Object.assign(table, { state, heardAt: performance.now(), isConnected: true });
    [isAnswerDue, refusal] = [false, ""];
    if (isNewStep || !state.turn) advice = null;
    if (isNewStep) draft = { picked: [] };
    if (old?.you === null && state.you !== null) warn(""); // Of a name that was refused.
    identity.noteSeated(state.you !== null);
    if (table.isOnTheClock && !wasOnTheClock) {
      table.review.close();
      byId("place").scrollIntoView({ block: "nearest" });
    }
    draw();
    addToLog(state);
    if (state.turn && document.activeElement === document.body) {
      byId("place").focus({ preventScroll: true });
    }
    if (!old) arrive(state);
  },
  advice(message) {
    if (message.game !== table.state.game || message.step !== table.state.step) return;
    advice = message.advice;
    draw();
  },
  chat: (message) => addToChat(message, table.state && table.own?.name),
  pong: () => (refusal = ""),
  refused({ message, field }) {
    [refusal, isAnswerDue] = [message, false];
    if (advice?.length === 0) advice = null;
    if (field === "chat") giveBackRefused();
    drawAdvice(advice);
    complain(message);
  },
};

/** At a table for one, under the name and at the pace that the first page was given. */
function playAgain() {
  const { state, own } = table;
  const name = knownName() || NO_NAME;
  if (own && own.name !== name) send({ type: "leave" });
  if (own?.name !== name) send({ type: "sit", name });
  if (asked.has("pace")) send({ type: "pace", pace: Number(asked.get("pace")) });
  if (state.picture?.winners) send({ type: "start", game: state.game + 1 });
}

function arrive({ game, players, you, chairs, tournament }) {
  const isAlone = players.every((player) => player.bot || player.chair === you);
  const hasBegun = game > 0 || tournament?.tables.length > 0;
  if (table.own && isAlone && !hasBegun) showInvitation(table);
  if (asked.has("again") && chairs === 1) playAgain();
}

function onLost(isForGood) {
  [table.isConnected, wasLost] = [false, true];
  if (table.state) draw();
  if (!isForGood) return warn(`${refusal || "The connection was lost."} Reconnecting…`);
  const ways = [
    el("a", { href: location.pathname }, "Try again"),
    el("a", { href: "/" }, "Start a new game"),
  ];
  fill(
    document.body,
    el("main.closed", {}, el("h1", {}, el("span", { role: "alert" }, refusal)), ways),
  );
}

function clockOf(seat) {
  const { state, welcome, heardAt, isConnected } = table;
  if (!isConnected || !(seat in state.clocks)) return null;
  const player = state.players.find(({ chair }) => chair === state.picture.seats[seat].chair);
  const bank = player?.status === "away" ? 0 : (player?.bank ?? 0);
  return { deadline: heardAt + 1000 * state.clocks[seat], usual: welcome.clock, bank };
}

function drawPlay() {
  const { state, welcome, turn } = table;
  const { move, pick, askHint } = moves;
  const { picked } = draft;
  const ring = state.tournament && chairsInView(state);
  const isByTheControls = (seat) => turn && seat === state.picture.seat; // Which are always in view.
  drawFelt(state.picture, { ...state, ring }, (seat) => !isByTheControls(seat) && clockOf(seat));
  drawHand(state.picture, { ...state, turn, advised: advice?.[0]?.action, picked, move, pick });
  if (turn?.slider?.presets.length || state.plans.length)
    byId("controls").classList.add("for-betting");
  if (turn) {
    const controls = () => turnControls(state, { draft, move, askHint: welcome.hints && askHint });
    refresh(byId("words"), null, () => null);
    refresh(byId("buttons"), [thisTurn(), turn, picked], controls);
    drawAdvice(advice);
    const clock = clockOf(state.picture.seat);
    fill(byId("own-clock"), clock && timer(clock));
    holdIfChanged(byId("place"), [thisTurn(), advice?.length]); // A hint moves the cards up.
  } else {
    const { words, buttons, form, isTimed } = offerFor(table);
    const left = isTimed ? state.countdown : null;
    const clock = { deadline: table.heardAt + 1000 * left, usual: left, bank: 0 };
    refresh(byId("words"), [words, left], () => [words, left !== null && timer(clock, "")]);
    const choice = form === "game" && table.own.choice;
    refresh(byId("buttons"), [buttons, form, choice], () =>
      offerControls({ buttons, form }, table),
    );
    holdIfChanged(byId("place"), [buttons.map((each) => [each.label, each.isPressed]), form]);
  }
}

function stakes() {
  const { state, welcome, own } = table;
  const choice = own?.choice && !state.last_hand && `On your deal: ${choiceOf(own, welcome).title}`;
  const news = state.last_hand ? "Last hand" : choice;
  return [capital(state.stakes), " ", news && el("strong", {}, news)];
}

/** What the viewer is wanted for, if anything. */
function call() {
  const name = JSON.stringify(thisTurn());
  if (table.isDealing) return { heading: "Your deal", prompt: "Choose the next game", name };
  const prompt = table.turn?.prompt ?? "Run it twice?";
  return table.isAsked ? { heading: "Your turn", prompt, name } : null;
}

function draw() {
  const { state, welcome, review } = table;
  const game = welcome.games.find(({ name }) => name === state.playing);
  for (const part of document.querySelectorAll("nav, aside")) part.hidden = false;
  byId("title").textContent = (state.game > 0 && game?.title) || welcome.title;
  fill(byId("stakes"), !review.isOpen && stakes());
  drawLevel(table);
  withMotion(() => (review.isOpen ? review.draw() : drawPlay()));
  drawLedger(state, welcome);
  drawSeats(table);
  drawPayments(table);
  drawChatForm(table.own, table.isConnected);
  byId("show-review").hidden = !review.hasGames;
  announce(welcome.title, call());
}

setUpChat(send);
byId("show-seats").onclick = () => showSeats(table);
byId("show-menu").onclick = () => showMenu(table);
byId("show-payments").onclick = () => showPayments(table);
byId("show-review").onclick = () => table.review.open();
byId("level").onclick = () => showTournament(table);
onKey((event) => !table.review.isOpen && stepFocus(event));
shortScreen.onchange = () => table.state && draw();
addEventListener("storage", () => table.welcome && identity.isOutdated && reopen());
addEventListener("hashchange", () => location.hash && location.reload());
