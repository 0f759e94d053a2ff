// The table of words, each with its picture.
import { checkbox, select, within } from "./controls.js";
import { byId, chooseFile, complain, dom, isBeingTyped, keepingFocus, send, state, watch } from "./page.js";
import { openPicker, pictureButton, setPicture } from "./picker.js";
import { openReview } from "./review.js";
import { roving } from "./roving.js";
import { drawSprite } from "./scene.js";
import { addOnEnter, addTyped, LISTS, upload } from "./uploads.js";

/** @typedef {import("./page.js").Data} Data */

const { html, button } = dom;
const field = html("textarea", {
  id: "more-words",
  rows: 1,
  "aria-label": "More words",
  placeholder: "Type words with commas, or paste a column",
});
const [lists, head, body] = [html("div", { class: "lists" }), html("thead"), html("tbody")];
const empty = html(
  "p",
  { class: "quiet" },
  "Any number of words from three makes a deck. A second column can hold translations or answers.",
);
const refresh = roving(body, "tr");

/** @type {(tile: Data, change?: Data) => Promise<unknown>} */
export const changeRow = (tile, change = {}) =>
  // What the item is may change while this waits its turn.
  send("row", () => ({ ...tile.seen, ...change })).then(({ item }) => Object.assign(tile.seen, item));

/** @type {(tile: Data, width: number) => HTMLElement} */
function rowFor(tile, width) {
  const { cells, word, isEditable, picture, candidates } = tile.row;
  const inputs = Array.from({ length: width }, (_, column) =>
    html("input", {
      type: "text",
      value: cells[column] ?? "",
      readonly: !isEditable,
      "aria-label": `Row ${tile.place + 1}, column ${column + 1}`,
      "data-key": `cell ${tile.place} ${column}`,
      onchange: () => {
        const typed = inputs.map(({ value }) => value);
        changeRow(tile, typed.some((cell) => cell.trim()) ? { cells: typed } : {}).catch(complain);
      },
    }),
  );
  const pick = button(picture ? drawSprite(picture) : "+", () => openPicker(word), {
    class: `picture ${picture ? "" : "missing"}`,
    "aria-label": `${picture ? "Change the" : "Choose a"} picture for ${word}`,
    "data-key": `picture ${tile.place}`,
  });
  const guesses = candidates.map((/** @type {Data} */ one) =>
    pictureButton(one, () => setPicture(word, one.value), {
      class: "picture guess",
      title: `Use this: ${one.name}`,
    }),
  );
  const remove = button("×", () => changeRow(tile).catch(complain), {
    "aria-label": `Take out ${tile.name}`,
    "data-key": `remove ${tile.place}`,
    hidden: !isEditable,
  });
  return html(
    "tr",
    { class: tile.error ? "error" : tile.spare && "spare" },
    html("td", { class: "quiet" }, tile.spare ? "left over" : tile.place + 1),
    inputs.map((input) => html("td", {}, input)),
    html(
      "td",
      {},
      html(
        "div",
        { class: "row" },
        word && pick,
        guesses.length > 0 && html("small", { class: "quiet" }, "perhaps"),
        guesses,
      ),
    ),
    html("td", {}, remove),
  );
}

/** @type {(rows: Data[]) => HTMLElement[]} */
function listNotes(rows) {
  const firsts = new Map(rows.filter(({ list }) => list).map((tile) => [tile.list, tile]));
  return [...firsts].map(([name, { seen }]) =>
    html(
      "p",
      { class: "notice" },
      html("span", {}, `These words are read from ${name}.`),
      button("See what was taken", () => send("review", seen).then(openReview, complain)),
      button("Copy them in, to edit them here", () => send("inline", seen).catch(complain)),
    ),
  );
}

/** For the list that was added last, while its words are there. @type {(rows: Data[]) => HTMLElement[]} */
function addedNote(rows) {
  const { review } = state;
  const items = new Set(review?.items.map((/** @type {unknown} */ item) => JSON.stringify(item)));
  if (!rows.some(({ seen }) => items.has(JSON.stringify(seen.was)))) return [];
  const see = button("See what was taken", () => openReview(review));
  return [html("p", { class: "notice" }, html("span", {}, `Words were added from ${review.name}.`), see)];
}

/** @type {(cell: HTMLInputElement) => void} */
function startTyping(cell) {
  cell.focus();
  cell.select();
}

function draw() {
  // A redraw would take half a word away. The change that follows the typing brings another.
  if (isBeingTyped(document.activeElement) && body.contains(document.activeElement)) return;
  // Older words would come back, and an edit of them would be refused.
  if (state.saving || state.listed !== state.file?.revision) return;
  /** @type {Data[]} */
  const rows = (state.tiles ?? []).filter((/** @type {Data} */ { row }) => row);
  const filled = Math.max(1, ...rows.map(({ row }) => row.cells.length));
  const width = Math.max(filled, rows.some(({ row }) => row.isEditable) ? 2 : 1);
  const headings = Array.from({ length: width }, (_, column) => {
    const remove = () => send("column", { column }).catch(complain);
    const canRemove = filled > 1 && rows.some(({ row }) => row.isEditable);
    const label = column ? "Translation or answer" : "Word";
    return html(
      "th",
      {},
      label,
      canRemove && button("×", remove, { "aria-label": `Remove column ${column + 1}` }),
    );
  });
  empty.hidden = rows.length > 0;
  head.replaceChildren(
    ...(rows.length ? [html("tr", {}, html("th"), headings, html("th", {}, "Picture"), html("th"))] : []),
  );
  lists.replaceChildren(...listNotes(rows), ...addedNote(rows));
  keepingFocus(body, () => body.replaceChildren(...rows.map((tile) => rowFor(tile, width))));
  refresh();
}

const options = html("div", { class: "row options" });
within(options, () => {
  select("Language", "text.language", (/** @type {Data} */ { languages = [] }) => [
    ["", "As the rules"],
    ...languages,
  ]);
  const drawn = {
    dots: "Dots",
    tenframe: "Ten frames",
    tally: "Tallies",
    clock: "Clocks",
    pie: "Fraction pies",
    bar: "Fraction bars",
  };
  const pictures = [
    ["false", "None"],
    ["true", "Beside the words"],
    ["only", "Instead of the words"],
    ...Object.entries(drawn),
  ];
  select("Pictures", "text.illustrate", pictures, {
    write: (/** @type {string} */ value) => (value === "false" ? null : value === "true" || value),
  });
  checkbox("Two piles", "design.faces", {
    read: (/** @type {string} */ faces) => faces === "split",
    write: (/** @type {boolean} */ on) => (on ? "split" : null),
  }).title = "Half the cards show pictures and half show words, so that every match is between the two";
});
byId("table").append(
  html(
    "div",
    { class: "joined" },
    field,
    button("Add words", () => addTyped(field)),
    button("Open a list…", () => chooseFile(LISTS).then((file) => upload([file]))),
  ),
  options,
  lists,
  empty,
  html("table", {}, head, body),
);
addOnEnter(field);
watch(["tiles", "listed", "saving", "review"], draw);
body.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  const { key, isComposing, target } = event;
  if (key !== "Enter" || isComposing || !(target instanceof HTMLInputElement)) return;
  event.preventDefault();
  const column = /** @type {HTMLTableCellElement} */ (target.closest("td")).cellIndex;
  startTyping(target.closest("tr")?.nextElementSibling?.children[column].querySelector("input") ?? field);
});
body.addEventListener("focusout", () => setTimeout(() => body.contains(document.activeElement) || draw()));
