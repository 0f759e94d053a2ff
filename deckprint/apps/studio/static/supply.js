// Above the list of symbols: how photos are shown, the decks that hold them all, and the fillers.
import {
  byId,
  change,
  changesFor,
  chooseFile,
  complain,
  dom,
  keepingFocus,
  newGesture,
  queryFor,
  send,
  state,
  turn,
  watch,
} from "./page.js";
import { pickPicture } from "./picker.js";
import { PICTURES } from "./uploads.js";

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

/** @type {(settings?: Data) => string} */
function photoStyle(settings) {
  const { crop, background } = settings?.pictures ?? {};
  return crop === "head" ? "Heads" : background === "subject" ? "Cut out" : "Whole";
}

byId("photo-style").append(
  html("span", {}, "Photos:"),
  ...Object.entries(STYLES).map(([label, values]) =>
    button(label, () => turn("photos", photoStyle(state.settings), label, changesFor(values)), {
      role: "radio",
      title: label !== "Whole" && DOWNLOAD,
    }),
  ),
);

watch(["settings", "tiles"], ({ settings, tiles = [] }) => {
  const style = photoStyle(settings);
  const hasPhotos = tiles.some((/** @type {Data} */ { photo }) => photo && !photo.head);
  byId("photo-style").hidden = !hasPhotos && style === "Whole";
  for (const one of byId("photo-style").querySelectorAll("button")) {
    one.setAttribute("aria-checked", one.textContent === style);
  }
});

watch(["meter"], ({ meter }) => {
  const shown = meter.made;
  /** @type {(choice: Data) => HTMLElement} */
  const choiceButton = ({ cards, perCard, fillers, isChosen, changes }) =>
    button(
      [
        html("strong", {}, `${cards} cards`),
        html("small", {}, `${perCard} on each`),
        html("small", {}, fillers ? counted(fillers, "filler") : "no fillers"),
      ],
      () => turn("size", shown, [cards, perCard], changesFor(changes)),
      { role: "radio", "aria-checked": String(isChosen), "data-key": `size ${cards} ${perCard}` },
    );
  byId("meter").textContent = meter.text;
  byId("sizes").hidden = meter.choices.length < 2 && !(meter.choices.length && meter.spare.length);
  keepingFocus(byId("sizes"), () => byId("sizes").replaceChildren(...meter.choices.map(choiceButton)));
});

/** All the fillers are written down, so that the others stay as they are. @type {(tile: Data) => void} */
export function changeFiller(tile) {
  /** @type {(item: unknown, gesture?: string) => Promise<unknown>} */
  function put(item, gesture) {
    const items = state.tiles
      .filter((/** @type {Data} */ { filler }) => filler)
      .map((/** @type {Data} */ { key, filler }) => (key === tile.key ? item : filler));
    const named = items.filter((/** @type {Data} */ one) => one.builtin !== "shapes");
    const shapes = named.length < items.length ? [{ builtin: "shapes" }] : [];
    return change(changesFor({ "design.filler": [...named, ...shapes] }), gesture);
  }
  async function ownFile() {
    const [file, gesture] = [await chooseFile(PICTURES), newGesture()];
    const { path } = await send(`file?${queryFor({ name: file.name })}`, file, gesture);
    return put({ file: path }, gesture);
  }
  const shown = new Set(state.tiles.map((/** @type {Data} */ { typed }) => typed));
  pickPicture({
    title: `Another filler for “${tile.name}”`,
    choose(value) {
      const [, library = "builtin", name] = value.match(/^(?:(pictogram|draw):)?([\w#].*)$/) ?? [];
      return put(name && !value.includes("\u20e3") ? { [library]: name } : value);
    },
    isFree: ({ value }) => !shown.has(value),
    ownFile,
  });
}

watch(
  ["themes", "filler", "settings", "tiles"],
  ({ themes = [], filler = "", settings, tiles = [], meter }) => {
    const [first, ...others] = settings?.design.filler ?? [];
    const named = first && ((!others.length && (first.theme ?? first.builtin)) || "own");
    const choices = [
      ["", "Pictures that suit"],
      ...themes.map((/** @type {Data} */ { name }) => [name, `Theme: ${name}`]),
      ["classic", "The built-in pictures"],
      ["shapes", "Coloured shapes"],
    ];
    const chosen = (filler || named || "").toLowerCase();
    if (!choices.some(([value]) => value === chosen)) choices.push([chosen, "Your own choice"]);
    if (byId("filler").options.length !== choices.length) {
      byId("filler").replaceChildren(...choices.map(([value, label]) => html("option", { value }, label)));
    }
    byId("filler").value = byId("filler").dataset.shown = chosen;
    byId("filling").hidden = !filler && !tiles.some((/** @type {Data} */ { isFiller }) => isFiller);
    byId("filling").firstChild.textContent = meter?.hasOwn ? "Fill up with" : "Pictures";
  },
);

byId("filler").addEventListener("change", () => {
  const [filler, { order, cards, symbols_per_card: perCard }] = [byId("filler").value, state.settings];
  const item = { [["classic", "shapes"].includes(filler) ? "builtin" : "theme"]: filler };
  const suiting = order || cards || perCard ? "auto" : null;
  // A theme under `symbols` is changed where it stands.
  if (state.filler) send("filler", { filler }).catch(complain);
  else
    turn(
      "filler",
      byId("filler").dataset.shown,
      filler,
      changesFor({ "design.filler": filler ? item : suiting }),
    );
});
