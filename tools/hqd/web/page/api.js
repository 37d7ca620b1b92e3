// Calls to hqd. The proof of sign-in is a token in a header, not a cookie: a browser would also send a cookie
// to every other port of the same host.
import { byId } from "./dom.js";

export class ApiError extends Error {
  /** The status is 0 if hqd did not answer. */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const isSignedIn = () => localStorage.getItem("token") !== null;

/** Reloading leaves nothing of the user's on the page. */
export function forgetSignIn() {
  localStorage.removeItem("token");
  location.reload();
}

export async function send(method, path, body) {
  const token = localStorage.getItem("token");
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const request = { method, headers, body: method === "GET" ? undefined : JSON.stringify(body ?? {}) };
  const response = await fetch(`api/${path}`, request).catch(() => null);
  byId("offline").hidden = response !== null;
  if (response === null) {
    throw new ApiError(0, "hqd does not answer.");
  }
  if (response.status === 401 && token !== null) {
    forgetSignIn();
  }
  if (!response.ok) {
    throw new ApiError(response.status, (await response.text()).trim() || `hqd answered ${response.status}.`);
  }
  return response;
}

export async function get(path, parameters) {
  return (await send("GET", parameters ? `${path}?${new URLSearchParams(parameters)}` : path)).json();
}

export async function post(path, body) {
  return (await send("POST", path, body)).json();
}

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Calls `step` until it returns false or `signal` aborts, ever less often, and through spells without hqd. */
export async function poll(signal, longestPause, step) {
  for (let pause = 30; !signal.aborted; pause = Math.min(longestPause, pause * 1.5)) {
    try {
      if (!(await step())) {
        return;
      }
    } catch (error) {
      if (error.status !== 0) {
        throw error;
      }
    }
    await sleep(pause);
  }
}
