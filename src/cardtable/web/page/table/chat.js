// The chat. On a phone it opens over the top of the table, and leaves the controls in view.

import { byId, el, fill } from "../common/dom.js";

const LINES_KEPT = 100;
const [panel, lines, opener, input] = ["chat", "chat-lines", "show-chat", "chat-text"].map(byId);
let unread = 0;
let unsent = ""; // Given back to its writer if the server refuses it.
let heard = 0;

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
    [unsent, input.value] = [input.value, ""];
    send({ type: "say", text: unsent });
  };
}

/** The server is about to send all the lines again. */
export function clearChat() {
  heard = lines.childElementCount;
  fill(lines);
}

export function addToChat(added) {
  const isAtEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
  const line = ({ name, text }) =>
    el("p", {}, el("b", {}, el("bdi", {}, name)), " ", el("bdi", {}, text));
  lines.append(...added.map(line));
  while (lines.childElementCount > LINES_KEPT) lines.firstChild.remove();
  if (isAtEnd) lines.scrollTop = lines.scrollHeight;
  showUnread(unread + Math.max(0, added.length - heard));
  heard = 0;
}

export function giveBackUnsent() {
  input.value ||= unsent;
}

export function drawChatForm(own, isConnected) {
  const bar = own ? own.muted && "The host has muted you" : "Take a seat to chat";
  input.placeholder = bar || "Say something";
  input.disabled = Boolean(bar);
  panel.querySelector("button").disabled = Boolean(bar) || !isConnected;
}
