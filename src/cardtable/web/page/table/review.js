// Stepping through finished games, and saving them.

import { button, byId, el, refresh } from "../common/dom.js";
import { holdIfChanged } from "../common/guard.js";
import { saveAs } from "../common/server.js";
import { complain } from "../common/toast.js";
import { drawFelt } from "../felt/felt.js";
import { stepControls } from "../felt/stepper.js";
import { drawHand } from "./turn.js";

/** It has a place in the browser's history, so that Back leads to the table and not away. */
export class Review {
  #table;
  #numbers = [];
  #game = 0;
  #steps = null;
  #at = 0;

  constructor(table) {
    this.#table = table;
    addEventListener("popstate", () => this.#hide());
  }

  get isOpen() {
    return this.#steps !== null;
  }

  get hasGames() {
    return this.#table.state.players.some((player) => player.games > 0);
  }

  async open(wanted) {
    const table = this.#table;
    try {
      if (!wanted) this.#numbers = await (await table.request("games")).json();
      const game = wanted ?? this.#numbers.at(-1);
      const steps = await (await table.request(`games/${game}`)).json();
      if (table.isOnTheClock) return complain("It is your turn, and your clock is running.");
      if (!history.state?.isReview) history.pushState({ isReview: true }, "");
      [this.#steps, this.#game] = [steps, game];
    } catch ({ message }) {
      return complain(message);
    }
    this.#show(0);
    scrollTo(0, 0);
    if (!byId("place").contains(document.activeElement)) byId("place").focus();
  }

  close() {
    if (this.isOpen) history.back();
    this.#hide();
  }

  draw() {
    const { state } = this.#table;
    const [game, at, steps] = [this.#game, this.#at, this.#steps];
    const { picture } = steps[at];
    const { suffixes } = steps.at(-1);
    const save = (suffix) => button(`Save ${suffix}`, () => this.#save(suffix));
    const opener = (step) => {
      const other = this.#numbers[this.#numbers.indexOf(game) + step];
      return other !== undefined && (() => this.open(other));
    };
    const ring = state.tournament && picture.seats.map((seat) => seat.chair);
    drawFelt(picture, { chairs: state.chairs, ring, players: [] });
    drawHand(picture);
    refresh(byId("words"), null, () => null);
    refresh(byId("buttons"), [game, at, Boolean(state.turn)], () => [
      stepControls(game, steps, at, {
        show: (step) => this.#show(step),
        earlier: opener(-1),
        later: opener(1),
      }),
      el("div.row.moves", {}, suffixes.map(save), [
        button(state.turn ? "Your turn" : "Back", () => this.close(), { ".primary": true }),
      ]),
    ]);
    holdIfChanged(byId("place"), ["review", suffixes]);
  }

  #show(at) {
    this.#at = at;
    this.#table.draw();
  }

  #hide() {
    if (!this.isOpen) return;
    this.#steps = null;
    this.#table.draw();
  }

  async #save(suffix) {
    const name = this.#game + suffix;
    try {
      await saveAs(`game-${name}`, await this.#table.request(`games/${name}`));
    } catch ({ message }) {
      complain(message);
    }
  }
}
