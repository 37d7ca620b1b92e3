// The rows of the console's last run: a page of them, and all as a file.
import { send } from "./api.js";
import { byId, empty, grid, html, replace } from "./dom.js";
import { number, parseCsv, shorten } from "./format.js";

const LONGEST_CELL = 2000;
const NUMERIC_TYPE = /^(tinyint|smallint|int|bigint|float|double|decimal)\b/;

/** What hqd last said of the result, with its `path`. */
let result = null;
let page = 0;
let drawn = null;

const classOf = (column) => (NUMERIC_TYPE.test(column.type) ? "number" : "");

function cell(value, column) {
  const text = value === null ? "NULL" : shorten(value, LONGEST_CELL);
  return html("td", { class: `${classOf(column)} ${value === null ? "null" : ""}` }, html("div", {}, text));
}

function drawRows(columns, rows, first) {
  const heading = (column) =>
    html("th", { class: classOf(column) }, column.name, html("small", { title: column.type }, column.type));
  const line = (row, place) =>
    html("tr", {}, html("th", { class: "place" }, number(first + place + 1)), row.map((v, i) => cell(v, columns[i])));
  const corner = html("th", { class: "place", "aria-label": "Row" });
  return grid("Rows", [corner, ...columns.map(heading)], rows.map(line));
}

async function draw() {
  const { path, columns, rows, page_rows: pageRows, complete } = result;
  const first = page * pageRows;
  const end = Math.min(rows, first + pageRows);
  byId("pager").hidden = rows <= pageRows;
  byId("page-range").textContent = `${number(first + 1)}–${number(end)} of ${number(rows)}`;
  byId("previous-page").disabled = page === 0;
  byId("next-page").disabled = end === rows;
  const wanted = `${path} ${first} ${end} ${rows === 0 && complete}`;
  if (wanted === drawn) {
    return;
  }
  drawn = wanted;
  const bytes = rows === 0 ? undefined : await (await send("GET", `${path}?page=${page}`)).arrayBuffer();
  if (wanted === drawn) {
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    replace(byId("result"), drawRows(columns, parseCsv(text), first), rows === 0 && complete && empty("No rows"));
  }
}

export function clearResult(...placeholder) {
  result = drawn = null;
  byId("pager").hidden = byId("download").hidden = true;
  replace(byId("result"), placeholder);
}

export async function showResult(path, description, running) {
  page = path === result?.path ? page : 0;
  result = { path, ...description };
  byId("download").hidden = running || (result.rows === 0 && !result.complete);
  byId("download").textContent = result.complete ? "Download CSV" : `Download the first ${number(result.rows)} rows`;
  await draw();
}

export async function turnPage(step) {
  page += step;
  await draw();
  // A button that has just been disabled would drop the keyboard's focus.
  const [pressed, other] = step > 0 ? ["next-page", "previous-page"] : ["previous-page", "next-page"];
  if (byId(pressed).disabled) {
    byId(other).focus();
  }
}

export async function download() {
  const name = result.complete ? "result.csv" : "partial-result.csv";
  const href = URL.createObjectURL(await (await send("GET", result.path)).blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
