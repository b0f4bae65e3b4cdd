// The fields of a form for a game's options.

import { capital, el, field, select } from "./dom.js";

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

/** What a text like 1,500 may mean for an option, as [value, words]. Others mean one thing. */
function readings({ takes }, text) {
  if (!takes.includes("number") || !/^[1-9]\d{0,2}([,\s]\d{3})+$/.test(text)) return [[text]];
  const groups = text.split(/[,\s]/);
  const whole = [groups.join(""), `${groups.join("")} for everyone`];
  const mayBeList = takes.includes("list") && !groups.some((group) => group[0] === "0");
  return mayBeList ? [whole, [groups.join(", "), `${groups.join(" and ")}, by seat`]] : [whole];
}

export class OptionFields {
  #fields;

  constructor(options, seats) {
    this.#fields = options.map((option) => {
      const control = controlFor(option, seats);
      const label = capital(option.name.replaceAll("_", " "));
      const isObvious = option.values.length > 2 || option.takes.includes("seat");
      const note = !isObvious && option.meaning.replace("none:", "empty:");
      return { option, control, label, node: field(label, control, note) };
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

  /** The first field whose text has several `readings`. */
  unclear() {
    return this.#read().find((each) => each.readings.length > 1);
  }

  /** Those that were changed. A text with several readings is given the first. */
  values() {
    const given = this.#read().map(({ option, readings: [[value]] }) => [option, value]);
    const changed = given.filter(([option, value]) => value && value !== option.default);
    return Object.fromEntries(changed.map(([option, value]) => [option.name, value]));
  }

  #read() {
    return this.#fields.map((each) => ({
      ...each,
      readings: readings(each.option, each.control.value.trim()),
    }));
  }
}
