// The editor, and the run that it started. Each browser tab has a console, which is one session in hqd.
import { get, poll, post } from "./api.js";
import { badge, byId, drawer, empty, html, notice, showProgress } from "./dom.js";
import { count, duration, progressText } from "./format.js";
import { clearResult, download, showResult, turnPage } from "./result.js";

const editor = byId("editor");
let watching = new AbortController();
let onDdl;

const consolePath = () => `consoles/${sessionStorage.getItem("console")}`;
const drawState = drawer(byId("run-state"), badge);
const drawNotices = drawer(byId("run-notices"), (notices) => notices.map(drawNotice));

function drawNotice({ kind, text, place }) {
  if (!place) {
    return notice(kind, text);
  }
  const line = html("pre", {}, place.before, html("mark", {}, place.marked || " "), place.after);
  return notice(kind, text, html("div", { class: "excerpt" }, html("span", {}, `line ${place.line}`), line));
}

function setRunning(running) {
  const moveFocus = document.activeElement === byId(running ? "run" : "cancel");
  byId("run").disabled = running;
  byId("cancel").disabled = !running;
  byId("run-progress").hidden = !running;
  if (moveFocus) {
    byId(running ? "cancel" : "run").focus();
  }
}

function figures(run) {
  return [
    run.statements > 1 && `statement ${run.statement} of ${run.statements}`,
    run.result && count(run.result.rows, "row"),
    duration(run.seconds),
    run.state === "running" && progressText(run.progress),
  ].filter(Boolean).join(" · ");
}

async function show({ database, run }) {
  byId("database").textContent = database;
  const running = run?.state === "running";
  setRunning(running);
  byId("run-bar").hidden = !run;
  if (!run) {
    return clearResult(empty("Nothing has run yet", "Write HiveQL above, or pick a table."));
  }
  drawState(running && run.queued ? "queued" : run.state);
  byId("run-figures").textContent = figures(run);
  showProgress(byId("run-progress"), run.progress);
  byId("run-plan").hidden = !run.statement_id;
  byId("run-plan").href = `#/history/${encodeURIComponent(run.statement_id)}`;
  drawNotices(run.notices);
  if (run.result) {
    await showResult(`${consolePath()}/results/${run.result.number}`, run.result, running);
  } else {
    clearResult();
  }
}

async function watch() {
  watching.abort();
  const { signal } = (watching = new AbortController());
  await poll(signal, 400, async () => {
    const state = await get(consolePath());
    if (!signal.aborted) {
      await show(state);
    }
    return state.run?.state === "running";
  });
}

async function openConsole() {
  sessionStorage.setItem("console", (await post("consoles")).id);
  await watch();
}

/** Shows what goes wrong in `action`. A statement is never carried over to a new session unasked. */
async function reporting(action) {
  try {
    await action();
  } catch (error) {
    if (error.status === 410) {
      await reporting(openConsole);
    }
    drawNotices([{ kind: error.status === 410 ? "warning" : "failed", text: error.message }]);
  }
}

async function run(text) {
  if (!text.trim()) {
    return editor.focus();
  }
  setRunning(true);
  try {
    await post(`${consolePath()}/run`, { text });
  } catch (error) {
    // Status 409 says that an earlier run goes on.
    setRunning(error.status === 409);
    throw error;
  }
  await watch();
  if (/\b(create|drop|alter|import)\b/i.test(text)) {
    await onDdl();
  }
}

const selection = () => editor.value.slice(editor.selectionStart, editor.selectionEnd);
const runEditor = () => byId("run").disabled || reporting(() => run(selection() || editor.value));
const cancel = () => byId("cancel").disabled || reporting(() => post(`${consolePath()}/cancel`));

function noteEdit() {
  sessionStorage.setItem("draft", editor.value);
  byId("run").textContent = selection() ? "Run selection" : "Run";
}

function onKey(event) {
  if (byId("console").hidden) {
    return;
  }
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    runEditor();
  } else if (event.key === "Escape" && event.target !== byId("table-filter")) {
    cancel();
  }
}

export const focusEditor = () => editor.focus();

/** Puts `text` below what the editor holds, and selects it. */
export function openInConsole(text) {
  const draft = editor.value.trimEnd();
  editor.value = draft.endsWith(text) ? draft : `${draft}${draft && "\n\n"}${text}`;
  editor.setSelectionRange(editor.value.length - text.length, editor.value.length);
  noteEdit();
  location.hash = "#/";
}

export function runInConsole(text) {
  openInConsole(text);
  runEditor();
}

/** `afterDdl` is called when a run may have changed the catalog. */
export function startConsole(afterDdl) {
  onDdl = afterDdl;
  editor.value = sessionStorage.getItem("draft") ?? "";
  editor.addEventListener("input", noteEdit);
  document.addEventListener("selectionchange", noteEdit);
  document.addEventListener("keydown", onKey);
  byId("run").addEventListener("click", runEditor);
  byId("cancel").addEventListener("click", cancel);
  byId("download").addEventListener("click", () => reporting(download));
  byId("previous-page").addEventListener("click", () => reporting(() => turnPage(-1)));
  byId("next-page").addEventListener("click", () => reporting(() => turnPage(1)));
  setRunning(false);
  reporting(sessionStorage.getItem("console") ? watch : openConsole);
}
