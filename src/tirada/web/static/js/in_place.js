// A form with `data-in-place` is answered with a page, which takes the place of its own. So a failure
// on the way, such as a tunnel's 502, leaves its text and its file, and Back never sends it again.

import { complain, parse, request } from "./page.js";

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-in-place]")) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  const body = new FormData(form);
  if (submitter?.name) body.append(submitter.name, submitter.value);
  form.setAttribute("aria-busy", "true");
  const response = await request(form.getAttribute("action"), body);
  const next = response?.ok && response.headers.get("location");
  if (next) return location.replace(next);
  form.removeAttribute("aria-busy");
  const page = response && parse(response);
  const fresh = page?.querySelector("main:has([data-in-place])");
  if (!fresh) return complain(form, response);
  const line = (submitter?.closest(".readings > li") ?? form.querySelector(".mend")?.parentElement)?.id; // of a pasted sheet
  const top = line && document.getElementById(line).getBoundingClientRect().top;
  document.title = page.title;
  document.querySelector("main").replaceWith(fresh);
  const again = response.ok && line && document.getElementById(line);
  if (!again) return show(fresh.querySelector(".problem:not([hidden])") ?? fresh.querySelector("h1"));
  scrollBy(0, again.getBoundingClientRect().top - top); // the line stays under the finger
  again.querySelector("button").focus({ preventScroll: true });
  again.scrollIntoView({ block: "nearest" });
});

function show(element) {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: "center" });
}
