// One's own roll comes unfolded, and folds again at the next one.

let unfolded = [...document.querySelectorAll("[data-just-made]")];

// A declaration that sets off its round has its `actor`'s roll among the others'.
export function unfoldOwn(entries, actor) {
  const isOwn = (told) => "justMade" in told.dataset || (told.dataset.by === actor && told.querySelector(".roll"));
  const own = entries.flatMap((entry) => [...entry.querySelectorAll(".told")]).filter(isOwn);
  if (!own.length) {
    for (const entry of entries) entry.closest(".bunch")?.querySelector(":scope > details")?.setAttribute("open", "");
    return;
  }
  for (const each of unfolded) each.open = false;
  for (const each of (unfolded = own)) each.open = true;
}
