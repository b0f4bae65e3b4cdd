// A table's page: it draws each state that the server sends, and passes on what is pressed.

import { drawSeats, showInvitation, showRules, showSeats } from "./dialogs.js";
import { byId, el, fill, refresh } from "./dom.js";
import { drawFelt } from "./felt.js";
import { knownToken, rememberSeat } from "./memory.js";
import { withMotion } from "./motion.js";
import { addToLog, clearLog, drawLedger } from "./panels.js";
import { Review } from "./review.js";
import { connect } from "./server.js";
import { drawAdvice, drawHand, stepFocus, turnControls } from "./turn.js";
import { situation, waitingControls } from "./waiting.js";

const id = location.pathname.split("/").at(-1);
const table = { id, welcome: null, state: null, draw, complain };
const review = new Review(table);
let heardAt = 0;
let advice = null;
let picked = []; // The cards chosen so far, for a move that takes several.
let isMoving = false; // A second press, before the server has answered the first, is a slip.
let refusal = "";
let fading;

const send = connect(id, {
  token: () => (Number.isInteger(table.state?.you) ? table.welcome.token : knownToken(id)),
  onMessage: (message) => handlers[message.type]?.(message),
  onLost,
});

const thisTurn = () => ({ game: table.state.game, step: table.state.step });

const actions = {
  send,
  invite: () => showInvitation(id, table.welcome.link),
  review: () => review.open(),
  askHint() {
    if (advice) return;
    advice = [];
    send({ type: "hint", ...thisTurn() });
    draw();
  },
  move(action) {
    if (!isMoving) send({ type: "move", ...thisTurn(), action });
    isMoving = true;
  },
  pick(card) {
    const others = picked.filter((each) => each !== card);
    picked = picked.includes(card)
      ? others
      : [...others, card].slice(-table.state.turn.selection.most);
    draw();
  },
  sit(name) {
    rememberSeat(id, table.welcome.token, table.welcome.title);
    send({ type: "sit", name });
  },
};

const handlers = {
  welcome(welcome) {
    [table.welcome, advice] = [welcome, null];
    refusal = byId("toast").textContent = "";
    byId("title").textContent = welcome.title;
    for (const part of document.querySelectorAll("nav, aside")) part.hidden = false;
    clearLog();
  },
  state(state) {
    const old = table.state;
    const isNewStep = state.game !== old?.game || state.step !== old?.step;
    [table.state, heardAt, isMoving] = [state, performance.now(), false];
    if (isNewStep || !state.turn) advice = null;
    if (isNewStep) picked = [];
    draw();
    addToLog(state);
    document.title = `${state.turn ? "Your turn · " : ""}${table.welcome.title}`;
    byId("announcer").textContent = state.turn?.prompt ?? "";
    if (state.turn && document.activeElement === document.body) {
      byId("place").focus({ preventScroll: true });
    }
    const isAloneAtNewTable =
      state.game === 0 && state.players.every((p) => p.bot || p.chair === state.you);
    if (!old && isAloneAtNewTable && state.you !== null) actions.invite();
  },
  advice(message) {
    if (message.game !== table.state.game || message.step !== table.state.step) return;
    advice = message.advice;
    draw();
  },
  refused({ message }) {
    [refusal, isMoving] = [message, false];
    if (advice?.length === 0) advice = null;
    drawAdvice(advice);
    complain(message);
  },
};

function onLost(isForGood) {
  clearTimeout(fading);
  if (!isForGood) {
    byId("toast").textContent = `${refusal || "The connection was lost."} Reconnecting…`;
    return;
  }
  byId("toast").textContent = "";
  const way = el("p", {}, el("a", { href: "/" }, "Start a new game"));
  fill(document.body, el("div.closed", {}, el("h1", { role: "alert" }, refusal), way));
}

function complain(text) {
  clearTimeout(fading);
  byId("toast").textContent = text;
  fading = setTimeout(() => (refusal = byId("toast").textContent = ""), 5000);
}

function clockOf(seat) {
  const left = table.state.clocks[seat];
  const whole = table.welcome.clock;
  return left !== undefined && { whole, gone: whole - left + (performance.now() - heardAt) / 1000 };
}

function drawPlay() {
  const { state, welcome } = table;
  const { move, pick, askHint } = actions;
  drawFelt(state.picture, state, clockOf);
  drawHand(state.picture, { ...state, advised: advice?.[0]?.action, picked, move, pick });
  if (state.turn?.slider) byId("controls").classList.add("for-betting"); // Keeps the felt still.
  if (state.turn) {
    const controls = () => turnControls(state, { picked, move, askHint: welcome.hints && askHint });
    refresh(byId("controls"), [thisTurn(), state.turn, picked], controls);
    drawAdvice(advice);
  } else {
    const facts = situation(state, welcome);
    refresh(byId("controls"), facts, () => waitingControls(facts, actions));
  }
}

function draw() {
  withMotion(() => (review.isOpen ? review.draw() : drawPlay()));
  drawLedger(table.state, table.welcome);
  drawSeats(table.state, table.welcome, send);
  byId("show-review").hidden = review.finished === 0;
}

byId("show-invitation").onclick = actions.invite;
byId("show-rules").onclick = () => showRules(table.welcome);
byId("show-review").onclick = actions.review;
byId("show-seats").onclick = () => {
  showSeats();
  draw();
};
byId("place").onkeydown = stepFocus;
