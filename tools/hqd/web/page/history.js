// The list of running and past statements.
import { get, poll, post } from "./api.js";
import { badge, drawer, empty, grid, html, notice, numberCell, numberHeading, replace, showProgress } from "./dom.js";
import { duration, moment, number } from "./format.js";

export const isActive = ({ state }) => state === "running" || state === "queued";

export function cancelButton({ id }) {
  const onclick = ({ target }) =>
    post(`statements/${encodeURIComponent(id)}/cancel`).catch((error) => target.after(notice("failed", error.message)));
  return html("button", { type: "button", "data-key": `cancel ${id}`, onclick }, "Cancel");
}

function statementRow(statement) {
  const href = `#/history/${encodeURIComponent(statement.id)}`;
  const active = isActive(statement);
  return html(
    "tr", {},
    html("td", {}, badge(statement.state)),
    html("td", { class: "statement" }, html("a", { href, "data-key": href }, statement.text)),
    html("td", { class: "wide" }, statement.user),
    html("td", { class: "wide" }, moment(statement.started)),
    numberCell(duration(statement.seconds)),
    active
      ? html("td", { class: "wide" }, showProgress(html("progress", { "aria-label": "Progress" }), statement.progress))
      : html("td", { class: "number wide" }, number(statement.rows)),
    active && html("td", {}, cancelButton(statement)),
  );
}

function list(label, statements, ...lastHeadings) {
  const wide = (text) => html("th", { class: "wide" }, text);
  const headings = ["State", "Statement", wide("User"), wide("Started"), numberHeading("Time"), ...lastHeadings];
  return grid(label, headings, statements.map(statementRow));
}

function drawRunning(statements) {
  const last = [html("th", { class: "wide" }, "Progress"), html("th", { "aria-label": "Action" })];
  return statements.length > 0 ? list("Running", statements, ...last) : empty("Nothing is running");
}

function drawPast({ statements, filtered }) {
  if (statements.length > 0) {
    return list("Past", statements, html("th", { class: "number wide" }, "Rows"));
  }
  return filtered ? empty("No statement matches") : empty("No statements yet", "They are listed here as they end.");
}

export async function showHistory(view, signal) {
  const [running, past] = [html("div", { id: "running" }), html("div", { id: "past" })];
  const [showRunning, showPast] = [drawer(running, drawRunning), drawer(past, drawPast)];
  const label = "Filter by text, user or state";
  const filter = html("input", { type: "search", class: "end", placeholder: label, "aria-label": label, oninput: draw });
  let statements = [];

  function draw() {
    const word = filter.value.trim().toLowerCase();
    const matches = ({ text, user, state }) => `${state} ${user} ${text}`.toLowerCase().includes(word);
    showRunning(statements.filter(isActive));
    showPast({ statements: statements.filter((one) => !isActive(one) && matches(one)), filtered: word !== "" });
  }

  const pastHeading = html("div", { class: "toolbar" }, html("h2", {}, "Past"), filter);
  replace(view, html("h1", {}, "History"), html("h2", {}, "Running"), running, pastHeading, past);
  await poll(signal, 1000, async () => {
    if (!document.hidden) {
      statements = await get("statements");
      draw();
    }
    return true;
  });
}
