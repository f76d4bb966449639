// The stream only says that something changed. The page then asks for itself again, and is patched.

import { restoreDrafts } from "./drafts.js";
import { morph, parse, reckonAgain, request, showLoginEnded } from "./page.js";
import { showPane } from "./panes.js";

const SILENCE_MS = 30_000; // the server speaks at least every 25 seconds
const POLL_MS = 5000;
const ANSWER_MS = 1000;
const KEPT_ABOVE = 50;
const page = document.getElementById("page");
const offline = document.getElementById("offline");
const loginHasEnded = () => Boolean(document.querySelector("#login-ended:not([hidden])"));
const entries = () => [...page.querySelectorAll("[data-entry]")];
const speakers = (root) => (root?.matches("[data-spoken]") ? [root] : [...(root?.querySelectorAll("[data-spoken]") ?? [])]);
const spoken = (root) => speakers(root).map((each) => each.textContent.replace(/\s+/g, " ").trim());

const size = (entry) => entry.querySelectorAll(".facts > *").length;

// Gives a function that lists what has come since: new entries, and paused actions that have gone on.
export function watchForNews() {
  const sizes = new Map(entries().map((entry) => [entry.id, size(entry)]));
  return () => entries().filter((entry) => !(sizes.get(entry.id) >= size(entry)));
}

let queue = Promise.resolve();
let waiting = null;

// Refreshes run one at a time, and many signals make one.
export function refresh() {
  const next = () => {
    waiting = null;
    return patch();
  };
  waiting ??= queue = queue.then(next, next);
  return waiting;
}

// A command's own signal comes just before its answer, which is followed by a refresh anyway.
let behind = false;
function catchUp() {
  behind = true;
  const isSending = document.querySelector("[data-command][aria-busy]");
  setTimeout(() => behind && refresh(), isSending ? ANSWER_MS : 0);
}

async function patch() {
  behind = false;
  if (!page.hasAttribute("data-follow")) return;
  const response = await request(followed());
  const whole = response?.ok ? parse(response) : null;
  const fresh = whole?.getElementById("page");
  const account = whole?.body.dataset.account;
  const refused = response?.refusal && [401, 403, 404].includes(response.status);
  offline.hidden = Boolean(fresh || refused);
  // A campaign that is open to readers answers even when the login has ended.
  if (document.body.dataset.account && (response?.status === 401 || account === "")) return showLoginEnded(true);
  if (refused || (fresh && account !== document.body.dataset.account)) return location.reload();
  if (!fresh) return;
  showLoginEnded(false);
  const news = watchForNews();
  const asked = spoken(document.getElementById("banner")).join(" ");
  keepingMyPlace(() => morph(page, fresh));
  restoreDrafts(page); // into a form that has come back, as when a scene is reopened
  reckonAgain(page);
  if (!document.getElementById(document.documentElement.dataset.pane ?? "")?.children.length) showPane("story", true);
  announce(news(), asked);
  dispatchEvent(new Event("tirada:refreshed"));
}

// A page that stays open through a long evening lets go of what is far above its reader.
function followed() {
  const address = new URL(page.dataset.follow || location.href, location);
  const shown = entries();
  const reading = shown.findIndex((entry) => entry.getBoundingClientRect().bottom > 0);
  const first = shown[(reading < 0 ? shown.length : reading) - KEPT_ABOVE];
  if (first && address.searchParams.has("all")) address.searchParams.set("start", first.id.slice(2));
  return address;
}

function keepingMyPlace(change) {
  const typing = document.activeElement.closest("#composer");
  const landmarks = [...page.querySelectorAll("[data-entry], [data-keeps-place]")];
  const anchor = typing ?? landmarks.find((each) => each.getBoundingClientRect().bottom > 60);
  const top = anchor?.getBoundingClientRect().top;
  const hadFocus = document.activeElement.closest("#banner");
  change();
  if (anchor?.isConnected) scrollBy(0, anchor.getBoundingClientRect().top - top);
  if (hadFocus && document.activeElement === document.body) {
    document.querySelector("#banner .button")?.focus({ preventScroll: true });
  }
}

function announce(added, asked) {
  const asks = spoken(document.getElementById("banner")).join(" ");
  const words = [...added.flatMap(spoken), asks === asked ? "" : asks].join(" ").trim();
  if (words) document.getElementById("announcer").textContent = words;
  if (added.length && !endIsInSight()) document.getElementById("fresh").hidden = false;
}

function endIsInSight() {
  const dock = document.getElementById("dock").getBoundingClientRect();
  return document.getElementById("end").getBoundingClientRect().top <= Math.min(dock.top + 24, innerHeight);
}

addEventListener("scroll", () => {
  const pill = document.getElementById("fresh");
  if (pill && !pill.hidden && endIsInSight()) pill.hidden = true;
}, { passive: true });

let stream;
let opened = 0;
let heard = 0;

function listen() {
  stream?.close();
  heard = 0;
  // A browser has six connections for each host, so a hidden tab gives up its own.
  if (document.hidden || !document.body.dataset.live) return; // somebody who has only applied has no stream
  opened = Date.now();
  stream = new EventSource(document.body.dataset.live);
  stream.onmessage = ({ data }) => {
    heard = Date.now();
    if (data !== "alive") catchUp();
  };
  stream.onerror = () => {
    stream.close();
    heard = opened = 0;
  };
}

// Some tunnels hold a stream back for ever, so the page asks for itself while the stream is silent.
async function poll() {
  const isSilent = Date.now() - heard > SILENCE_MS;
  if (!document.hidden && !loginHasEnded() && (isSilent || !offline.hidden)) {
    await refresh().catch(console.error);
    const isWell = offline.hidden && !loginHasEnded();
    if (isWell && Date.now() - Math.max(opened, heard) > 2 * SILENCE_MS) listen();
  }
  setTimeout(poll, POLL_MS);
}

if (page.hasAttribute("data-follow")) {
  listen();
  setTimeout(poll, POLL_MS);
  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("focus", () => loginHasEnded() && refresh()); // they may have signed in elsewhere
  addEventListener("offline", refresh);
  addEventListener("pagehide", () => stream?.close());
  addEventListener("pageshow", ({ persisted }) => persisted && listen());
}
