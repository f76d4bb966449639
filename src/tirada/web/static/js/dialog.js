// A link with `data-dialog` opens its page over this one.

import { restoreDrafts } from "./drafts.js";
import { parse, request, toast } from "./page.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");

let shown;
let interrupted; // the page that a link with `data-dialog="errand"` was followed from

// Once a form is done, the dialog closes, or goes back to the form that it was an errand for.
export function finishDialog() {
  if (dialog.open && interrupted) return show(interrupted);
  dialog.close();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-dialog]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  show(link.getAttribute("href"), dialog.open && link.dataset.dialog === "errand" ? shown : null);
});

async function show(address, returnTo = null) {
  const response = await request(address).catch(() => null);
  if (!response?.ok) return toast(response ? await response.text() : document.body.dataset.offline);
  [shown, interrupted] = [address, returnTo];
  const page = await parse(response);
  for (const sheet of page.querySelectorAll("link[rel=stylesheet]")) {
    if (!document.querySelector(`link[href="${sheet.getAttribute("href")}"]`)) document.head.append(sheet);
  }
  const content = Object.assign(document.createElement("div"), { className: "column" });
  content.append(...page.querySelector("main").childNodes);
  body.replaceChildren(content);
  restoreDrafts(body);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  const field = body.querySelector("input:not([type=hidden]), select, textarea");
  const mustType = field?.matches("input[required]:not([type])") ? field : null;
  const first = body.querySelector("[autofocus]") ?? mustType ?? body.querySelector("h1");
  if (first?.matches("h1")) first.tabIndex = -1;
  first?.focus();
}

dialog.addEventListener("close", () => dialog.open || body.replaceChildren());
dialog.addEventListener("mousedown", ({ target }) => {
  const hasWords = [...body.querySelectorAll("textarea")].some((field) => field.value);
  if (target === dialog && !hasWords) dialog.close();
});
