// The stream only says that something changed. The page then asks for itself again, and is patched.

import { morph, parse, reckonAgain, request } from "./page.js";
import { showPane } from "./panes.js";

const SILENCE_MS = 70_000; // the server speaks at least every 25 seconds
const POLL_MS = 10_000;
const KEPT_ABOVE = 50;
const page = document.getElementById("page");
const offline = document.getElementById("offline");
const entries = () => [...page.querySelectorAll("[data-entry]")];
const speakers = (root) => (root?.matches("[data-spoken]") ? [root] : [...(root?.querySelectorAll("[data-spoken]") ?? [])]);
const spoken = (root) => speakers(root).map((each) => each.textContent.replace(/\s+/g, " ").trim());

const facts = (entry) => [...entry.querySelectorAll(":scope > .facts > *")];

// Gives a function that lists what has come since: new entries, and what a paused action has added.
export function watchForNews() {
  const sizes = new Map(entries().map((entry) => [entry.id, facts(entry).length]));
  return () => entries().flatMap((entry) => (sizes.has(entry.id) ? facts(entry).slice(sizes.get(entry.id)) : entry));
}

let queue = Promise.resolve();
let waiting = null;

// Refreshes run one at a time, and many signals make one.
export function refresh() {
  waiting ??= queue = queue.then(() => {
    waiting = null;
    return patch().catch(() => (offline.hidden = false));
  });
  return waiting;
}

async function patch() {
  if (!page.hasAttribute("data-follow")) return;
  const response = await request(followed());
  if ([401, 403, 404].includes(response.status)) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const fresh = (await parse(response)).getElementById("page");
  const news = watchForNews();
  const asked = spoken(document.getElementById("banner")).join(" ");
  keepingMyPlace(() => morph(page, fresh));
  reckonAgain(page);
  if (!document.getElementById(document.documentElement.dataset.pane ?? "")?.children.length) showPane("story", true);
  announce(news(), asked);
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
let watchdog;

function listen() {
  stream?.close();
  clearTimeout(watchdog);
  // A browser has six connections for each host, so a hidden tab gives up its own.
  if (document.hidden) return;
  stream = new EventSource(document.body.dataset.live);
  stream.onmessage = ({ data }) => {
    const wasLost = !offline.hidden;
    offline.hidden = true;
    clearTimeout(watchdog);
    watchdog = setTimeout(listen, SILENCE_MS);
    if (data !== "alive" || wasLost) refresh();
  };
  stream.onerror = () => {
    stream.close();
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      offline.hidden = false;
      listen();
    }, 2000);
  };
}

// Somebody who has only applied has no stream yet.
if (page.hasAttribute("data-poll")) setInterval(() => document.hidden || refresh(), POLL_MS);

if (document.body.dataset.live && page.hasAttribute("data-follow")) {
  listen();
  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("offline", () => (offline.hidden = false));
  addEventListener("pagehide", () => stream?.close());
  addEventListener("pageshow", ({ persisted }) => persisted && listen());
}
