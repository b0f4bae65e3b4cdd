// The form for a new table.

import { button, byId, capital, el, field, fill, openDialog, select } from "./dom.js";

const USUAL_OPTIONS = 5; // A game lists first those that people most often set.
const CLOCKS = [
  [20, "20 seconds"],
  [45, "45 seconds"],
  [120, "2 minutes"],
  [600, "10 minutes"],
];
const PACES = [
  [1.4, "Slow"],
  [0.8, "Normal"],
  [0.35, "Quick"],
  [0, "No pauses"],
];

function optionControl(option) {
  const values = option.values.map((value) => [value, value]);
  if (values.length) return select(values, option.default);
  const value = option.default === "none" ? "" : option.default;
  return el("input", { value, placeholder: option.default, autocapitalize: "off" });
}

/** What a text like 1,500 may mean for this option, as [value, words]. Other texts mean one thing. */
function readings(option, text) {
  if (!option.takes.includes("number") || !/^[1-9]\d{0,2}([,\s]\d{3})+$/.test(text))
    return [[text]];
  const groups = text.split(/[,\s]/);
  const whole = [groups.join(""), `${groups.join("")} for everyone`];
  const mayBeList = option.takes.includes("list") && !groups.some((group) => group[0] === "0");
  return mayBeList ? [whole, [groups.join(", "), `${groups.join(" and ")}, by seat`]] : [whole];
}

function label(option) {
  return capital(option.name.replaceAll("_", " "));
}

/** `open` is given the order for the table, and may refuse it. */
export function showSetup(game, open) {
  const name = el("input", { value: byId("name").value, maxlength: 20, placeholder: "Player" });
  const size = select(
    game.sizes.map((count) => [count, count]),
    game.players,
  );
  const sitters = [["", "A friend"], ...game.bots.map((bot) => [bot, `Bot: ${bot}`])];
  const seats = Array.from({ length: Math.max(...game.sizes) - 1 }, () => select(sitters, ""));
  const taken = () => seats.slice(0, size.value - 1);
  const seatFields = el("div.fields");
  const listSeats = () =>
    fill(
      seatFields,
      taken().map((seat, place) => field(`Seat ${place + 2}`, seat)),
    );
  size.addEventListener("change", listSeats);
  listSeats();

  const controls = game.options.map(optionControl);
  const options = game.options.map((option, place) => {
    const isObvious = option.values.length > 2;
    return field(label(option), controls[place], !isObvious && option.meaning);
  });
  const clock = select(CLOCKS, 45);
  const pace = select(PACES, 0.8);
  const hints = select(
    [
      [true, "Allowed"],
      [false, "Not allowed"],
    ],
    true,
  );
  const trouble = el("p.trouble", { role: "alert" });

  function askWhich(option, control, meant) {
    const choose = (value) => () => {
      control.value = value;
      form.requestSubmit();
    };
    const answers = meant.map(([value, words]) => button(words, choose(value)));
    fill(
      trouble,
      `${label(option)}: which do you mean by ${control.value}?`,
      el("span.answers", {}, answers),
    );
  }

  function onsubmit(event) {
    event.preventDefault();
    byId("name").value = name.value;
    const meant = game.options.map((option, place) =>
      readings(option, controls[place].value.trim()),
    );
    const unclear = meant.findIndex((each) => each.length > 1);
    if (unclear >= 0) return askWhich(game.options[unclear], controls[unclear], meant[unclear]);
    const given = game.options.map((option, place) => [option.name, meant[place][0][0]]);
    const order = {
      seats: taken().map((seat) => seat.value || null),
      options: Object.fromEntries(given.filter(([, value]) => value)),
      clock: Number(clock.value),
      pace: Number(pace.value),
      hints: hints.value === "true",
    };
    open(order).catch((error) => (trouble.textContent = capital(error.message)));
  }

  const hasCompany = seats.length > 0;
  const rarer = options.slice(USUAL_OPTIONS);
  const form = el(
    "form",
    { onsubmit },
    el("div.fields", {}, field("Your name", name), hasCompany && field("Seats", size)),
    seatFields,
    el("div.fields", {}, options.slice(0, USUAL_OPTIONS), field("Pace", pace), [
      hasCompany && [field("Turn clock", clock), field("Hints", hints)],
    ]),
    rarer.length > 0 &&
      el("details", {}, el("summary", {}, "More options"), el("div.fields", {}, rarer)),
    el("footer", {}, trouble, el("button.primary", {}, "Open the table")),
  );
  openDialog(game.title, form);
}
