// What was taken from a list and what was left out. A click on a row or a column changes that.
import { complain, dom, openDialog, send, sentence, toast, update } from "./page.js";

/** @typedef {import("./page.js").Data} Data */

const { html, button, counted } = dom;

/** @type {(answer: Data) => string[]} */
export const notesIn = ({ notes }) => notes.map((/** @type {Data} */ { message }) => sentence(message));

/** @type {(review: Data) => void} */
export function openReview({ name, items, columns, rows }) {
  /** @type {(label: string, checked: boolean) => HTMLInputElement} */
  const tick = (label, checked) => html("input", { type: "checkbox", "aria-label": label, checked });
  /** @type {HTMLInputElement[]} */
  const byColumn = columns.map((/** @type {Data} */ { title, isTaken }) => tick(`Column ${title}`, isTaken));
  /** @type {HTMLInputElement[]} */
  const byRow = rows.map((/** @type {Data} */ { number, why }) => tick(`Row ${number}`, !why));
  const headings = columns.map((/** @type {Data} */ { title, why }, /** @type {number} */ at) =>
    html("th", {}, html("label", {}, byColumn[at], title), why && html("small", { class: "quiet" }, why)),
  );
  /** @type {HTMLTableRowElement[]} */
  const lines = rows.map((/** @type {Data} */ { cells, why }, /** @type {number} */ at) =>
    html(
      "tr",
      { onclick: (/** @type {Event} */ { target }) => target !== byRow[at] && byRow[at].click() },
      html("td", {}, byRow[at]),
      cells.map((/** @type {string} */ cell) => html("td", {}, cell)),
      html("td", { class: "quiet" }, why),
    ),
  );
  /** @type {() => string[][]} */
  const chosen = () =>
    rows
      .filter((/** @type {Data} */ _, /** @type {number} */ at) => byRow[at].checked)
      .map((/** @type {Data} */ { cells }) =>
        cells.filter((/** @type {string} */ _, /** @type {number} */ at) => byColumn[at].checked),
      )
      .filter((/** @type {string[]} */ cells) => cells.some(Boolean));
  const use = () =>
    send("choice", { old: items, rows: chosen() }).then((answer) => {
      dialog.close();
      update({ review: null });
      toast([`The deck has ${counted(answer.count, "row")} of this list.`, ...notesIn(answer)].join(" "));
    }, complain);
  const confirm = button("", use, { class: "primary" });

  function draw() {
    for (const [row, line] of lines.entries())
      for (const [column, { checked }] of byColumn.entries())
        line.cells[column + 1].classList.toggle("out", !(checked && byRow[row].checked));
    const count = chosen().length;
    Object.assign(confirm, { textContent: `Use ${counted(count, "row")}`, disabled: !count });
  }

  const table = html(
    "table",
    { onchange: draw },
    html("thead", {}, html("tr", {}, html("th"), headings, html("th", {}, "Why it was left out"))),
    html("tbody", {}, lines),
  );
  const dialog = openDialog(
    `What was taken from ${name}`,
    "review",
    html("h2", {}, `What was taken from ${name}`),
    html("p", { class: "quiet" }, "Click a row or a column's title to take it or leave it out."),
    html("div", { class: "rows" }, table),
    html(
      "div",
      { class: "row" },
      confirm,
      button("Cancel", () => dialog.close(), { class: "end" }),
    ),
  );
  draw();
}
