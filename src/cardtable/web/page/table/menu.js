// The table's menu, and what it leads to: links, rules, and settling up.

import { closeDialog, openDialog } from "../common/dialog.js";
import { button, el, figure, fill } from "../common/dom.js";
import { isSilent, rememberSilence } from "../common/memory.js";
import { saveAs } from "../common/server.js";
import { complain } from "../common/toast.js";
import { chime } from "./alerts.js";
import { seatLink } from "./identity.js";
import { canSettle, isForChips, ledger, ledgerTable } from "./panels.js";

const note = (text) => el("p.aside", {}, text);

/** Pages without HTTPS have no clipboard object, and any browser may refuse. */
async function copy(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

function linkToCopy(link, label) {
  const address = el("input", { value: link, readonly: true, "aria-label": label });
  const outcome = el("p.trouble", { role: "status" });
  const copier = button("Copy", async () => {
    const isCopied = await copy(address);
    copier.textContent = isCopied ? "Copied" : "Copy";
    outcome.textContent = isCopied ? "" : "This browser would not copy it. Copy it by hand.";
  });
  const isPrivate = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link).hostname);
  return [
    el("div.row", {}, address, copier),
    outcome,
    isPrivate && note("It works only on this machine. For others, serve with --host 0.0.0.0."),
  ];
}

const qrCode = (src) => el("img.qr", { src, alt: "The link as a QR code" });

export function showInvitation({ id, welcome }) {
  openDialog(
    "Invite friends",
    qrCode(`/api/tables/${id}/qr.svg`),
    linkToCopy(welcome.link, "Invitation link"),
    note("Anyone with this link can take a free seat, or watch."),
  );
}

async function showSeatLink(table) {
  const image = await (await table.request("qr.svg")).blob();
  openDialog(
    "Use another device",
    el("p", {}, "This link opens your own seat and shows your cards. Give it to nobody else."),
    qrCode(URL.createObjectURL(image)),
    linkToCopy(seatLink(table.welcome), "Link to your seat"),
  );
}

export function showRules({ welcome, state }) {
  const { title, rules } = welcome.games.find(({ name }) => name === state.playing) ?? welcome;
  openDialog(
    title,
    el(
      "ul.terms",
      {},
      welcome.terms.map((term) => el("li", {}, term)),
    ),
    rules.split(/\n\s*\n/).map((paragraph) => el("p", {}, paragraph)),
  );
}

async function saveOwnGames(table) {
  await saveAs("my-hands.jsonl", await table.request("games.jsonl"));
}

const orComplain = (act, table) => () => act(table).catch(({ message }) => complain(message));

const saveButton = (table) =>
  isForChips(table.state) &&
  table.state.has_played &&
  button("Save my hands", orComplain(saveOwnGames, table));

export async function showPayments(table) {
  const payments = el("div.payments", { role: "status" });
  openDialog(
    "Settle up",
    el("div.ledger", {}, ledgerTable(ledger(table.state, table.welcome))),
    payments,
    saveButton(table),
  );
  const line = ({ payer, payee, amount }) =>
    el("p", {}, el("bdi", {}, payer), " pays ", el("bdi", {}, payee), ` ${figure(amount)}.`);
  try {
    const found = await (await table.request("payments")).json();
    fill(payments, found.length ? found.map(line) : "Nobody owes anything.");
  } catch ({ message }) {
    fill(payments, message);
  }
}

export function showMenu(table) {
  const { state, review } = table;
  const closing = (act) => () => {
    closeDialog();
    act();
  };
  const sound = button("Sound and vibration", null, { "aria-pressed": String(!isSilent()) });
  sound.onclick = () => {
    rememberSilence(!isSilent());
    sound.setAttribute("aria-pressed", !isSilent());
    chime();
  };
  const pause = () => table.send({ type: "pause", paused: !state.paused });
  const isOnBreak = state.tournament?.on_break && !state.tournament.over;
  const endBreak = () => table.send({ type: "start", game: state.game + 1 });
  const items = [
    button("Invite", () => showInvitation(table)),
    button("Rules", () => showRules(table)),
    review.hasGames &&
      button(
        "Past games",
        closing(() => review.open()),
      ),
    canSettle(state) && button("Settle up", () => showPayments(table)),
    saveButton(table),
    table.own && button("Use another device", orComplain(showSeatLink, table)),
    table.isHost && isOnBreak && button("End the break", closing(endBreak)),
    table.isHost && button(state.paused ? "Resume" : "Pause the game", closing(pause)),
    sound,
  ];
  openDialog("Menu", el("div.menu", {}, items));
}
