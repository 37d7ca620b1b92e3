// The view of one statement: its text, its stages and the times of its operators.
import { get, poll } from "./api.js";
import { openInConsole } from "./console.js";
import { drawDag } from "./dag.js";
import {
  badge, byId, drawer, empty, facts, grid, html, notice, numberCell, numberHeading, showProgress,
} from "./dom.js";
import { bytes, duration, moment, number, progressText } from "./format.js";
import { cancelButton, isActive } from "./history.js";

function drawHeading({ id, state, text }) {
  const edit = html("button", { type: "button", "data-key": "edit", onclick: () => openInConsole(text) }, "Edit a copy");
  const actions = html("span", { class: "toolbar end" }, isActive({ state }) && cancelButton({ id }), text && edit);
  return html("div", { class: "toolbar" }, html("h1", {}, "Statement"), badge(state), actions);
}

function drawFacts(statement) {
  const { progress } = statement;
  const bar = showProgress(html("progress", { "aria-label": "Progress" }), progress);
  return facts(
    ["User", statement.user],
    ["Database", statement.database],
    ["Started", moment(statement.started)],
    ["Time", duration(statement.seconds)],
    ["Rows", number(statement.rows)],
    progress.stages > 0 && ["Progress", progressText(progress), isActive(statement) && bar],
  );
}

function operatorRow(operator, longest) {
  const details = operator.details.map((line) => line.trim());
  const name = html("div", { title: details.join("\n") }, operator.name, html("small", {}, details.join("  ")));
  name.style.paddingLeft = `${Math.min(operator.depth, 12) * 0.6}rem`;
  const share = html("div", { class: "share" });
  share.style.width = `${(100 * operator.seconds) / longest}%`;
  return html(
    "tr", {},
    html("td", { class: "operator" }, name),
    numberCell(number(operator.rows)),
    numberCell(duration(operator.seconds)),
    html("td", { class: "shares wide", "aria-hidden": "true" }, share),
    html("td", { class: "number wide" }, operator.memory > 0 && bytes(operator.memory)),
    html("td", { class: "number wide" }, operator.spilled > 0 && bytes(operator.spilled)),
  );
}

function drawOperators(stages) {
  const operators = stages.flatMap((stage) => [...stage.map, ...stage.reduce]);
  const longest = operators.reduce((most, operator) => Math.max(most, operator.seconds), 1e-9);
  const part = (title, own, id) => [
    html("tr", { class: "group" }, html("th", { colspan: 6, id, tabindex: -1, "data-key": id }, title)),
    own.map((operator) => operatorRow(operator, longest)),
  ];
  const rows = stages.map((stage, place) => [
    part([stage.name, html("small", {}, stage.reduce.length > 0 ? "Map" : stage.kind)], stage.map, `stage-${place}`),
    stage.reduce.length > 0 && part([stage.name, html("small", {}, "Reduce")], stage.reduce),
  ]);
  const wide = (text) => html("th", { class: "number wide" }, text);
  const headings = ["Operator", numberHeading("Rows"), numberHeading("Time"), wide(), wide("Memory"), wide("Spilled")];
  return operators.length > 0 && [
    html("h2", {}, "Operators ", html("small", {}, "times are summed over tasks")),
    grid("Operators", headings, rows),
  ];
}

function goToStage(place) {
  byId(`stage-${place}`)?.focus({ preventScroll: true });
  byId(`stage-${place}`)?.scrollIntoView({ block: "center" });
}

function drawStages({ stages, active }) {
  if (stages.length > 0) {
    return drawDag(stages, goToStage);
  }
  return active ? empty("No plan yet") : empty("No stages", "It was a command, or it ended before it had a plan.");
}

export async function showStatement(view, signal, id) {
  const part = (draw, attributes) => drawer(view.appendChild(html("div", attributes)), draw);
  const [heading, figures] = [part(drawHeading), part(drawFacts)];
  const text = part((value) => html("pre", { class: "card", tabindex: 0 }, value));
  const error = part((value) => value && notice("failed", value));
  view.append(html("h2", {}, "Stages"));
  const [dag, operators] = [part(drawStages, { class: "card dag" }), part(drawOperators)];
  await poll(signal, 500, async () => {
    const statement = await get(`statements/${encodeURIComponent(id)}`);
    heading({ id, state: statement.state, text: !statement.text_is_cut && statement.text });
    figures(statement);
    text(statement.text);
    error(statement.error);
    dag({ stages: statement.stages, active: isActive(statement) });
    operators(statement.stages);
    return isActive(statement);
  });
}
