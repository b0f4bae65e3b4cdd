// Calling somebody to their turn: a sound, a vibration, and the tab's title.

import { byId } from "../common/dom.js";
import { isSilent } from "../common/memory.js";

const NOTES = [660, 880];
let audio = null;
let lastTurn = null;

// Browsers allow neither a sound nor a vibration until the page has been touched.
for (const kind of ["click", "keyup"]) {
  addEventListener(kind, () => {
    if (!navigator.userActivation || navigator.userActivation.hasBeenActive) {
      audio ??= new AudioContext();
      audio.resume();
    }
  });
}

export function chime() {
  if (!audio || isSilent()) return;
  navigator.vibrate?.([80, 60, 80]);
  NOTES.forEach((frequency, place) => {
    const start = audio.currentTime + 0.12 * place;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.3);
  });
}

/** `turn` is null, or has a `heading`, the `prompt` and a `name` that tells it from the last. */
export function announce(title, turn) {
  document.title = turn ? `${turn.heading} · ${title}` : title;
  document.body.classList.toggle("own-turn", Boolean(turn));
  byId("announcer").textContent = turn?.prompt ?? "";
  if (turn && turn.name !== lastTurn) chime();
  lastTurn = turn?.name ?? lastTurn;
}
