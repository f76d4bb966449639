// A fight's map. Taps say what is chosen; the server says what can be done with it, in a card.

import { morph, parse, request, toast, touch } from "../page.js";
import { Board } from "./board.js";

const NOTHING = { chosen: [], target: "", point: null };
const byId = (id) => document.getElementById(id);

let board;
let choice = NOTHING;
let drawing = null; // the Director's: a `kind`, the `address` of its form, and its `points` so far
let cardMarks = [];
let latest = 0;

const side = () => byId("map-side");
const isDirector = () => "directing" in side().dataset;
const tokens = (selector = "") => [...byId("map-list").querySelectorAll(`[data-token]${selector}`)].map((each) => each.dataset);
const token = (id) => tokens().find((each) => each.token === id);
const chosenOrUsual = () => (choice.chosen.length ? choice.chosen : [side().dataset.usual].filter(Boolean));

function tapToken(id) {
  if (drawing) return tapGround(JSON.parse(token(id).at));
  const { chosen } = choice;
  const joins = isDirector() && chosen.length && token(chosen[0]).side === token(id).side;
  // Whoever was aiming, and taps their own token, has changed their mind and wants to move.
  if (chosen.includes(id)) choose({ chosen: choice.target ? chosen : chosen.filter((each) => each !== id) });
  else if (joins) choose({ chosen: [...chosen, id] });
  else if ("movable" in token(id) && !(isDirector() && chosen.length)) choose({ chosen: [id] });
  else choose({ chosen: chosenOrUsual(), target: choice.target === id ? "" : id });
}

function tapGround(point) {
  if (drawing) draw({ ...drawing, points: [...drawing.points, point].slice(drawing.kind === "scale" ? -2 : 0) });
  else choose({ chosen: choice.chosen, point });
}

// The Director's hand puts a token down at once. A player is first shown what the move takes.
async function drop(id, point) {
  if (drawing) return;
  const others = choice.chosen.includes(id) ? choice.chosen.filter((each) => each !== id) : [];
  if (await choose({ chosen: [id, ...others], point })) byId("map-card").querySelector("[data-on-drop] button")?.click();
}

function choose(next) {
  choice = { ...NOTHING, ...next };
  fillList();
  return showCard();
}

function fillList() {
  const form = byId("map-list");
  for (const box of form.querySelectorAll("[name=chosen]")) box.checked = choice.chosen.includes(box.value);
  byId("map-target").value = choice.target;
  ["x", "y"].forEach((axis, n) => (form.elements[axis].value = choice.point?.[n] ?? ""));
  [...form.elements].forEach(touch);
}

// Gives whether the card is the one asked for.
async function showCard() {
  const [turn, card, { chosen, target, point }] = [++latest, byId("map-card"), choice];
  highlight();
  let fresh = null;
  if (chosen.length || target || point) {
    const query = new URLSearchParams([...chosen.map((id) => ["chosen", id]), ["target", target], ["x", point?.[0] ?? ""], ["y", point?.[1] ?? ""]]);
    card.setAttribute("aria-busy", "true");
    const response = await request(`${byId("map-list").getAttribute("action")}?${query}`);
    if (turn !== latest || !board) return false;
    if (response?.ok) fresh = parse(response).getElementById("map-choice");
    else if (response?.status !== 404) toast(response); // or else the fight has just ended
  }
  card.removeAttribute("aria-busy");
  cardMarks = JSON.parse(fresh?.dataset.marks ?? "[]");
  if (!fresh?.children.length) card.replaceChildren();
  else if (card.firstElementChild) morph(card.firstElementChild, fresh);
  else card.append(fresh);
  mark();
  return Boolean(fresh);
}

function highlight() {
  board.highlight((id) => (choice.chosen.includes(id) ? "chosen" : choice.target === id ? "target" : ""));
}

function mark() {
  const paths = JSON.parse(side().dataset.paths).filter(({ looks }) => !looks.includes("trail") || byId("map-trails")?.checked);
  board.mark([...paths, ...(drawing ? sketch(drawing) : cardMarks)]);
}

function sketch({ kind, points }) {
  const spots = points.map((centre) => ({ looks: "spot", centre }));
  if (points.length < 2) return spots;
  const [[x0, y0], [x1, y1]] = points;
  const outline = points.length === 2 ? [[x0, y0], [x1, y0], [x1, y1], [x0, y1]] : points;
  return [kind === "scale" ? { looks: "sight", points } : { looks: "reach", outline }, ...spots];
}

function draw(next) {
  drawing = next;
  const bar = byId("map-drawing");
  if (bar) bar.hidden = !drawing;
  mark();
  if (!drawing) return;
  const { kind, address, points } = drawing;
  const link = bar.querySelector("a");
  bar.dataset.kind = kind;
  link.hidden = points.length < 2;
  bar.querySelector("[data-back]").hidden = !points.length;
  if (link.hidden) return;
  const [[x0, y0], [x1, y1]] = points;
  const given = kind === "scale" ? { drawn: Math.hypot(x1 - x0, y1 - y0) } : { outline: points.map((point) => point.join(" ")).join("\n") };
  link.href = `${address}&${new URLSearchParams(given)}`;
}

function letGo() {
  if (!board) return;
  draw(null);
  choose(NOTHING);
}

document.addEventListener("click", ({ target }) => {
  const mover = target.closest("a[data-choose]")?.dataset.choose; // of a crew, it is the vehicle that has a token
  if (mover && board && token(mover)) choose({ chosen: [mover] });
  const button = target.closest("#map-side button");
  if (!button) return;
  const { zoom, draw: kind, address } = button.dataset;
  if (zoom) board.zoom(Number(zoom));
  if (kind || button.matches("[data-clear], [data-choose-foes]")) letGo();
  if (kind) draw({ kind, address, points: [] });
  if (button.matches("[data-back]")) draw({ ...drawing, points: drawing.points.slice(0, -1) });
  if (button.matches("[data-choose-foes]")) choose({ chosen: tokens("[data-foe]").map((each) => each.token) });
});

document.addEventListener("keydown", ({ key, target }) => key === "Escape" && !target.closest("dialog") && letGo());
document.addEventListener("change", ({ target }) => target.id === "map-trails" && mark());

document.addEventListener("input", ({ target }) => {
  if (target.form !== byId("map-list") || !board) return;
  if (target.matches("[name=x], [name=y]")) byId("map-target").value = "";
  const form = new FormData(target.form);
  const point = [form.get("x"), form.get("y")];
  choice = { chosen: form.getAll("chosen"), target: form.get("target"), point: point.every(Boolean) ? point : null };
  highlight();
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  // A form is reset once its command is done.
  if (form.closest("#map-card, #form-draw_area, #form-set_map")) form.addEventListener("reset", letGo, { once: true });
  if (form !== byId("map-list")) return;
  event.preventDefault();
  if (!(await choose({ ...choice, chosen: chosenOrUsual() }))) return;
  byId("map-card").focus();
});

// Called as the page loads, and whenever it has been patched.
export function follow() {
  const canvas = byId("map-canvas");
  if (board && board.canvas !== canvas) {
    board.remove();
    [board, choice, drawing, cardMarks] = [null, NOTHING, null, []];
  }
  if (!canvas) return;
  board ??= new Board(canvas, { token: tapToken, ground: tapGround, drop });
  board.draw(side());
  choice = { ...choice, chosen: choice.chosen.filter(token) };
  mark();
  showCard();
}
