// Keys that work wherever the focus is, except while somebody writes or a dialog is open.

/** `handle` is given the event, and returns whether it has used the key. */
export function onKey(handle) {
  document.addEventListener("keydown", (event) => {
    const isTaken = event.altKey || event.ctrlKey || event.metaKey;
    const isWriting = event.target.matches("input, textarea");
    if (isTaken || isWriting || document.querySelector("dialog[open]")) return;
    if (handle(event)) event.preventDefault();
  });
}
