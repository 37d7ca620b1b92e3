// Signing in, and which view an address shows.
import { forgetSignIn, get, isSignedIn, post } from "./api.js";
import { loadCatalog, startCatalog } from "./catalog.js";
import { focusEditor, startConsole } from "./console.js";
import { byId, html, notice, replace } from "./dom.js";
import { showHistory } from "./history.js";
import { showStatement } from "./statement.js";
import { showTable } from "./table.js";

const routes = [
  { pattern: /^#\/history$/, tab: "history", title: () => "History", show: showHistory },
  { pattern: /^#\/history\/([^/]+)$/, tab: "history", title: () => "Statement", show: showStatement },
  { pattern: /^#\/tables\/([^/]+)\/([^/]+)$/, title: (...names) => names.join("."), show: showTable },
  { pattern: /^/, tab: "console", title: () => "Query" },
];

const main = document.querySelector("main");
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { pattern, tab, title, show } = routes.find((candidate) => candidate.pattern.test(location.hash));
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.dataset.view === tab ? "page" : null;
  }
  byId("console").hidden = tab !== "console";
  byId("catalog").hidden = tab === "history";
  // A view has an element of its own, so a late answer cannot draw over the next view.
  const view = html("div");
  replace(byId("view"), view);
  try {
    const names = location.hash.match(pattern).slice(1).map(decodeURIComponent);
    document.title = `${title(...names)} · hq`;
    if (show) {
      main.focus();
      await show(view, leaving.signal, ...names);
    } else {
      focusEditor();
    }
  } catch (error) {
    replace(view, notice("failed", error.message));
  }
}

async function signOut() {
  await post("sign-out").catch(() => {});
  sessionStorage.clear();
  forgetSignIn();
}

async function enter() {
  const { user, administrator } = await get("user");
  // Another user's draft must not greet this one.
  if (sessionStorage.getItem("user") !== user) {
    sessionStorage.clear();
    sessionStorage.setItem("user", user);
  }
  byId("user").textContent = administrator ? `${user} (administrator)` : user;
  byId("sign-in").hidden = true;
  byId("app").hidden = false;
  byId("sign-out").addEventListener("click", signOut);
  byId("skip").addEventListener("click", () => main.focus());
  window.addEventListener("hashchange", route);
  startCatalog();
  startConsole(loadCatalog);
  route();
}

async function signIn(event) {
  event.preventDefault();
  const form = event.target;
  try {
    const { token } = await post("sign-in", Object.fromEntries(new FormData(form)));
    localStorage.setItem("token", token);
    form.reset();
    await enter();
  } catch (error) {
    byId("sign-in-problem").hidden = false;
    byId("sign-in-problem").textContent = error.message;
    form.elements.password.select();
  }
}

// Signing in or out in one tab does so in all.
window.addEventListener("storage", () => location.reload());
if (isSignedIn()) {
  enter().catch(() => {});
} else {
  byId("sign-in").hidden = false;
  byId("sign-in").addEventListener("submit", signIn);
  byId("sign-in").elements.user.focus();
}
