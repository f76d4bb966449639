// An entry is read when both its beginning and its end have rested on the screen.

import { ZONE } from "./page.js";

const LOOK_MS = 250;
const SEND_MS = 1000;
const pending = new Map(); // by id: the version shown, and whether each end has been seen, and was in sight at the last look
const seen = new Set();
const state = () => document.getElementById("reading");

// Without this, a page marks all that it holds.
document.cookie = "tirada_script=1; path=/; max-age=31536000; samesite=lax";

let sending = Promise.resolve();
function send(path, fields) {
  const { value: csrf, dataset } = state();
  const options = { method: "POST", body: new URLSearchParams({ csrf, ...fields }), keepalive: true, headers: { "x-enhanced": "1" } };
  const attempt = () => fetch(`${dataset.scene}/${path}`, options).then((answer) => answer.ok, () => false);
  return (sending = sending.then(attempt));
}

function watch() {
  const { unread = "", changed = "" } = state()?.dataset ?? {};
  for (const each of `${unread} ${changed}`.split(" ").filter(Boolean)) {
    const [id, version] = each.split(".");
    if (pending.get(id)?.version === version) continue;
    pending.set(id, { version, seen: [], before: [] });
    seen.delete(id);
  }
}

// What the bars, the banner and the keyboard leave.
function uncovered() {
  const covers = ["#dock", "#panes"].map((each) => document.querySelector(each)?.getBoundingClientRect());
  const tops = covers.filter((box) => box?.height && box.bottom > innerHeight / 2).map((box) => box.top);
  return { top: document.querySelector(".top").offsetHeight, bottom: Math.min(visualViewport.offsetTop + visualViewport.height, ...tops) };
}

function look() {
  if (!pending.size || document.hidden || document.querySelector("dialog[open]")) return;
  const { top, bottom } = uncovered();
  for (const [id, ends] of pending) {
    const entry = document.getElementById(`e-${id}`);
    if (!entry?.getClientRects().length) continue; // in another pane, or no longer on the page
    const box = entry.getBoundingClientRect(); // a folded one has a place, and no height
    const part = box.height / 3;
    const now = [box.top, box.bottom - part].map((from) => from < bottom && from + part > top);
    ends.seen = now.map((inSight, end) => ends.seen[end] || (inSight && ends.before[end]));
    ends.before = now;
    if (ends.seen.every(Boolean)) seen.add(id);
  }
  // Whoever starts at the first unread entry needs no summary at the end. It goes while out of sight.
  const card = document.querySelector(".since[data-first]");
  if (card && seen.has(card.dataset.first) && card.getBoundingClientRect().top >= bottom) card.remove();
}

// What is lost on the way stays unread, and is watched for again after the next update.
function report() {
  if (!seen.size || !state() || !navigator.onLine) return;
  send("seen", { entries: [...seen].map((id) => `${id}.${pending.get(id).version}`).join(" ") });
  for (const id of seen) pending.delete(id);
  seen.clear();
}

// Whoever comes back to the tab gets a new line and a new card.
function comeBack() {
  const page = document.getElementById("page");
  const address = new URL(page.dataset.follow, location);
  address.searchParams.delete("new");
  page.dataset.follow = address;
  document.getElementById("since")?.removeAttribute("data-untouched");
}

// A day begins at the reader's own midnight.
document.addEventListener("formdata", ({ target, formData }) => {
  if (target.matches(".to-a-date") && ZONE && ZONE !== "Etc/Unknown") formData.set("zone", ZONE);
});

if (state()) {
  const { marked, unread, changed } = state().dataset;
  if (marked !== undefined) send("unseen", { unread, changed });
  watch();
  setInterval(look, LOOK_MS);
  setInterval(report, SEND_MS);
  addEventListener("tirada:refreshed", watch);
  addEventListener("pagehide", report);
  document.addEventListener("visibilitychange", () => (document.hidden ? report() : comeBack()));
}
