// Sending a form without leaving the page, so that a refusal loses nothing.

import { finishDialog } from "./dialog.js";
import { dropDraft, readersField } from "./drafts.js";
import { refresh, watchForNews } from "./live.js";
import { complain, morph, parse, request, toast, untouch } from "./page.js";
import { showFrom, showPane } from "./panes.js";
import { unfoldOwn } from "./plays.js";
import { begin, settle } from "./unanswered.js";
import { addPost, clearWords } from "./writing/moves.js";
import { linkSources } from "./writing/sources.js";

const prompts = () => [...document.querySelectorAll("#banner > .ask")];

// A command changes what is under the finger, so the second half of a double tap must hit nothing.
const DOUBLE_TAP_MS = 500;
let settling = 0;
async function ignoringTaps(work) {
  const count = (step) => document.documentElement.classList.toggle("settling", (settling += step) > 0);
  count(1);
  try {
    await work;
  } finally {
    setTimeout(count, DOUBLE_TAP_MS, -1);
  }
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-command]")) return;
  event.preventDefault();
  if (settling && form.closest("#dock")) return; // a key that was pressed twice
  if (form.hasAttribute("aria-busy") || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  const body = new FormData(form);
  if (submitter?.name) body.append(submitter.name, submitter.value); // before iOS 16.4, FormData takes no submitter
  const composer = addPost(form, body);
  if (composer || form.matches("#composer")) linkSources(composer ?? form, body);
  const { key, isRetry, answered } = begin(form, body.get("key"), composer ?? form);
  body.set("key", key);
  markBusy(form, true);
  if (composer) markBusy(composer, true);
  ignoringTaps();
  const before = { news: watchForNews(), prompts: prompts().map((each) => each.id), pane: form.closest("[data-stays]")?.dataset.stays };
  try {
    const response = await request(submitter?.getAttribute("formaction") ?? form.getAttribute("action"), body);
    const next = response?.ok && response.headers.get("location"); // a captive portal says "OK" too
    // The refusal of a second try says nothing of the first.
    if (next || (response?.refusal && response.status < 500 && !isRetry)) answered();
    if (next && composer) clearWords(composer, clear);
    if (next) return await ignoringTaps(done(form, new URL(next, location), before));
    complain(form, response);
    if (response?.headers.has("x-seen")) form.elements.seen.value = response.headers.get("x-seen"); // now they know
    if (response?.headers.has("x-readers")) readersField(readersField(form) ? form : composer).value = response.headers.get("x-readers");
    if (response?.status !== 409) return;
    latest += 1; // a redrawing that is on its way would bring back what they had seen before
    refresh();
    if (!form.dataset.whenStale) return;
    await redraw(form, ++latest, form.dataset.whenStale);
    form.querySelector("#newer")?.scrollIntoView({ block: "nearest" });
  } finally {
    markBusy(form, false);
    if (composer) markBusy(composer, false);
  }
});

// What was typed meanwhile would be cleared with what was sent.
function markBusy(form, busy) {
  if (busy) form.setAttribute("aria-busy", "true");
  else form.removeAttribute("aria-busy");
  for (const field of form.querySelectorAll("textarea")) field.readOnly = busy;
}

async function done(form, next, before) {
  dropDraft(form);
  const follows = document.getElementById("page").hasAttribute("data-follow");
  if (next.pathname !== location.pathname) return history.state?.dialog ? location.replace(next) : location.assign(next);
  if (!follows) return finishDialog().then(() => location.reload());
  const blind = new FormData(form).getAll("post.blind").includes("true"); // its roller is shown nothing else
  const word = blind ? form.dataset.sentBlind : form.dataset.done;
  await clear(form);
  markBusy(form, false);
  if (word) toast(word);
  await refresh();
  const [first] = before.news();
  if (first) document.getElementById("since")?.replaceChildren(); // whoever has played is back
  unfoldOwn(before.news(), new URL(form.getAttribute("action"), location).searchParams.get("actor"));
  const isAsked = prompts().some((prompt) => !before.prompts.includes(prompt.id));
  // A form within `data-stays` has its result in that pane, and not in the story.
  if (before.pane && document.getElementById(before.pane)) showPane(before.pane);
  else if (first) showFrom(first);
  else if (isAsked) showPane("story", true);
  if (next.hash) document.getElementById(next.hash.slice(1))?.scrollIntoView();
}

async function clear(form) {
  const speaker = form.elements.speaker?.value;
  form.reset();
  untouch(form);
  if (speaker) form.elements.speaker.value = speaker;
  for (const fold of form.querySelectorAll(".addressing, .extra")) fold.open = false;
  form.querySelector("[data-preview]")?.setAttribute("hidden", "");
  form.querySelector(".problem[role=alert]")?.setAttribute("hidden", "");
  if (form.closest("#dialog")) await finishDialog();
}

for (const moment of ["pageshow", "tirada:refreshed"]) addEventListener(moment, () => settle(clear));

// A form with `data-refresh` is drawn again as it changes, with its choices and odds worked out anew.
const RETRY_MS = 5000;
let timer;
let latest = 0;
document.addEventListener("input", ({ target }) => {
  const form = target.form;
  if (form?.querySelector(".form-foot .problem") && target.matches("select, [type=radio], [type=checkbox]")) complain(form, "");
  if (!form?.dataset.refresh || target.matches("textarea[name^='post.']")) return;
  const turn = ++latest;
  clearTimeout(timer);
  timer = setTimeout(() => redraw(form, turn), target.matches("select, [type=radio], [type=checkbox]") ? 0 : 300);
});

// Enter would press the button that is there for want of a script, and load the page at its top.
document.addEventListener("submit", (event) => {
  if (event.target.dataset.saves && event.submitter?.matches(".unscripted")) event.preventDefault();
});

async function redraw(form, turn, address = form.dataset.refresh) {
  const response = await request(address, new FormData(form));
  if (!response?.ok) return form.dataset.saves && unsaved(form, turn, response);
  const fresh = parse(response).getElementById(form.getAttribute("id"));
  if (fresh && turn === latest && form.isConnected) morph(form, fresh, { keepTyping: false });
}

// A form with `data-saves` is kept by being redrawn, so a failure is told, and a lost one tried again.
function unsaved(form, turn, response) {
  const refused = response?.refusal && response.status < 500;
  toast(refused ? response : form.dataset.saves);
  if (!refused) setTimeout(() => turn === latest && redraw(form, turn), RETRY_MS);
}
