// There is one place to write: what is in the composer goes with a move or a roll. A form's own box
// for it is the same text, and a one-tap move takes it as it is.

import { dropDraft, readersField } from "../drafts.js";
import { touch } from "../page.js";
import { recipientsOf, setRecipients } from "./readers.js";
import { set } from "./typing.js";

const WORDS = ["text", "notes", "pictures"];
const linked = new WeakSet();
const about = (form) => new URL(form.getAttribute("action"), location).searchParams;
const hasWords = (form, post = "") => WORDS.some((name) => form.elements[post + name].value.trim());
const hasSameReaders = (form, composer) => JSON.stringify(recipientsOf(form, "post.")) === JSON.stringify(recipientsOf(composer));

// A whisper stays behind, unless the form is for the same people. So does a post that asks for replies.
function composerFor(form) {
  const composer = document.getElementById("composer");
  if (!composer || composer.querySelector(".waiting-for :checked")) return null;
  return about(form).get("scene") === about(composer).get("scene") && hasSameReaders(form, composer) ? composer : null;
}

export function linkToComposer(root) {
  const form = root.querySelector(".with-post textarea")?.form;
  const composer = form && !hasWords(form, "post.") && composerFor(form); // or it has a draft of its own
  if (!composer) return;
  linked.add(form);
  if (!hasWords(composer)) return;
  for (const name of [...WORDS, "readers"]) {
    form.elements[`post.${name}`].value = composer.elements[name].value;
    touch(form.elements[`post.${name}`]);
  }
  form.querySelector("[data-for-later]").hidden = false;
}

document.addEventListener("input", ({ target: { form, name } }) => {
  const composer = document.getElementById("composer");
  if (!composer || !linked.has(form) || !name.startsWith("post.")) return;
  dropDraft(form); // the composer keeps it
  for (const each of WORDS) set(composer.elements[each], form.elements[`post.${each}`].value);
  if (hasWords(composer) && !hasSameReaders(form, composer)) setRecipients(composer, recipientsOf(form, "post."));
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-for-later]");
  if (!button) return;
  linked.delete(button.form);
  for (const name of WORDS) set(button.form.elements[`post.${name}`], "");
  button.hidden = true;
  button.form.querySelector(".form-foot .primary").focus();
});

// Gives the composer if its words go with what this form is sending.
export function addPost(form, body) {
  if (linked.has(form)) return hasWords(form, "post.") ? document.getElementById("composer") : null;
  const actor = form.matches(":is(#banner, #fight-side) .act") && about(form).get("actor");
  const composer = actor && composerFor(form);
  // The Director's narration is not put into the mouth of whoever moves next.
  if (!composer || !hasWords(composer) || ("narrates" in composer.dataset && composer.elements.speaker?.value !== actor)) return null;
  for (const name of WORDS) body.set(`post.${name}`, composer.elements[name].value);
  body.set("post.readers", readersField(composer).value);
  return composer;
}

// A picture that is still on its way is left in sight.
export function clearWords(composer, clear) {
  for (const name of WORDS) set(composer.elements[name], "");
  if (composer.querySelector("picture-tray").waiting) return;
  dropDraft(composer);
  clear(composer);
}
