// The form for a new table.

import { openDialog } from "../common/dialog.js";
import { button, byId, capital, el, field, fill, select } from "../common/dom.js";
import { hold } from "../common/guard.js";
import { OptionFields } from "./options.js";

const CLOCKS = [
  [20, "20 seconds"],
  [45, "45 seconds"],
  [120, "2 minutes"],
  [600, "10 minutes"],
];
const BANKS = [
  [0, "None"],
  [60, "1 minute"],
  [180, "3 minutes"],
];
const PACES = [
  [1.4, "Slow"],
  [0.8, "Normal"],
  [0.35, "Quick"],
  [0, "No pauses"],
];
const KINDS = [
  ["cash", "Cash game"],
  ["choice", "Dealer's choice"],
  ["tournament", "Tournament"],
];
const ALLOWED = [
  [true, "Allowed"],
  [false, "Not allowed"],
];
const MOST_BOTS = 58;

const numbers = (values) => values.map((value) => [value, value]);

/** Who sits at a single table, chair by chair. */
function tableSeats(game, options) {
  const size = select(numbers(game.sizes), game.players);
  const sitters = [["", "A friend"], ...game.bots.map((bot) => [bot, `Bot: ${bot}`])];
  const seats = Array.from({ length: Math.max(...game.sizes) - 1 }, () => select(sitters, ""));
  const label = (seat) => `Seat ${seat + 1}${game.partners.includes(seat) ? ", your partner" : ""}`;
  const fields = seats.map((seat, place) => field(label(place + 1), seat));
  size.onchange = () => {
    for (const [place, each] of fields.entries()) each.hidden = place + 1 >= size.value;
    options.setSeats(size.value);
  };
  size.onchange();
  return {
    fields: seats.length > 0 && [field("Seats", size), fields],
    read: () => seats.slice(0, size.value - 1).map((seat) => seat.value || null),
  };
}

/** Any number of friends may enter a tournament, which waits for its host to start it. */
function tournamentSeats(game) {
  const count = select(numbers([...Array(MOST_BOTS + 1).keys()]), 0);
  const kind = select(numbers(game.bots), game.bot);
  return {
    fields: [field("Bots", count), field("Kind of bot", kind)],
    read: () => [null, ...Array(Number(count.value)).fill(kind.value)],
  };
}

function pointAt(control, trouble, ...words) {
  fill(trouble, words);
  if (!control) return;
  control.closest("details")?.setAttribute("open", "");
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", trouble.id);
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "center" });
}

function askWhich(control, spellings, trouble) {
  const choose = (value) => () => {
    control.value = value;
    control.form.requestSubmit();
  };
  const inWords = (text) => (text.includes(",") ? `${text.replace(",", " and")}, by seat` : text);
  const answers = spellings.map((text) => button(inWords(text), choose(text)));
  const question = `Which do you mean by ${control.value}?`;
  pointAt(control, trouble, question, el("span.answers", {}, answers));
  hold(trouble);
}

/** `open` is given the order for the table, and may refuse it. */
export function showSetup(game, open) {
  const name = el("input", {
    name: "name",
    value: byId("name").value,
    maxlength: 20,
    placeholder: "Player",
  });
  const options = new OptionFields(game.options, Math.max(...game.sizes));
  const schedule = new OptionFields(game.tournament ?? [], 0);
  const [atTable, inTournament] = [tableSeats(game, options), tournamentSeats(game)];
  const [kind, pace] = [select(KINDS, "cash"), select(PACES, 0.8)];
  const [clock, bank] = [select(CLOCKS, 45), select(BANKS, 60)];
  const [hints, runTwice] = [select(ALLOWED, true), select(ALLOWED, true)];
  const trouble = el("p.trouble", { role: "alert", id: "trouble" });
  const [main, more] = [el("div.groups"), el("div.fields")];
  const isTournament = () => kind.value === "tournament";
  const canRunTwice = () => (kind.value === "cash" ? game.run_twice : kind.value === "choice");

  function layOut() {
    const group = (...fields) => el("div.fields", {}, fields);
    const seats = isTournament() ? inTournament : atTable;
    fill(
      main,
      group(seats.fields),
      group(options.usual),
      isTournament() && group(schedule.usual),
      group(field("Pace", pace), game.hints && field("Hints", hints), [
        seats.fields && [field("Turn clock", clock), field("Time bank", bank)],
        canRunTwice() && field("Running it twice", runTwice),
      ]),
    );
    options.offerLists(!isTournament());
    fill(more, isTournament() && schedule.rarer, options.rarer);
  }

  function onsubmit(event) {
    event.preventDefault();
    byId("name").value = name.value;
    for (const control of form.elements) control.removeAttribute("aria-invalid");
    const order = {
      seats: (isTournament() ? inTournament : atTable).read(),
      options: options.values(),
      clock: Number(clock.value),
      bank: Number(bank.value),
      pace: Number(pace.value),
      hints: hints.value === "true",
      run_twice: canRunTwice() && runTwice.value === "true",
      dealers_choice: kind.value === "choice",
      tournament: isTournament() ? schedule.values() : null,
    };
    open(order).catch(({ message, field: wrong, spellings }) => {
      const control = wrong && form.elements.namedItem(wrong);
      if (control && spellings) askWhich(control, spellings, trouble);
      else pointAt(control, trouble, capital(message));
    });
  }

  const form = el(
    "form",
    { onsubmit },
    el("div.fields", {}, field("Your name", name), game.tournament && field("Play", kind)),
    main,
    options.rarer.length > 0 && el("details", {}, el("summary", {}, "More options"), more),
    el("footer", {}, trouble, el("button.primary", {}, "Open the table")),
  );
  kind.onchange = layOut;
  layOut();
  openDialog(game.title, form);
}
