// The view of one table.
import { get } from "./api.js";
import { runInConsole } from "./console.js";
import { facts, grid, html, replace } from "./dom.js";
import { count, moment, quoteName } from "./format.js";

function columnRow({ name, type, comment, partition_key: isKey }) {
  return html(
    "tr", {},
    html("td", {}, name, isKey && html("span", { class: "badge key" }, "partition key")),
    html("td", {}, html("code", {}, type)),
    html("td", { class: "muted" }, comment),
  );
}

function partitionList({ partitions, partition_count: total }) {
  const shown = partitions.length < total ? `the first ${partitions.length} of ` : "";
  return [
    html("h2", {}, "Partitions ", html("small", {}, shown + count(total, "partition"))),
    total > 0 && html("pre", { class: "card", tabindex: 0 }, partitions.join("\n")),
  ];
}

export async function showTable(view, signal, database, table) {
  const details = await get("table", { database, table });
  const onclick = () => runInConsole(`SELECT * FROM ${quoteName(database)}.${quoteName(table)} LIMIT 100;`);
  replace(
    view,
    html(
      "div", { class: "toolbar" },
      html("h1", {}, html("span", { class: "muted" }, `${database}.`), table),
      html("button", { type: "button", class: "primary end", onclick }, "Show rows"),
    ),
    facts(["Kind", details.kind], ["Owner", details.owner], ["Created", moment(details.created)]),
    html("h2", {}, "Columns"),
    grid("Columns", ["Name", "Type", "Comment"], details.columns.map(columnRow)),
    details.partitions && partitionList(details),
    html("h2", {}, "Definition"),
    html("pre", { class: "card", tabindex: 0 }, details.definition),
  );
}
