// Keys that work wherever the focus is, except while somebody writes or a dialog is open.

/** `handle` is given the event, and returns whether it has used the key. */
export function onKey(handle) {
  document.addEventListener("keydown", (event) => {
    const isTaken = event.altKey || event.ctrlKey || event.metaKey;
    if (isTaken || event.target.matches("input") || document.querySelector("dialog[open]")) return;
    if (handle(event)) event.preventDefault();
  });
}
