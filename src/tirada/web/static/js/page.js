// Changing a page under its reader without taking anything from them.

import { narrowAgain } from "./pickers.js";

const PATIENCE_MS = 20_000;
const TIME_FORMAT = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
// Made once, since making one takes far longer than using it.
const THIS_YEAR = new Intl.DateTimeFormat(document.documentElement.lang, TIME_FORMAT);
const ANY_YEAR = new Intl.DateTimeFormat(document.documentElement.lang, { ...TIME_FORMAT, year: "numeric" });
export const ZONE = THIS_YEAR.resolvedOptions().timeZone;

export function localiseTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const moment = new Date(time.dateTime);
    time.textContent = (moment.getFullYear() === new Date().getFullYear() ? THIS_YEAR : ANY_YEAR).format(moment);
  }
  // What the server has to put into this reader's time is told their zone.
  for (const link of root.querySelectorAll("a[data-zoned]")) {
    const address = new URL(link.getAttribute("href"), location);
    if (ZONE && ZONE !== "Etc/Unknown") address.searchParams.set("zone", ZONE);
    link.href = address;
  }
}

// Gives the whole answer, or null if it never came. Any other failure is a fault, and is left to show.
export async function request(address, body) {
  const patience = new AbortController();
  const timer = body ? null : setTimeout(() => patience.abort(), PATIENCE_MS); // a command is left to finish
  const options = { method: body ? "POST" : "GET", body, signal: patience.signal, headers: { "x-enhanced": "1" } };
  const response = await fetch(address, options).catch(() => null);
  const text = await response?.text().catch(() => null);
  clearTimeout(timer);
  if (typeof text !== "string") return null;
  const { ok, status, headers } = response;
  if (status === 401) showLoginEnded(true);
  const ours = status >= 400 && headers.get("content-type")?.startsWith("text/plain"); // and not a proxy's page
  return { ok, status, headers, text, refusal: ours ? text : null };
}

export function showLoginEnded(ended) {
  const strip = document.getElementById("login-ended");
  if (!strip) return;
  strip.querySelector("a").search = new URLSearchParams({ back: location.pathname + location.search });
  strip.hidden = !ended;
}

export function parse(response) {
  const page = new DOMParser().parseFromString(response.text, "text/html");
  localiseTimes(page);
  return page;
}

const touched = new WeakSet();
document.addEventListener("input", ({ target }) => touched.add(target));
export const touch = (field) => touched.add(field);

// A live update draws a form as if nothing were typed in it, so what it works out is asked for again.
export function reckonAgain(root) {
  const typed = [...root.querySelectorAll("form[data-refresh] input")].find((field) => touched.has(field));
  typed?.dispatchEvent(new Event("input", { bubbles: true }));
}

export function untouch(form) {
  for (const field of form.elements) touched.delete(field);
}

const CHOICES = "select, [type=radio], [type=checkbox]";

// `keepTyping` leaves alone all that the person has entered; without it, only their post and the field they are in.
export function morph(old, fresh, { keepTyping = true } = {}) {
  const isTypedIn = (field) =>
    field.matches?.("textarea, input") &&
    !field.matches(CHOICES) &&
    (field === document.activeElement || (touched.has(field) && (keepTyping || field.name.startsWith("post."))));
  const choices = keepTyping ? [...old.querySelectorAll("form")].map(keepingChoices) : [];
  Idiomorph.morph(old, fresh, {
    callbacks: {
      beforeNodeMorphed: (node) => !(node.matches?.("[data-untouched], .problem[role=alert]") || (node.matches?.("textarea") && isTypedIn(node))),
      beforeAttributeUpdated: (name, element) => !(name === "open" || name === "aria-busy" || (name === "value" && isTypedIn(element))),
    },
  });
  for (const putBack of choices) putBack();
  narrowAgain(old);
}

// By value, never by place: when a list changes, its boxes and options come to stand for others.
function keepingChoices(form) {
  const fields = () => [...form.querySelectorAll(CHOICES)];
  const names = new Set(fields().filter((field) => touched.has(field)).map((field) => field.name));
  const chosen = new FormData(form);
  return () => {
    for (const field of fields().filter((each) => names.has(each.name))) {
      const values = chosen.getAll(field.name);
      if (field.type === "checkbox") field.checked = values.includes(field.value);
      else if (field.type === "radio") field.checked ||= values.includes(field.value);
      else if ([...field.options].some((option) => option.value === values[0])) field.value = values[0];
      touch(field);
    }
  };
}

// What a failed request has to say, and the link that helps: to its rule, or to signing in.
function tell(place, news) {
  place.textContent = typeof news === "string" ? news : (news?.refusal ?? document.body.dataset.offline);
  const rule = news?.headers?.get("x-rule");
  const link = rule
    ? Object.assign(document.createElement("a"), { href: rule, textContent: document.body.dataset.seeRule })
    : news?.status === 401 && document.querySelector("#login-ended a")?.cloneNode(true);
  if (!link) return;
  if (document.getElementById("dialog").open) link.target = "_blank"; // or its form would be lost
  else if (rule) link.dataset.dialog = "";
  place.append(" ", link);
}

// `news`, here and below, is a sentence or what a failed request gave.
let toastTimer;
export function toast(news) {
  const box = document.getElementById("toast");
  (document.querySelector("#dialog[open]") ?? document.body).append(box); // or the dialog would dim it
  tell(box, news);
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 2000 + 60 * box.textContent.length);
}

export function complain(form, news) {
  const place = form.isConnected && form.querySelector(".problem[role=alert]");
  if (!place) return toast(news);
  tell(place, news);
  place.hidden = news === "";
  if (place.hidden) return;
  // It has pushed down the button that sends.
  for (const each of [form.querySelector(".problem ~ .primary, .problem ~ * .primary"), place]) each?.scrollIntoView({ block: "nearest" });
}
