// The list of the games that can be stepped through, a page at a time.

import { closeDialog, openDialog } from "../common/dialog.js";
import { button, capital, el, fill } from "../common/dom.js";

const A_PAGE = 50;

export function showGameList(source, current, open) {
  const { numbers, noun = "game" } = source;
  const list = el("ol.games");
  const trouble = el("p.trouble", { role: "alert" });
  const choose = (place) => {
    closeDialog();
    open(place);
  };

  async function showPage(start) {
    const stop = Math.min(start + A_PAGE, numbers.length);
    const captions = await source.captions(start, stop).catch(() => []);
    const line = (number, offset) => {
      const words = [
        el("b", {}, `${capital(noun)} ${number}`),
        " ",
        el("small", {}, captions[offset]),
      ];
      const looks = { "aria-current": start + offset === current && "true" };
      return button(words, () => choose(start + offset), looks);
    };
    const lines = [
      start > 0 && button(`Earlier ${noun}s`, () => showPage(start - A_PAGE)),
      ...numbers.slice(start, stop).map(line),
      stop < numbers.length && button(`Later ${noun}s`, () => showPage(stop)),
    ];
    fill(
      list,
      lines.filter(Boolean).map((each) => el("li", {}, each)),
    );
    (list.querySelector("[aria-current]") ?? list.firstChild).scrollIntoView({ block: "center" });
  }

  const typed = el("input", {
    inputmode: "numeric",
    "aria-label": `Go to ${noun}`,
    required: true,
  });
  function onsubmit(event) {
    event.preventDefault();
    const place = numbers.findIndex((number) => String(number) === typed.value.trim());
    if (place >= 0) choose(place);
    else fill(trouble, `There is no ${noun} ${typed.value} here.`);
  }
  typed.placeholder = `${numbers[0]} to ${numbers.at(-1)}`;
  const form = el("form.row", { onsubmit }, typed, el("button", {}, `Go to ${noun}`));
  openDialog(`${capital(noun)}s`, numbers.length > A_PAGE && [form, trouble], list);
  showPage(current - (current % A_PAGE));
}
