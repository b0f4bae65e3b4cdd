// One drill: a decision on the felt, and then what it cost.

import { withCards } from "../../common/cards.js";
import { button, capital, counted, el, figure, fill, percent } from "../../common/dom.js";
import { hold } from "../../common/guard.js";
import { weighedActions } from "../hand/decisions.js";
import { drawStage, stage } from "../hand/stage.js";
import { remember, to } from "../shell/address.js";
import { post } from "../shell/api.js";
import { bands, coloursOf, handGrid } from "../shell/grid.js";
import { resultOf } from "../shell/jobs.js";
import {
  amount,
  columns,
  complaining,
  heading,
  linkButton,
  panel,
  remark,
  stack,
} from "../shell/parts.js";
import { solved } from "../solver/solving.js";
import { streak } from "./drills.js";

function progress({ answered, right, loss, recent, missed }, unit) {
  if (!answered) return remark("Choose an action. Your answers are kept here.");
  const toRelearn = missed ? ` ${counted(missed, "question")} will come back.` : "";
  return [
    streak(recent),
    remark(
      `${figure(right)} of ${figure(answered)} right (${percent(right / answered, 0)}), and ${amount(loss / answered)} ${unit} lost on average.${toRelearn}`,
    ),
  ];
}

function verdictParts({ posed, loss, is_right: isRight }, chosen, next) {
  const { actions, unit, chart, holding, address } = posed;
  const colours = coloursOf(actions.map((each) => each.action));
  const cellOf = (name) =>
    chart[name] && { fill: bands(chart[name][1], colours), height: chart[name][0] };
  const words = isRight
    ? loss
      ? `Close enough: ${amount(-loss)} ${unit}`
      : "Right"
    : `That loses ${amount(loss)} ${unit}`;
  return [
    el(
      "div.outcome",
      {},
      el("b", { ".up": isRight, ".down": !isRight, role: "status" }, words),
      next,
    ),
    weighedActions(actions, chosen, unit),
    holding && handGrid("The solution here", cellOf, { chosen: holding }),
    linkButton(`#${address}`, address.startsWith("/hand") ? "Open the hand" : "Open in the solver"),
  ];
}

/** What takes long is solved first, where it can be watched and stopped. */
async function prepare(drill, show) {
  const showWaiting = (bar) => show("Drill", heading("Drill"), bar);
  if (drill.of === "spot") await solved(drill.spot, show);
  if (drill.of === "push") await resultOf(await post("push-fold", {}, drill), showWaiting);
  if (["table", "chart"].includes(drill.of))
    await resultOf(await post("chart", { line: drill.line }, drill), showWaiting);
}

export async function drillView({ params }, show) {
  const { question: kept, ...drill } = Object.fromEntries(params);
  await prepare(drill, show);
  const first = await post("drills/ask", {}, { drill, question: kept });
  const [story, answers] = [
    el("p.story"),
    el("div.answers", { role: "group", "aria-label": "Your action" }),
  ];
  const [verdict, score] = [el("section.panel"), stack()];

  function pose(asked) {
    const { question, picture, seat, actions } = asked;
    const colours = coloursOf(actions);
    const answer = (action, place) =>
      button(
        [el("kbd", { "aria-hidden": "true" }, place + 1), capital(action)],
        complaining(() => judge(question, place)),
        {
          "--colour": colours[place],
          "data-hotkey": place + 1,
        },
      );
    remember({ question });
    drawStage(picture, seat);
    const names = picture.seats.map((each) => each.name);
    fill(
      story,
      asked.is_back && el("b.down", {}, "You missed this before. "),
      withCards(asked.story, names),
    );
    fill(answers, actions.map(answer));
    hold(answers);
    fill(verdict);
    fill(score, progress(asked.progress, asked.unit));
  }

  async function judge(question, action) {
    for (const each of answers.children) each.disabled = true;
    answers.children[action].classList.add("chosen");
    const judged = await post("drills/answer", {}, { drill, question, action }).catch((error) => {
      for (const each of answers.children) each.disabled = false;
      throw error;
    });
    const goOn = async () => {
      pose(await post("drills/ask", {}, { drill, question: judged.following }));
      story.focus({ preventScroll: true });
      scrollTo(0, 0);
    };
    const next = button(judged.following ? "Play on" : "Next hand", complaining(goOn), {
      ".primary": true,
    });
    remember({ question: judged.following });
    fill(verdict, verdictParts(judged, action, next));
    fill(score, progress(judged.progress, judged.posed.unit));
    next.focus();
  }

  story.tabIndex = -1;
  show(
    "Drill",
    heading("Drill", withCards(first.title), linkButton(to("/drills"), "All drills")),
    columns("wide-first", stage(story, answers), stack(verdict, panel("Progress", score))),
  );
  pose(first);
}
