// Talking to the server.

const REFUSED = 1008;

/** A response, or an error that holds the server's reason. */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.message ?? `The server answered with status ${response.status}.`);
}

/** Keeps a table's WebSocket open, and returns a function that sends on it. */
export function connect(table, { token, onMessage, onLost }) {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  let socket;
  let retry;
  let failures = 0;

  function open() {
    clearTimeout(retry);
    retry = null;
    socket = new WebSocket(`${scheme}://${location.host}/api/tables/${table}/socket`);
    socket.onopen = () => send({ type: "hello", token: token() });
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "welcome") failures = 0;
      onMessage(message);
    };
    socket.onclose = ({ code }) => {
      onLost(code === REFUSED);
      if (code !== REFUSED) retry = setTimeout(open, Math.min(300 * 2 ** failures++, 5000));
    };
  }

  function send(message) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  // A phone that wakes up should not sit out the rest of a delay.
  document.addEventListener("visibilitychange", () => retry && !document.hidden && open());
  open();
  return send;
}
