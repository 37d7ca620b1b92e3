export const number = (value) => value.toLocaleString("en-US");
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const shorten = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
export const quoteName = (name) => `\`${name.replaceAll("`", "``")}\``;

export function duration(seconds) {
  if (seconds < 1) {
    return `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
  }
  return seconds < 60 ? `${seconds.toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
}

export function bytes(value) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const power = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(value, 1)) / 10));
  return `${(value / 1024 ** power).toFixed(power === 0 ? 0 : 1)} ${units[power]}`;
}

/** The time of day, and the date unless it is today's. */
export function moment(milliseconds) {
  const date = new Date(milliseconds);
  return date.toDateString() === new Date().toDateString() ? date.toLocaleTimeString() : date.toLocaleString();
}

export function progressText(progress) {
  if (!progress?.stages) {
    return "";
  }
  return `${progress.finished_stages} of ${count(progress.stages, "stage")}, ` +
    `${number(progress.finished_splits)} of ${count(progress.splits, "split")}`;
}

/** Reads hqd's CSV, in which an empty field without quotes is NULL. */
export function parseCsv(text) {
  const rows = [];
  let row = [];
  for (let start = 0, end = 0; start < text.length; start = ++end) {
    let quoted = false;
    for (; end < text.length && (quoted || (text[end] !== "," && text[end] !== "\n")); ++end) {
      quoted = quoted !== (text[end] === '"');
    }
    const field = text.slice(start, end);
    row.push(field.startsWith('"') ? field.slice(1, -1).replaceAll('""', '"') : field || null);
    if (text[end] !== ",") {
      rows.push(row);
      row = [];
    }
  }
  return rows;
}
