// A link with `data-dialog` opens its page over this one. Back closes it.

import { restoreDrafts } from "./drafts.js";
import { parse, request, toast } from "./page.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
const boxes = () => [...body.querySelectorAll("[type=checkbox]")];

let shown;
let interrupted; // the form from which a link with `data-dialog="errand"` was followed
let leaving = Promise.resolve();

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-dialog]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const errand = dialog.open && link.dataset.dialog === "errand";
  const from = errand ? { address: shown, boxes: boxes() } : null;
  show(addressOf(link)).then(() => (interrupted = from));
});

// A roll that is begun from a whisper is a whisper too.
function addressOf(link) {
  const address = new URL(link.getAttribute("href"), location);
  for (const [name, value] of "sameRecipients" in link.dataset ? new FormData(link.closest("form")) : []) {
    const field = name.replace(/^post\./, "");
    if (field.startsWith("recipients")) address.searchParams.append(`post.${field}`, value);
  }
  return address;
}

async function show(address) {
  const response = await request(address).catch(() => null);
  if (!response?.ok) return toast(response ? await response.text() : document.body.dataset.offline);
  const page = await parse(response);
  await leaving;
  for (const sheet of page.querySelectorAll("link[rel=stylesheet]")) {
    if (!document.querySelector(`link[href="${sheet.getAttribute("href")}"]`)) document.head.append(sheet);
  }
  const content = Object.assign(document.createElement("div"), { className: "column" });
  content.append(...page.querySelector("main").childNodes);
  body.replaceChildren(content);
  shown = address;
  restoreDrafts(body);
  if (!dialog.open) {
    history.pushState({ dialog: true }, "");
    dialog.showModal();
  }
  dialog.scrollTop = 0;
  const field = body.querySelector("input:not([type=hidden]), select, textarea");
  const mustType = field?.matches("input[required]:not([type])") ? field : null;
  const first = body.querySelector("[autofocus]") ?? mustType ?? body.querySelector("h1");
  if (first?.matches("h1")) first.tabIndex = -1;
  first?.focus();
}

// Once its form is done, the dialog closes, or goes back to the form that it was an errand for.
export async function finishDialog() {
  if (dialog.open && interrupted) return resume(interrupted);
  dialog.close();
  await leaveHistory();
}

// What was ticked stays so, and what the errand has fetched comes ticked.
async function resume(form) {
  interrupted = null;
  await show(form.address);
  const known = new Set(form.boxes.map((box) => box.value));
  for (const box of boxes()) {
    box.checked = form.boxes.find((old) => old.id === box.id)?.checked ?? !known.has(box.value);
    known.add(box.value);
  }
  boxes()[0]?.dispatchEvent(new Event("input", { bubbles: true }));
}

function leaveHistory() {
  if (history.state?.dialog) {
    history.replaceState(null, "");
    leaving = new Promise((done) => addEventListener("popstate", done, { once: true }));
    history.back();
  }
  return leaving;
}

if (history.state?.dialog) history.replaceState(null, ""); // reloaded while it was open
addEventListener("popstate", () => dialog.close());

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  body.replaceChildren();
  leaveHistory();
});
dialog.addEventListener("mousedown", ({ target }) => {
  const hasWords = [...body.querySelectorAll("textarea")].some((field) => field.value);
  if (target === dialog && !hasWords) dialog.close();
});
