// Stepping through finished games, with buttons or keys.

import { withCards } from "../common/cards.js";
import { button, capital, el } from "../common/dom.js";
import { onKey } from "../common/keys.js";
import { showGameList } from "./game-list.js";

/**
 * A place among some games, and a step in the game there. The `source` has the games' `numbers`,
 * can `load` the game at a place, and can give the `captions` from one place up to another. It
 * may have another `noun` for a game.
 */
export class Stepper {
  place = -1;
  game = null; // With `steps`, or else with the `trouble` that kept it from loading.
  at = 0;
  #source;
  #onChange;
  #wanted = null;

  /** `onChange` is told whether a person made the step. */
  constructor(source, onChange) {
    [this.#source, this.#onChange] = [source, onChange];
    onKey(({ key }) => {
      const step = { ArrowLeft: this.at - 1, ArrowRight: this.at + 1, Home: 0, End: this.last };
      if (!this.game || !(key in step)) return false;
      this.show(step[key], true);
      return true;
    });
  }

  get number() {
    return this.#source.numbers[this.place];
  }

  get last() {
    return Math.max(0, this.game ? this.game.steps.length - 1 : 0);
  }

  get picture() {
    return this.game?.steps[this.at]?.picture ?? null;
  }

  get hasLater() {
    return this.place < this.#source.numbers.length - 1;
  }

  /** A game that cannot be shown still takes its place, so that the way past it stays open. */
  async open(place, step) {
    this.#wanted = place;
    const failed = ({ message }) => ({ steps: [], trouble: message });
    const game = await this.#source.load(place).catch(failed);
    if (this.#wanted !== place) return; // Something else was asked for meanwhile.
    [this.place, this.game] = [place, game];
    this.show(step ?? game.start ?? 0);
  }

  close() {
    this.game = this.#wanted = null;
  }

  show(step, isByHand = false) {
    this.at = Math.max(0, Math.min(step, this.last));
    this.#onChange(isByHand);
  }

  /** What this step brought, and the arrows round the way to the list of games. */
  arrows() {
    const { at, last, place, game } = this;
    const { noun = "game" } = this.#source;
    const names = this.picture?.seats.map((seat) => seat.name);
    const told = game.trouble ?? withCards(game.steps[at].log.join(" "), names);
    const arrow = (sign, label, isOpen, onclick) =>
      button(sign, onclick, { "aria-label": label, title: label, disabled: !isOpen });
    const list = () => showGameList(this.#source, place, (other) => this.open(other));
    const where = !game.trouble && el("small", {}, `step ${at + 1} of ${last + 1}`);
    return [
      el("p.aside.told", { role: "status", tabindex: 0, ".trouble": Boolean(game.trouble) }, told),
      el("div.row.steps", {}, [
        arrow("«", `Earlier ${noun}`, place > 0, () => this.open(place - 1)),
        arrow("|‹", "To the start", at > 0, () => this.show(0, true)),
        arrow("‹", "Step back", at > 0, () => this.show(at - 1, true)),
        button([`${capital(noun)} ${this.number} ▾`, where], list, {
          title: `List of ${noun}s`,
          ".where": true,
        }),
        arrow("›", "Step on", at < last, () => this.show(at + 1, true)),
        arrow("›|", "To the end", at < last, () => this.show(last, true)),
        arrow("»", `Later ${noun}`, this.hasLater, () => this.open(place + 1)),
      ]),
    ];
  }

  showdownButton() {
    const step = this.game.steps.findIndex((each) => each.showdown);
    return step >= 0 && button("Showdown", () => this.show(step, true));
  }
}
