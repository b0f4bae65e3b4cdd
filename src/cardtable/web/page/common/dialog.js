// The page's one dialog.

import { button, byId, el, fill } from "./dom.js";
import { hold } from "./guard.js";

const dialog = byId("dialog");

export const closeDialog = () => dialog.close();

export function openDialog(title, ...content) {
  const turn = button("Your turn", closeDialog, { ".primary": true, ".to-turn": true });
  const close = button("×", closeDialog, { "aria-label": "Close", ".close": true });
  fill(dialog, el("header", {}, el("h2", { id: "dialog-title" }, title), turn, close), content);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  close.focus();
  hold(dialog);
}

export function askFirst(question, detail, yes, act) {
  const agree = () => {
    closeDialog();
    act();
  };
  openDialog(
    question,
    el("p", {}, detail),
    el(
      "div.row.moves",
      {},
      button("Cancel", closeDialog),
      button(yes, agree, { ".primary": true }),
    ),
  );
}

dialog.addEventListener("close", () => {
  for (const part of document.querySelectorAll("body > :is(header, main, aside)")) hold(part);
});
