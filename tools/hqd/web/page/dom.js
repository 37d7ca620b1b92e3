// Builds elements. Strings only ever become text nodes, so no name or value is read as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value);
    }
  }
  replace(element, children);
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Children may be nested lists; null, undefined and false are left out. */
export function replace(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
}

/** Like `replace`, but the element with the focus hands it to the new one with the same `data-key`. */
export function redraw(element, ...children) {
  const key = element.contains(document.activeElement) ? document.activeElement.dataset.key : undefined;
  replace(element, children);
  [...element.querySelectorAll("[data-key]")].find((made) => made.dataset.key === key)?.focus({ preventScroll: true });
}

/** Returns a function that redraws `element` when its data has changed, so that selected text stays selected. */
export function drawer(element, draw) {
  let drawn;
  return (data) => {
    const text = JSON.stringify([data]);
    if (text !== drawn) {
      drawn = text;
      redraw(element, draw(data));
    }
  };
}

export const byId = (id) => document.getElementById(id);
export const badge = (state) => html("span", { class: `badge ${state}` }, state);
export const notice = (kind, ...children) => html("div", { class: `notice ${kind}` }, children);
export const empty = (title, hint) => html("div", { class: "empty" }, html("strong", {}, title), hint);

/** A heading is a string or a `th`. The frame scrolls, also by keyboard. */
export function grid(label, headings, rows) {
  const head = headings.map((heading) => (heading instanceof Node ? heading : html("th", {}, heading)));
  const table = html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, rows));
  return html("div", { class: "card grid", tabindex: 0, role: "region", "aria-label": label, "data-key": label }, table);
}

export const numberHeading = (text) => html("th", { class: "number" }, text);
export const numberCell = (text) => html("td", { class: "number" }, text);

/** Shows the share of the work that is done, or mere activity while that is unknown. */
export function showProgress(bar, progress) {
  if (progress?.splits > 0) {
    // Splits are counted only as their stages start, so they may fill no more than one stage's share.
    bar.value = Math.min(1, (progress.finished_stages + progress.finished_splits / progress.splits) / progress.stages);
  } else {
    bar.removeAttribute("value");
  }
  return bar;
}
