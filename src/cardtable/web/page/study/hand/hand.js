// One hand on the felt, with the review beside each decision.

import { openDialog } from "../../common/dialog.js";
import { button, el, fill, refresh, select } from "../../common/dom.js";
import { Stepper } from "../../felt/stepper.js";
import { listIn } from "../results/list.js";
import { changed, go, remember, to } from "../shell/address.js";
import { ask, pause, post, saved } from "../shell/api.js";
import { finished } from "../shell/jobs.js";
import {
  columns,
  complaining,
  gain,
  heading,
  linkButton,
  panel,
  remark,
  stack,
  trouble,
} from "../shell/parts.js";
import { decisionList, lossInAll, rangesAssumed } from "./decisions.js";
import { notesPanel } from "./notes.js";
import { drawStage, stage } from "./stage.js";

const BEFORE_REVIEWING = 300; // So that leafing through hands starts none.

// One stepper serves every hand, since it holds the arrow keys for good.
const source = { noun: "hand", numbers: [], load: null, captions: null };
let onStep = null;
let showsAllCards = false;
const stepper = new Stepper(source, () => onStep());

export const leaveHand = () => stepper.close();

/** The page of the list that it was opened from: each hand's address and caption. */
async function neighbours(params) {
  if (saved) {
    return saved.answers.results.pots.map(({ key, seat, player, net }) => ({
      key,
      seat,
      caption: `${player} ${net}`,
    }));
  }
  const { rows } = await ask("hands", listIn(params));
  return rows.map(({ hand, number }) => ({
    key: hand.key,
    seat: hand.seat,
    action: number,
    caption: `${hand.cards} ${hand.position}, ${gain(hand.big_blinds, 1)} bb`,
  }));
}

function takeList(list, own, game, params) {
  const isOwn = (each) => each.key === own.key && each.seat === own.seat;
  const hands = list.some(isOwn) ? list : [{ ...own, caption: game.caption }];
  const first = hands === list ? Number(params.get("offset")) + 1 : 1;
  source.numbers = hands.map((_, place) => first + place);
  source.captions = async (start, stop) => hands.slice(start, stop).map((each) => each.caption);
  source.load = async (place) => {
    const { key, seat, action } = hands[place];
    if (!isOwn(hands[place])) go(to(`/hand/${key}`, listIn(params), { seat, action }));
    return game;
  };
  return hands.findIndex(isOwn);
}

/** The others' cards stay hidden until they were shown, as the review saw it. */
function asSeen({ steps }, at, seat) {
  const { picture } = steps[at];
  if (showsAllCards || steps.slice(0, at + 1).some((step) => step.showdown)) return picture;
  const zones = picture.scene.zones.filter((zone) => zone.label !== "hand" || zone.seat === seat);
  return { ...picture, scene: { ...picture.scene, zones } };
}

function tools(key, { game, seat }, params) {
  const names = game.steps[0].picture.seats.map(({ name }, place) => [place, name]);
  const onchange = ({ target }) => go(changed({ seat: target.value, action: null, step: null }));
  const showText = async () =>
    openDialog("As the site wrote it", el("pre", { tabindex: 0 }, await ask(`hands/${key}/text`)));
  const turnUp = ({ target }) => {
    showsAllCards = !showsAllCards;
    target.setAttribute("aria-pressed", showsAllCards);
    onStep();
  };
  return [
    button("All cards", turnUp, { "aria-pressed": String(showsAllCards) }),
    !saved &&
      select(names, seat, { "aria-label": "Whose decisions", "data-key": "seat", onchange }),
    !saved && button("Text", complaining(showText)),
    linkButton(to("/hands", listIn(params)), "List"),
  ];
}

function whereItStops({ game, seat }) {
  const { seats } = game.steps.at(-1).picture;
  const next = seats.findIndex((each) => each.to_act);
  const where = next < 0 ? "before a card" : ["with ", el("bdi", {}, seats[next].name), " to act"];
  const mend = next !== seat && " For advice, paste it up to your own turn.";
  return el("p.notice", {}, "This hand stops ", where, ", and counts in no figure.", mend);
}

export async function handView({ parts, params }, show) {
  const key = Number(parts[1]);
  const load = () => ask(`hands/${parts[1]}`, { seat: params.get("seat") });
  let [hand, list, notes] = await Promise.all([
    load(),
    neighbours(params),
    !saved && ask(`hands/${parts[1]}/notes`),
  ]);
  const { game, seat } = hand;
  const [controls, decisions, work] = [el("div", { id: "controls" }), stack(), stack()];
  const stepOf = ({ number }) => game.turns[number - 1] ?? game.steps.length - 1;
  const jump = (decision) => stepper.show(stepOf(decision));

  function drawDecisions() {
    const current =
      hand.decisions.findLast((each) => stepOf(each) <= stepper.at) ?? hand.decisions[0];
    refresh(decisions, [current?.number, hand.review], () => [
      decisionList(hand, current, { key, jump, stepOf }),
      hand.review === "" && remark(lossInAll(hand.decisions)),
      hand.review && trouble({ message: hand.review }),
      rangesAssumed(hand),
    ]);
  }
  onStep = () => {
    drawStage(asSeen(game, stepper.at, seat), seat);
    refresh(controls, stepper.at, () => stepper.arrows());
    drawDecisions();
    remember({ step: stepper.at, action: null });
  };

  const time = hand.time.slice(0, 16).replace("T", " ");
  show(
    game.caption,
    heading(game.caption, [hand.stakes, time].filter(Boolean).join(", "), tools(key, hand, params)),
    key < 0 && whereItStops(hand),
    columns(
      "wide-first",
      stage(controls),
      stack(panel("Decisions", decisions, work), notes && notesPanel(key, notes)),
    ),
  );
  const wanted = hand.decisions.find((each) => String(each.number) === params.get("action"));
  const worst = wanted ?? hand.decisions.toSorted((one, other) => other.loss - one.loss)[0];
  const start = key < 0 ? Infinity : worst && stepOf(worst);
  const step = Number.parseInt(params.get("step"), 10);
  await stepper.open(
    takeList(list, { key, seat }, game, params),
    Number.isNaN(step) ? start : step,
  );

  async function review() {
    await finished(await post(`hands/${key}/review`, { seat }), work);
    hand = await load();
    fill(work, hand.review === null && button("Review this hand", complaining(review)));
    drawDecisions();
  }
  if (saved || hand.review !== null) return;
  await pause(BEFORE_REVIEWING);
  await review().catch((error) => fill(work, trouble(error)));
}
