// The table's menu, and the rules.

import { closeDialog, openDialog } from "../common/dialog.js";
import { button, el } from "../common/dom.js";
import { isSilent, rememberSilence } from "../common/memory.js";
import { complain } from "../common/toast.js";
import { chime } from "./alerts.js";
import { showInvitation, showSeatLink } from "./links.js";
import { canSettle } from "./panels.js";
import { lastHandButton, saveButton, showPayments } from "./settling.js";

function showRules({ welcome, state }) {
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
  const seatLink = () => showSeatLink(table).catch(({ message }) => complain(message));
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
    table.own && button("Use another device", seatLink),
    table.isHost && isOnBreak && button("End the break", closing(endBreak)),
    lastHandButton(table, closeDialog),
    table.isHost &&
      !state.over &&
      button(state.paused ? "Resume" : "Pause the game", closing(pause)),
    sound,
  ];
  openDialog("Menu", el("div.menu", {}, items));
}
