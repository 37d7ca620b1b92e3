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

/** While a pointer is down, the redraws that wait for it: an element that is replaced meanwhile loses its click. */
let postponed = null;
document.addEventListener("pointerdown", () => (postponed ??= new Map()));
for (const release of ["pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(release, () => setTimeout(() => {
    const waiting = postponed ?? [];
    postponed = null;
    waiting.forEach((children, element) => redraw(element, children));
  }));
}

/** Like `replace`, but an element hands the focus and its scrolling to the new one with the same `data-key`. */
export function redraw(element, ...children) {
  if (postponed) {
    postponed.set(element, children);
    return;
  }
  const keyed = () => [...element.querySelectorAll("[data-key]")];
  const stateOf = (old) => ({ left: old.scrollLeft, focused: old === document.activeElement });
  const states = new Map(keyed().map((old) => [old.dataset.key, stateOf(old)]));
  replace(element, children);
  for (const made of keyed()) {
    const { left, focused } = states.get(made.dataset.key) ?? {};
    if (left) {
      made.scrollLeft = left;
    }
    if (focused) {
      made.focus({ preventScroll: true });
    }
  }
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

/** Each is a name and the parts of its value, or false. */
export function facts(...entries) {
  const fact = ([name, ...value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value));
  return html("dl", { class: "facts" }, entries.filter(Boolean).map(fact));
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
