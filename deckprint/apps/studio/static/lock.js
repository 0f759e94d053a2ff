// Locking the deck, and replacing a symbol in its places.
import { travel } from "./history.js";
import { byId, chooseFile, complain, dom, queryFor, send, state, toast, watch } from "./page.js";
import { PICTURES } from "./uploads.js";

/** @typedef {import("./page.js").Data} Data */

const changedButton = /** @type {HTMLElement} */ (document.querySelector("[data-download=changed]"));

/** @type {(locked: boolean, news: string) => Promise<unknown>} */
const lock = (locked, news) => send("lock", { locked }).then(() => toast(news), complain);

/** An open deck is locked first, so that no other symbol moves. @type {(tile: Data) => Promise<unknown>} */
export async function replaceSymbol({ typed, override, item, seen, name }) {
  const file = await chooseFile(PICTURES);
  const news = `${state.locked ? "" : "The deck is now locked. "}${file.name} takes the places of “${name}”.`;
  const query = queryFor({ name: file.name, old: typed, override, item: seen?.index, whole: item !== null });
  const undo = { label: "Undo", run: () => travel("undo") };
  return send(`replace?${query}`, file).then(() => toast(news, undo), complain);
}

byId("lock").addEventListener("click", () =>
  state.locked
    ? lock(false, "Unlocked. The cards may now be laid out anew.")
    : lock(true, "Locked. A picture that you replace takes the old one's places, and nothing else moves."),
);
byId("approve").addEventListener("click", () => {
  byId("lock").focus();
  lock(true, "The changed cards are now part of the locked deck.");
});

watch(["locked", "changed", "problems"], ({ locked, changed = [], problems = [] }) => {
  byId("lock").textContent = locked ? "Unlock deck" : "Lock deck";
  byId("lock").disabled = !locked && problems.length > 0;
  byId("reshuffle").hidden = Boolean(locked);
  changedButton.hidden = byId("approve").hidden = !locked || !changed.length || problems.length > 0;
  changedButton.textContent = `Download ${dom.counted(changed.length, "changed card")}`;
});
