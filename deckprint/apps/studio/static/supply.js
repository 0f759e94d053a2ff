// Above the list of symbols: how photos are shown, what is left over, and what fills the deck up.
import {
  byId,
  change,
  changesFor,
  complain,
  dom,
  keepingFocus,
  keyed,
  newGesture,
  send,
  state,
  watch,
} from "./page.js";

/** @typedef {import("./page.js").Data} Data */

const { html, button, counted } = dom;
const DOWNLOAD = "The first time, this downloads 5 MB. Your photos stay on this computer.";
const STYLES = {
  Whole: { "pictures.background": null, "pictures.crop": null },
  "Cut out": { "pictures.background": "subject", "pictures.crop": null },
  Heads: { "pictures.background": null, "pictures.crop": "head" },
};

/** Another symbol comes into the deck in its place, or goes out for it. @type {(tile: Data) => Promise<unknown>} */
export function swapLeftOver(tile) {
  const others = state.meter.spare.filter((/** @type {string} */ name) => name !== tile.typed);
  const chosen = state.settings.design.left_over.filter((/** @type {string} */ name) =>
    others.includes(name),
  );
  const lastUsed = state.tiles.findLast((/** @type {Data} */ one) => !one.spare && !one.isFiller);
  const kept = chosen.length > others.length - 1 ? chosen.slice(1) : chosen;
  const names = tile.spare
    ? [...others, lastUsed.typed]
    : [...(tile.isFiller ? state.settings.design.left_over : kept), tile.typed];
  return change(changesFor({ "design.left_over": names }));
}

byId("photo-style").append(
  html("span", {}, "Photos:"),
  ...Object.entries(STYLES).map(([label, values]) =>
    button(label, () => change(changesFor(values)), { role: "radio", title: label !== "Whole" && DOWNLOAD }),
  ),
);

watch(["settings", "tiles"], ({ settings, tiles = [] }) => {
  const { crop, background } = settings?.pictures ?? {};
  const style = crop === "head" ? "Heads" : background === "subject" ? "Cut out" : "Whole";
  const hasPhotos = tiles.some((/** @type {Data} */ { photo }) => photo && !photo.head);
  byId("photo-style").hidden = !hasPhotos && style === "Whole";
  for (const one of byId("photo-style").querySelectorAll("button")) {
    one.setAttribute("aria-checked", one.textContent === style);
  }
});

watch(["meter", "locked", "problems"], ({ meter, locked, problems }) => {
  const count = problems?.length ? 0 : (meter?.spare.length ?? 0);
  const showAll = () => change(changesFor({ "design.leftovers": "decoys" }));
  const title = "Each goes on one card, where it matches nothing";
  const actions = [
    button(
      "Choose which",
      () => keyed(state.tiles.find((/** @type {Data} */ { spare }) => spare)?.key)?.click(),
      { "data-key": "which" },
    ),
    button("Show them too", showAll, { title, "data-key": "decoys" }),
  ];
  byId("spare").hidden = !count;
  keepingFocus(byId("spare"), () =>
    byId("spare").replaceChildren(
      `${counted(count, "symbol")} left over, and on no card.`,
      html("div", { class: "row" }, locked ? [] : actions),
    ),
  );
});

watch(["themes", "filler", "own"], ({ themes = [], filler = "", own }) => {
  const names = themes.map((/** @type {Data} */ { name }) => [name, `Theme: ${name}`]);
  const choices = [
    ["", "Nothing"],
    ...names,
    ["classic", "The built-in pictures"],
    ["shapes", "Coloured shapes"],
  ];
  if (byId("filler").options.length !== choices.length) {
    byId("filler").replaceChildren(...choices.map(([value, label]) => html("option", { value }, label)));
  }
  byId("filler").value = filler.toLowerCase();
  byId("filling").hidden = !own;
});
byId("filler").addEventListener("change", () => {
  const [filler, gesture, { nextOrder }] = [byId("filler").value, newGesture(), state.meter];
  send("filler", { filler }, gesture).catch(complain);
  if (filler && nextOrder && !state.settings.order) change(changesFor({ order: nextOrder }), gesture);
});
