// The chat. On a phone it opens over the top of the table, and leaves the controls in view.

import { byId, el, fill } from "../common/dom.js";

const LINES_KEPT = 100;
const [panel, lines, opener, input] = ["chat", "chat-lines", "show-chat", "chat-text"].map(byId);
let unread = 0;
let heard = 0; // How many of the table's lines have come.
const unconfirmed = []; // Own lines that the server has neither sent back nor refused.

function showUnread(count) {
  unread = panel.offsetHeight ? 0 : count;
  fill(opener, "Chat", unread > 0 && el("span.unread", {}, ` ${unread}`));
}

export function setUpChat(send) {
  opener.onclick = () => {
    opener.setAttribute("aria-expanded", panel.classList.toggle("open"));
    lines.scrollTop = lines.scrollHeight;
    showUnread(0);
  };
  panel.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    if (!input.value.trim()) return;
    unconfirmed.push(input.value);
    send({ type: "say", text: input.value });
    input.value = "";
  };
}

/** The server is about to send all the lines again. */
export const clearChat = () => fill(lines);

export function addToChat({ lines: added, total }, ownName) {
  const first = total - added.length;
  for (const [place, { name }] of added.entries()) {
    const isNew = first + place >= heard;
    if (isNew && name === ownName) unconfirmed.shift();
  }
  const isAtEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
  const line = ({ name, text }) =>
    el("p", {}, el("b", {}, el("bdi", {}, name)), " ", el("bdi", {}, text));
  lines.append(...added.map(line));
  while (lines.childElementCount > LINES_KEPT) lines.firstChild.remove();
  if (isAtEnd) lines.scrollTop = lines.scrollHeight;
  showUnread(unread + Math.min(added.length, Math.max(0, total - heard)));
  heard = total;
}

/** After a reconnection: the lines that went into the dead connection. */
export function sayAgain(send) {
  for (const text of unconfirmed) send({ type: "say", text });
}

export function giveBackRefused() {
  const refused = unconfirmed.shift();
  if (refused) input.value = [input.value, refused].filter(Boolean).join(" ");
}

export function drawChatForm(own, isConnected) {
  const bar = own ? own.muted && "The host has muted you" : "Take a seat to chat";
  input.placeholder = bar || "Say something";
  input.disabled = Boolean(bar);
  panel.querySelector("button").disabled = Boolean(bar) || !isConnected;
}
