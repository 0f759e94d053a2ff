// Which view the middle of the page shows, and leading the user to a control.
import { byId, keyed, state, update, watch } from "./page.js";

/** @type {HTMLButtonElement[]} */
const tabs = [...byId("views").children];

/** @type {(view: string) => void} */
export const showView = (view) => update({ view, welcomed: true });

/** Opens whatever hides the control for a key of the config. @type {(key: string) => boolean} */
export function showControl(key) {
  const control = keyed(key);
  if (control?.closest("#table")) showView("table");
  control?.closest("details")?.setAttribute("open", "");
  control?.focus();
  return Boolean(control);
}

watch(["view", "welcomed", "own", "file"], ({ view = "cards", welcomed, own, file }) => {
  const isNew = !welcomed && own === false && !file?.text.trim();
  const losesFocus = !isNew && byId("welcome").contains(document.activeElement);
  byId("welcome").hidden = !isNew;
  if (losesFocus) tabs[0].focus();
  for (const tab of tabs) {
    tab.setAttribute("aria-pressed", String(!isNew && tab.dataset.view === view));
    byId(String(tab.dataset.view)).hidden = isNew || tab.dataset.view !== view;
  }
  byId("finding").hidden = byId("deck-actions").hidden = byId("cards").hidden;
  if (state.shownView !== view) update({ shownView: view });
});

for (const tab of tabs) tab.addEventListener("click", () => showView(String(tab.dataset.view)));
for (const skip of byId("skips").children) {
  skip.addEventListener("click", () => byId(skip.dataset.skip).querySelector("summary, button").focus());
}
