// Talking to the server.

import { el } from "./dom.js";

const REFUSED = 1008;
const QUIET = 1500; // After so many milliseconds without a word, the page asks for one.
const PATIENCE = 3000;

/** A response, or an error that holds the server's reason, `status`, `field` and `spellings`. */
export async function request(path, { token, ...options } = {}) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(path, { ...options, headers }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  const { status } = response;
  const { message, field, spellings } = await response.json().catch(() => ({}));
  const error = new Error(message ?? `The server answered with status ${status}.`);
  throw Object.assign(error, { status, field, spellings });
}

export const fetched = async (path, options) => (await request(path, options)).json();

export async function saveAs(name, response) {
  const file = new Blob([await response.text()], { type: "application/octet-stream" });
  const href = URL.createObjectURL(file);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Keeps a table's WebSocket open. A socket can die without closing, so silence counts as loss. */
export function connect(table, { token, onMessage, onLost }) {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  let socket = null;
  let isAnswerDue = false;
  let isRefused = false;
  let timer;
  let failures = 0;

  function after(milliseconds, act) {
    clearTimeout(timer);
    timer = setTimeout(act, milliseconds);
  }

  function open() {
    drop();
    socket = new WebSocket(`${scheme}://${location.host}/api/tables/${table}/socket`);
    isAnswerDue = true;
    after(PATIENCE * Math.min(2 + failures, 5), lose); // A slow network gets longer each time.
    socket.onopen = () => send({ type: "hello", token: token() });
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "welcome") failures = 0;
      isAnswerDue = false;
      after(QUIET, ping);
      onMessage(message);
    };
  }

  function drop() {
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }

  function lose({ code } = {}) {
    drop();
    isRefused = code === REFUSED;
    if (isRefused) clearTimeout(timer);
    else after(Math.min(300 * 2 ** failures++, 3000), open);
    onLost(isRefused);
  }

  function send(message) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  function ping() {
    if (isAnswerDue) return;
    isAnswerDue = true;
    after(PATIENCE, lose);
    send({ type: "ping" });
  }

  // A phone that wakes up should not sit out the rest of a delay.
  function wake() {
    if (document.hidden || isRefused) return;
    if (socket) ping();
    else open();
  }
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  open();
  return { send, reopen: open };
}
