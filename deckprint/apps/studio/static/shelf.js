// The list of symbols, and adding to it.
import { byId, complain, dom, send, state, watch } from "./api.js";
import { keepingFocus } from "./page.js";
import { roving } from "./roving.js";
import { drawSprite } from "./scene.js";
import { changeFiller } from "./supply.js";
import { openTile } from "./tile.js";
import { addOnEnter, addTyped, LISTS, PICTURES, upload } from "./uploads.js";

const { html, button } = dom;
const picker = dom.filePicker(`${PICTURES},${LISTS}`, upload);
const refreshStops = roving(byId("tiles"), "li");
const urgency = (tile) => (tile.error ? 3 : tile.remedies.length && tile.photo ? 2 : tile.warnings.length ? 1 : 0);

function tileFor(tile) {
  const messages = [tile.error, ...tile.warnings].filter(Boolean);
  const picture = html("span", { class: "cutout" }, tile.faces.length ? tile.likeness.map(drawSprite) : "?");
  const label = [picture, html("span", { class: "name" }, tile.name), (tile.spare || tile.isFiller && state.meter?.hasOwn) && html("small", {}, tile.spare ? "left over" : "filler")];
  const kind = tile.error ? "error" : messages.length ? "warning" : "";
  return html("li", { class: `${kind} ${tile.spare ? "spare" : ""}` },
    button(label, () => (tile.filler ? changeFiller(tile) : openTile(tile)), { "aria-label": `Edit ${tile.name}`, "data-key": tile.key, title: [tile.name, ...messages].join("\n") }));
}

watch(["tiles"], ({ tiles }) => {
  const list = byId("tiles");
  keepingFocus(list, () => list.replaceChildren(...tiles.toSorted((a, b) => urgency(b) - urgency(a)).map(tileFor)));
  refreshStops();
});

watch(["settings"], ({ settings }) => {
  byId("tiles").style.setProperty("--card", settings.card.background);
  const names = Object.keys(settings.pictures.overrides).filter((name) => settings.pictures.overrides[name].skip);
  const restore = (name) => button(`Put back ${name}`, () => send("put-back", { name }).catch(complain), { "data-key": `put back ${name}` });
  const place = byId("taken-out");
  keepingFocus(place, () => place.replaceChildren(...(names.length ? [html("h3", {}, "Taken out"), ...names.map(restore)] : [])));
});

document.body.append(picker);
byId("choose").addEventListener("click", () => picker.click());
byId("add-words").addEventListener("click", () => addTyped(byId("words")));
addOnEnter(byId("words"));
dom.receiveFiles(upload);
