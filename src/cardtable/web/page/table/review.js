// Stepping through the table's finished games, and saving them.

import { button, byId, el, refresh } from "../common/dom.js";
import { holdIfChanged } from "../common/guard.js";
import { saveAs } from "../common/server.js";
import { complain } from "../common/toast.js";
import { drawFelt } from "../felt/felt.js";
import { Stepper } from "../felt/stepper.js";
import { drawHand } from "./turn.js";

/** It has a place in the browser's history, so that Back leads to the table and not away. */
export class Review {
  #table;
  #games = []; // Each has a `number` and a `caption`.
  #stepper;

  constructor(table) {
    this.#table = table;
    const games = () => this.#games;
    const source = {
      get numbers() {
        return games().map((game) => game.number);
      },
      load: async (place) => ({ steps: await this.#fetched(`games/${games()[place].number}`) }),
      captions: async (start, stop) =>
        games()
          .slice(start, stop)
          .map((game) => game.caption),
    };
    this.#stepper = new Stepper(source, () => table.draw());
    addEventListener("popstate", () => this.#hide());
  }

  get isOpen() {
    return this.#stepper.game !== null;
  }

  get hasGames() {
    return this.#table.state.players.some((player) => player.games > 0);
  }

  /** At the latest game. */
  async open() {
    try {
      this.#games = await this.#fetched("history");
    } catch ({ message }) {
      return complain(message);
    }
    if (this.#table.isOnTheClock) return complain("It is your turn, and your clock is running.");
    await this.#stepper.open(this.#games.length - 1);
    if (!this.isOpen) return;
    if (!history.state?.isReview) history.pushState({ isReview: true }, "");
    scrollTo(0, 0);
    if (!byId("place").contains(document.activeElement)) byId("place").focus();
  }

  close() {
    if (this.isOpen) history.back();
    this.#hide();
  }

  draw() {
    const [{ state }, stepper] = [this.#table, this.#stepper];
    const { picture, game, number, at } = stepper;
    const suffixes = game.steps.at(-1)?.suffixes ?? [];
    const save = (suffix) => button(`Save ${suffix}`, () => this.#save(number + suffix));
    const ring = picture ? state.tournament && picture.seats.map((seat) => seat.chair) : [];
    const status = "This game cannot be shown";
    drawFelt(picture, { chairs: state.chairs, ring, players: [], status });
    drawHand(picture);
    refresh(byId("words"), null, () => null);
    const facts = [number, at, game.trouble, this.#games.length, Boolean(state.turn)];
    refresh(byId("buttons"), facts, () => [
      stepper.arrows(),
      el("div.row.moves", {}, stepper.showdownButton(), suffixes.map(save), [
        button(state.turn ? "Your turn" : "Back", () => this.close(), { ".primary": true }),
      ]),
    ]);
    holdIfChanged(byId("place"), ["review", suffixes]);
  }

  #hide() {
    const wasOpen = this.isOpen;
    this.#stepper.close();
    if (wasOpen) this.#table.draw();
  }

  async #fetched(path) {
    return (await this.#table.request(path)).json();
  }

  async #save(name) {
    try {
      await saveAs(`game-${name}`, await this.#table.request(`games/${name}`));
    } catch ({ message }) {
      complain(message);
    }
  }
}
