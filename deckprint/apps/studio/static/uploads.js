// Taking in whatever is chosen, dropped, pasted or typed.
import {
  byId,
  change,
  changesFor,
  complain,
  dom,
  newGesture,
  queryFor,
  send,
  state,
  toast,
  update,
} from "./page.js";
import { notesIn } from "./review.js";
import { showView } from "./views.js";

/** @typedef {import("./page.js").Data} Data */

export const PICTURES = "image/*,.heic,.heif,.svgz";
export const LISTS = ".xlsx,.xlsm,.xls,.ods,.docx,.csv,.tsv,.txt,.md,.apkg";
const PASTED = "pasted.txt";
const MOST_BYTES = 100e6;
const LITTER = /^(\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/i;

/** @type {(file: File) => boolean} */
const isList = ({ name }) => LISTS.split(",").some((ending) => name.toLowerCase().endsWith(ending));

/** @type {(file: File) => boolean} */
const isPicture = ({ name, type }) => type.startsWith("image/") || /\.(hei[cf]|svgz)$/i.test(name);

const BUILT_IN_GO = "Your own symbols take the place of the built-in pictures.";
const KEEP_BUILT_IN = {
  label: "Keep them too",
  run: () => send("filler", { filler: "classic" }).catch(complain),
};

/** @type {(answer: Data) => void} */
function announce({ replaces_built_in: replaces }) {
  if (replaces) toast(BUILT_IN_GO, KEEP_BUILT_IN);
}

/** Someone who starts from words wants pictures for them. @type {(answer: Data, gesture: string) => unknown} */
const illustrateIfFirst = (answer, gesture) =>
  answer.replaces_built_in &&
  state.view === "table" &&
  change(changesFor({ "text.illustrate": true }), gesture);

/** @type {(file: File, gesture: string) => Promise<void>} */
async function addList(file, gesture) {
  const answer = await send(`list?${queryFor({ name: file.name })}`, file, gesture);
  showView("table");
  await illustrateIfFirst(answer, gesture);
  update({ review: file.name === PASTED ? { ...answer.review, name: "what you pasted" } : answer.review });
  const notes = [...notesIn(answer), ...(answer.replaces_built_in ? [BUILT_IN_GO] : [])];
  toast(
    [`Added ${dom.counted(answer.count, "row")}.`, ...notes].join(" "),
    answer.replaces_built_in ? KEEP_BUILT_IN : null,
  );
}

/** Downloads and undo wait for `state.uploads`. @type {(chosen: File[], route?: string) => Promise<void>} */
export function upload(chosen, route = "pictures") {
  const [wanted, gesture] = [chosen.filter(({ name }) => !LITTER.test(name)), newGesture()];
  if (!wanted.length) toast("There are no files in that folder.", null, "error");
  // A list that merely lies among photos, such as notes.txt, may be anything.
  const strays = wanted.some(isPicture) ? wanted.filter(isList) : [];
  const files = wanted.filter((file) => !strays.includes(file));
  const showsBuiltIn = byId("welcome").hidden;
  state.uploads = Promise.resolve(state.uploads).then(async () => {
    // A refusal stays until it is dismissed, or its file is tried again.
    const names = files.map(({ name }) => name);
    update({
      refused: (state.refused ?? []).filter((/** @type {Data} */ { name }) => !names.includes(name)),
    });
    for (const [done, file] of files.entries()) {
      update({ uploading: { task: "Adding pictures", done, total: files.length } });
      try {
        if (file.size > MOST_BYTES)
          throw new Error(`this is over the limit of ${MOST_BYTES / 1e6} MB; use a smaller file`);
        if (isList(file)) await addList(file, gesture);
        else
          await send(`${route}?${queryFor({ name: file.name })}`, file, gesture).then(
            showsBuiltIn && announce,
          );
      } catch (error) {
        const message = `${file.name}: ${/** @type {Error} */ (error).message}`;
        update({ refused: [...state.refused, { message, name: file.name, isOptional: true }] });
      }
    }
    update({ uploading: null });
    if (strays.length)
      toast(`Only the pictures were added, not ${strays.map(({ name }) => name).join(" or ")}.`, {
        label: "Add the words too",
        run: () => upload(strays),
      });
  });
  return state.uploads;
}

/** The field is emptied at once, so that a second click adds nothing and further typing is kept. @type {(field: HTMLTextAreaElement) => Promise<unknown>} */
export async function addTyped(field) {
  const [typed, gesture] = [field.value.trim(), newGesture()];
  if (!typed) return;
  field.value = "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
  try {
    if (typed.includes("\n")) return await addList(new File([typed], PASTED), gesture);
    const answer = await send("words", { typed }, gesture);
    announce(answer);
    await illustrateIfFirst(answer, gesture);
  } catch (error) {
    field.value = `${typed}${field.value && ", "}${field.value}`;
    complain(error);
  }
}

/** Enter adds what is typed, and Shift+Enter starts a new line. @type {(field: HTMLTextAreaElement) => void} */
export function addOnEnter(field) {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    addTyped(field);
  });
  field.addEventListener("input", () => {
    field.rows = Math.min(5, field.value.split("\n").length);
  });
}
