// The fields of a form for a game's options.

import { capital, el, field, select } from "../common/dom.js";

const USUAL = 5; // A game lists first those that people most often set.

function controlFor({ name, values, takes, default: usual }, seats) {
  if (takes.includes("seat")) {
    const each = Array.from({ length: seats }, (_, seat) => [seat, `Seat ${seat + 1}`]);
    return select([["none", "As usual"], ...each], usual, { name });
  }
  const words = { true: "yes", false: "no" };
  const choices = values.map((value) => [value, words[value] ?? value]);
  if (values.length) return select(choices, usual, { name });
  const value = usual === "none" ? "" : usual;
  return el("input", { name, value, placeholder: value || "as usual", autocapitalize: "off" });
}

export class OptionFields {
  #fields;

  constructor(options, seats) {
    this.#fields = options.map((option) => {
      const control = controlFor(option, seats);
      const label = capital(option.name.replaceAll("_", " "));
      const isObvious = option.values.length > 2 || option.takes.includes("seat");
      const note = !isObvious && option.meaning.replace("none:", "empty:");
      return { option, control, node: field(label, control, note) };
    });
    const nodes = this.#fields.map(({ node }) => node);
    [this.usual, this.rarer] = [nodes.slice(0, USUAL), nodes.slice(USUAL)];
  }

  /** Offer only so many seats where an option names one. */
  setSeats(count) {
    for (const { option, control } of this.#fields) {
      if (!option.takes.includes("seat")) continue;
      for (const choice of control.options) choice.disabled = Number(choice.value) >= count;
      if (control.selectedOptions[0].disabled) control.value = "none";
    }
  }

  /** Say that an option can go seat by seat only where it can. */
  offerLists(isOffered) {
    for (const { option, node } of this.#fields) {
      const note = node.querySelector("small");
      const isEither = option.takes.includes("number") && option.takes.includes("list");
      if (note && isEither) note.hidden = !isOffered;
    }
  }

  /** Those that were changed, as they were typed. The server reads the numbers. */
  values() {
    const given = this.#fields.map(({ option, control }) => [option, control.value.trim()]);
    const changed = given.filter(([option, value]) => value && value !== option.default);
    return Object.fromEntries(changed.map(([option, value]) => [option.name, value]));
  }
}
