// Stepping through finished games, and saving them.

import { button, byId, el, refresh } from "./dom.js";
import { drawFelt } from "./felt.js";
import { request } from "./server.js";
import { stepControls } from "./steps.js";
import { drawHand } from "./turn.js";

export class Review {
  #table;
  #game = 0;
  #steps = null;
  #at = 0;

  /** `table` has the table's `id`, its `welcome` and `state`, `draw()` and `complain(text)`. */
  constructor(table) {
    this.#table = table;
  }

  get isOpen() {
    return this.#steps !== null;
  }

  get finished() {
    const { game, picture } = this.#table.state;
    return picture && !picture.winners ? game - 1 : game;
  }

  async open(game = this.finished) {
    const response = await this.#fetch(game);
    if (!response) return;
    [this.#steps, this.#game] = [await response.json(), game];
    this.#show(0);
    scrollTo(0, 0);
    if (!byId("place").contains(document.activeElement)) byId("place").focus();
  }

  draw() {
    const { state, welcome } = this.#table;
    const [game, at, steps] = [this.#game, this.#at, this.#steps];
    const { picture } = steps[at];
    const save = (suffix) => button(`Save ${suffix}`, () => this.#save(suffix));
    drawFelt(picture, { chairs: state.chairs, players: [] });
    drawHand(picture);
    refresh(byId("controls"), [game, at, this.finished, Boolean(state.turn)], () => [
      stepControls(game, steps, at, {
        show: (step) => this.#show(step),
        earlier: game > 1 && (() => this.open(game - 1)),
        later: game < this.finished && (() => this.open(game + 1)),
      }),
      el("div.row.moves", {}, welcome.suffixes.map(save), [
        button(state.turn ? "Your turn" : "Back", () => this.#close(), { ".primary": true }),
      ]),
    ]);
  }

  #show(at) {
    this.#at = at;
    this.#table.draw();
  }

  #close() {
    this.#steps = null;
    this.#table.draw();
  }

  async #save(suffix) {
    const response = await this.#fetch(this.#game + suffix);
    if (!response) return;
    const file = new Blob([await response.text()], { type: "application/octet-stream" });
    const href = URL.createObjectURL(file);
    el("a", { href, download: `game-${this.#game}${suffix}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  #fetch(name) {
    const { id, welcome, complain } = this.#table;
    const headers = { Authorization: `Bearer ${welcome.token}` };
    return request(`/api/tables/${id}/games/${name}`, { headers }).catch((error) => {
      complain(error.message);
    });
  }
}
