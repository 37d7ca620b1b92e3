// The tree of databases, tables and columns.
import { get } from "./api.js";
import { byId, html, redraw } from "./dom.js";
import { number } from "./format.js";

const MOST_TABLES_SHOWN = 500;

let databases = [];
let problem = null;
/** For each open node, by key: its children, an Error, or null while they load. */
const opened = new Map();
const keyOf = (...names) => JSON.stringify(names);
const remark = (text, kind = "muted") => html("li", { class: `remark ${kind}` }, text);

async function load(key) {
  const [database, table] = JSON.parse(key);
  const answer = table === undefined ? get("tables", { database }) : get("columns", { database, table });
  const children = await answer.catch((error) => error);
  if (opened.has(key)) {
    opened.set(key, children);
    draw();
  }
}

function toggle(key) {
  if (!opened.delete(key)) {
    opened.set(key, null);
    load(key);
  }
  draw();
}

function twisty(key, attributes, ...label) {
  const state = { "aria-expanded": String(opened.has(key)), "data-key": key, onclick: () => toggle(key) };
  return html("button", { type: "button", class: "twisty", ...state, ...attributes }, label);
}

function branch(key, drawChildren) {
  const children = opened.get(key);
  if (children instanceof Error) {
    return html("ul", {}, remark(children.message, "problem"));
  }
  return opened.has(key) && html("ul", {}, children ? drawChildren(children) : remark("Loading…"));
}

function columnItem({ name, type }) {
  return html("li", { class: "column", title: `${name} ${type}` }, html("span", {}, name), html("code", {}, type));
}

function tableItem(database, table) {
  const key = keyOf(database, table);
  const href = `#/tables/${encodeURIComponent(database)}/${encodeURIComponent(table)}`;
  const link = html("a", { href, title: table, "data-key": href }, table);
  const row = html("div", { class: "row" }, twisty(key, { "aria-label": `Columns of ${table}` }), link);
  return html("li", {}, row, branch(key, (columns) => columns.map(columnItem)));
}

function tableItems(database, tables) {
  const filter = byId("table-filter").value.trim().toLowerCase();
  const matches = tables.filter((table) => table.includes(filter));
  const left = matches.length - MOST_TABLES_SHOWN;
  return [
    matches.slice(0, MOST_TABLES_SHOWN).map((table) => tableItem(database, table)),
    left > 0 && remark(`${number(left)} more; filter to find them`),
    matches.length === 0 && remark(tables.length === 0 ? "No tables" : "No match"),
  ];
}

function databaseItem(database) {
  const key = keyOf(database);
  const row = html("div", { class: "row database" }, twisty(key, {}, html("span", {}, database)));
  return html("li", {}, row, branch(key, (tables) => tableItems(database, tables)));
}

function draw() {
  redraw(byId("tree"), problem && remark(problem, "problem"), databases.map(databaseItem));
}

/** Reads the catalog again. New databases are opened, as long as there are few. */
export async function loadCatalog() {
  try {
    const known = new Set(databases);
    databases = await get("databases");
    problem = null;
    for (const database of databases.length <= 5 ? databases : []) {
      if (!known.has(database)) {
        opened.set(keyOf(database), null);
      }
    }
  } catch (error) {
    problem = error.message;
  }
  draw();
  await Promise.all([...opened.keys()].filter((key) => databases.includes(JSON.parse(key)[0])).map(load));
}

/** A filter searches every database. */
function filterTables() {
  for (const key of databases.map((database) => keyOf(database))) {
    if (!opened.has(key)) {
      toggle(key);
    }
  }
  draw();
}

export function startCatalog() {
  const narrow = matchMedia("(max-width: 800px)");
  const fold = () => (byId("catalog").querySelector("details").open = !narrow.matches);
  narrow.addEventListener("change", fold);
  window.addEventListener("hashchange", () => narrow.matches && fold());
  fold();
  byId("table-filter").addEventListener("input", filterTables);
  byId("reload-tables").addEventListener("click", loadCatalog);
  loadCatalog();
}
