// Undo and redo. The server keeps the steps.
import { flush } from "./editor.js";
import { byId, complain, isBeingTyped, send, state, watch } from "./page.js";

/** @type {(way: string) => Promise<unknown>} */
export async function travel(way) {
  await flush();
  await state.uploads;
  return send(way, {}).catch(complain);
}

for (const way of ["undo", "redo"]) {
  byId(way).addEventListener("click", () => travel(way));
  watch(["history", "lost"], ({ history, lost }) => {
    const hadFocus = document.activeElement === byId(way);
    byId(way).disabled = Boolean(lost) || !history?.[way];
    if (hadFocus && byId(way).disabled) byId(way === "undo" ? "redo" : "undo").focus();
  });
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  // Half a word in a field is the field's own to undo.
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  if (isBeingTyped(event.target) && /** @type {HTMLInputElement} */ (event.target).value) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "redo" : "undo");
});
