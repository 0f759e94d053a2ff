// The cards, the back and the sheets, and showing where symbols and matches are.
import { byId, dom, setSetting, state, watch } from "./api.js";
import { openCard } from "./card.js";
import { startDrag, symbolAt, TOOLS } from "./dragging.js";
import { change } from "./page.js";
import { roving } from "./roving.js";
import { drawScene } from "./scene.js";

const { html, button, counted } = dom;
const grid = byId("cards");
const drawn = []; // each card's scene as text, so that an unchanged card is left alone
const refreshStops = roving(grid, "figure");
let picked = [];
let followed = null;

const symbolsOn = (figure) => [...figure.querySelectorAll("[data-symbol]")];
const figures = () => [...grid.querySelectorAll("figure")];

function cardFigure(scene, number) {
  const picture = drawScene(scene, { role: "group", "aria-label": `Card ${number}` });
  const reshuffle = () => change([
    { keys: ["layout", "moves", String(number)], value: null },
    { keys: ["layout", "reshuffle", String(number)], value: (state.settings.layout.reshuffle[number] ?? 0) + 1 },
  ]);
  const figure = html("figure", { "data-number": number }, picture, html("figcaption", {},
    button(`Card ${number}`, () => pick(number), { class: "pick", "aria-pressed": "false", title: "Pick two cards to see their match" }),
    button("Edit", () => openCard(number), { "aria-label": `Edit card ${number}`, "data-key": `card ${number}` }),
    button("↻", reshuffle, { class: "again", "aria-label": `Reshuffle card ${number}`, title: "Reshuffle this card" })));
  for (const symbol of symbolsOn(figure)) {
    symbol.setAttribute("role", "button");
    dom.onActivate(symbol, () => follow(symbol.dataset.symbol));
  }
  dom.arrowKeys(symbolsOn(figure));
  picture.addEventListener("click", (event) => {
    const symbol = event.detail ? symbolAt(picture, number, event) : event.target.dataset.symbol;
    return symbol ? follow(symbol) : pick(number);
  });
  picture.addEventListener("pointerdown", (event) => {
    const symbol = event.pointerType !== "touch" && !event.button && symbolAt(picture, number, event);
    if (symbol) startDrag(picture, number, symbol, TOOLS.move, event);
  });
  picture.addEventListener("dragstart", (event) => event.preventDefault());
  return figure;
}

function follow(symbol) {
  [followed, picked] = [followed === symbol ? null : symbol, []];
  highlight();
}

function pick(number) {
  const others = picked.filter((other) => other !== number);
  const group = state.settings.design.kind === "triples" ? 3 : 2;
  [followed, picked] = [null, others.length < picked.length ? others : picked.length < group ? [...picked, number] : [number]];
  highlight();
}

function highlight() {
  const all = figures();
  const chosen = all.filter((figure) => picked.includes(Number(figure.dataset.number)));
  const has = (figure, symbol) => figure.querySelector(`[data-symbol="${symbol}"]`);
  const shared = chosen.length > 1 ? symbolsOn(chosen[0]).filter(({ dataset }) => chosen.every((figure) => has(figure, dataset.symbol))) : [];
  const lit = new Set(followed ? [followed] : shared.map(({ dataset }) => dataset.symbol));
  const showing = followed ? all.filter((figure) => has(figure, followed)) : chosen;
  for (const figure of all) {
    figure.classList.toggle("faded", lit.size > 0 && !showing.includes(figure));
    figure.querySelector(".pick").setAttribute("aria-pressed", chosen.includes(figure));
    for (const symbol of symbolsOn(figure)) symbol.classList.toggle("other", lit.size > 0 && showing.includes(figure) && !lit.has(symbol.dataset.symbol));
  }
  const nameOf = (symbol) => `“${symbol.getAttribute("aria-label")}”`;
  let text = state.own ? "Drag a symbol to move it. Click it to find it on every card, or pick two cards to see their match."
    : "This is the built-in deck. Download it as it is, or add pictures of your own.";
  if (followed && showing.length) text = `${nameOf(has(showing[0], followed))} is on ${counted(showing.length, "card")}.`;
  else if (shared.length) text = `Cards ${picked.join(" and ")} share ${shared.map(nameOf).join(" and ")}.`;
  else if (picked.length) text = `Card ${picked[0]} is picked. Pick another to see their match.`;
  if (state.cards?.shown < state.cards?.total && !lit.size) text += ` Showing the first ${state.cards.shown} of ${counted(state.cards.total, "card")}.`;
  const clear = (followed || picked.length > 0) && button("Show all", clearChoice);
  byId("finding").replaceChildren(...(all.length && !state.problems?.length ? [text, clear].filter(Boolean) : []));
}

function clearChoice() {
  [followed, picked] = [null, []];
  highlight();
}

watch(["cards"], ({ cards: { scenes, shown } }) => {
  const old = figures();
  scenes.forEach((scene, at) => {
    const text = JSON.stringify(scene);
    if (old[at] && drawn[at] === text) return old[at].classList.remove("stale");
    const figure = cardFigure(scene, at + 1);
    const hadFocus = old[at]?.contains(document.activeElement) && (document.activeElement.dataset.key ? "[data-key]" : ".again");
    drawn[at] = text;
    if (old[at]) old[at].replaceWith(figure);
    else grid.append(figure);
    if (hadFocus) figure.querySelector(hadFocus).focus({ preventScroll: true });
  });
  old.slice(scenes.length, shown).forEach((figure) => figure.classList.add("stale"));
  old.slice(shown).forEach((figure) => figure.remove());
  refreshStops();
});
watch(["cards", "changed", "locked"], ({ changed = [], locked }) => {
  figures().forEach((figure, at) => figure.classList.toggle("changed", Boolean(locked) && changed.includes(at + 1)));
});
watch(["cards", "own", "problems"], highlight);
watch(["problems"], ({ problems }) => document.querySelector("main").classList.toggle("outdated", problems.length > 0));

// A hidden view is drawn only when it is opened.
function drawOthers({ back, sheets = [] }) {
  const addBack = button("Add a back", () => setSetting(["back", "enabled"], true), { class: "primary" });
  const noBack = html("div", { class: "empty" }, html("p", {}, "These cards are printed on one side."), addBack);
  if (!byId("back").hidden) byId("back").replaceChildren(back ? drawScene(back, { role: "img", "aria-label": "The back" }) : noBack);
  if (byId("sheets").hidden) return;
  const pages = sheets.map((sheet, at) => drawScene(sheet, { role: "img", "aria-label": `Page ${at + 1}` }));
  byId("sheets").replaceChildren(...pages, html("p", { class: "quiet" }, pages.length ? "The PDF has every page." : "These cards do not fit this paper."));
}

watch(["back", "sheets", "shownView"], drawOthers);
byId("reshuffle").addEventListener("click", () => (clearChoice(), change([
  { keys: ["layout", "moves"], value: null },
  { keys: ["seed"], value: (state.settings?.seed ?? 1) + 1 },
])));
grid.addEventListener("keydown", ({ key }) => key === "Escape" && clearChoice());
