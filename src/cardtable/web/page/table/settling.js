// The end of the night: the last hand, who pays whom, and what to take home.

import { askFirst, openDialog } from "../common/dialog.js";
import { button, byId, el, figure, fill, refresh, signed } from "../common/dom.js";
import { holdIfChanged } from "../common/guard.js";
import { saveAs } from "../common/server.js";
import { complain } from "../common/toast.js";
import { ledgerTable } from "../felt/ledger.js";
import { copyButton } from "./copying.js";
import { isForChips, ledger } from "./panels.js";

export function saveButton(table) {
  const save = () =>
    table
      .request("games.jsonl")
      .then((response) => saveAs("my-hands.jsonl", response))
      .catch(({ message }) => complain(message));
  return isForChips(table.state) && table.state.has_played && button("Save my hands", save);
}

/** The host's way to end a cash game, or to take that back while there is time. */
export function lastHandButton({ state, welcome, isHost, send }, after = () => {}) {
  if (!isHost || !welcome.runs_on || state.tournament || state.over || !state.game) return null;
  const call = (called) => () => {
    send({ type: "last_hand", called });
    after();
  };
  if (state.last_hand) return button("Play on after this hand", call(false));
  const [label, when] = state.picture.winners
    ? ["End the night", "No more hands are dealt"]
    : ["Last hand", "This hand is played out"];
  const detail = `${when}, and then the ledger stands for good.`;
  return button(label, () => askFirst(`${label}?`, detail, label, call(true)));
}

function showSharing({ state, welcome }, payments) {
  const nets = [...state.players]
    .sort((one, other) => other.total - one.total)
    .map(({ name, total }) => `${name} ${signed(total)}`);
  const owed = payments.map(
    ({ payer, payee, amount }) => `${payer} pays ${payee} ${figure(amount)}.`,
  );
  const text = [welcome.title, ...nets, "", ...owed, welcome.link].join("\n");
  const rows = Math.min(text.split("\n").length + 1, 14);
  const field = el("textarea", { readonly: true, rows, "aria-label": "The ledger" }, text);
  const outcome = el("p.trouble", { role: "status" });
  const share = () => navigator.share({ text }).catch(() => {}); // They changed their mind.
  const ways = [copyButton(field, outcome), navigator.share && button("Send", share)];
  openDialog("Share the ledger", field, el("div.row.moves", {}, ways), outcome);
}

function standing({ over, last_hand: isLastHand, dead_money: deadMoney }) {
  const going = isLastHand ? "This is the last hand" : "The game goes on";
  const house = deadMoney ? ` The house has put ${figure(deadMoney)} into the pots.` : "";
  return (over ? "The ledger stands." : `${going}, so these figures can still change.`) + house;
}

async function fillPayments(table, node, sharing) {
  const line = ({ payer, payee, amount }) =>
    el("p", {}, el("bdi", {}, payer), " pays ", el("bdi", {}, payee), ` ${figure(amount)}.`);
  try {
    const found = await (await table.request("payments")).json();
    fill(node, found.length ? found.map(line) : "Nobody owes anything.");
    sharing.onclick = () => showSharing(table, found);
    sharing.disabled = false;
  } catch ({ message }) {
    fill(node, message);
  }
}

export function showPayments(table) {
  openDialog("Settle up", el("div", { id: "settling" }));
  drawPayments(table);
}

/** Keeps the figures up to date for as long as they are open. */
export function drawPayments(table) {
  if (!byId("settling") || !byId("dialog").open) return;
  const { state, welcome, isHost } = table;
  const sheet = ledger(state, welcome);
  const offered = [state.over, lastHandButton(table)?.textContent, state.has_played];
  refresh(byId("settling"), [sheet, standing(state), isHost, offered], () => {
    const payments = el("div.payments", { role: "status" });
    const sharing = button("Share", null, { ".primary": true, disabled: true });
    fillPayments(table, payments, sharing);
    const ending = lastHandButton(table, () => showPayments(table));
    return [
      el("div.ledger", { role: "group", "aria-label": "Ledger", tabindex: 0 }, ledgerTable(sheet)),
      payments,
      el("p.aside", {}, standing(state)),
      el("div.row.moves", {}, saveButton(table), ending, state.over && sharing),
    ];
  });
  holdIfChanged(byId("settling"), offered);
}
