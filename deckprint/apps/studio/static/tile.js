// The dialog in which one symbol is renamed, cropped or taken out.
import { complain, dom, send, sentence, state, toast, watch } from "./api.js";
import { travel } from "./history.js";
import { replaceSymbol } from "./lock.js";
import { remedyButton } from "./messages.js";
import { changesFor, isBeingTyped, keepingFocus, openDialog, queryFor, turn } from "./page.js";
import { PhotoEditor } from "./photo.js";
import { openPicker } from "./picker.js";
import { drawSprite } from "./scene.js";
import { swapLeftOver } from "./supply.js";
import { changeRow } from "./words.js";

const { html, button } = dom;
const LOOKS = {
  "Like the others": { background: null, crop: null },
  Whole: { background: "keep", crop: "none" },
  Circle: { background: "keep", crop: "circle" },
  Square: { background: "keep", crop: "square" },
  "Cut out": { background: "subject", crop: "none" },
  "Cut out anyway": { background: "subject", crop: "none", doubtful: "cut" },
  Head: { background: null, crop: "head" },
  "Without its plain ground": { background: "remove", crop: "none" },
};
let redraw = null;

const field = (label, input) => html("label", { class: "control" }, html("span", {}, label), input);

async function takeOut(tile) {
  if (tile.override) await send("settings", { changes: [{ keys: ["pictures", "overrides", tile.override, "skip"], value: true }] });
  else if (tile.isFiller) await swapLeftOver(tile);
  else await changeRow(tile);
  toast(`Took out “${tile.name}”.`, { label: "Undo", run: () => travel("undo") });
}

function lookControls(tile) {
  const own = state.settings.pictures.overrides[tile.override] ?? {};
  const isChosen = ({ background, crop, doubtful }) => own.doubtful === "cut" ? Boolean(doubtful)
    : !doubtful && (own.crop ?? null) === crop && (crop === "head" || (own.background ?? null) === background);
  const within = ["pictures", "overrides", tile.override];
  const shown = Object.keys(LOOKS).findLast((name) => isChosen(LOOKS[name])) ?? "Like the others";
  const onchange = ({ target }) => turn(`look ${tile.key}`, shown, target.value, changesFor({ doubtful: null, ...LOOKS[target.value] }, within));
  const looks = html("select", { onchange, "data-key": "look" }, Object.entries(LOOKS).map(([name, look]) => html("option", { selected: isChosen(look) }, name)));
  const largest = html("input", { type: "checkbox", checked: tile.look.rank === "largest", "data-key": "rank", onchange: ({ target: { checked } }) => turn(`rank ${tile.key}`, !checked, checked, changesFor({ rank: checked ? "largest" : null }, within)) });
  return [tile.photo && !tile.photo.head && field("Show", looks), !state.locked && field("Always largest", largest)];
}

export function openTile(tile) {
  const [picture, notes, controls] = [html("div", { class: "cutout large" }), html("div", { class: "notes" }), html("div", { class: "notes" })];
  const isEditable = Boolean(tile.override) || tile.item !== null;
  const rename = ({ target: { value } }) => {
    if (tile.override) turn(`name ${tile.key}`, tile.name, value.trim(), changesFor({ name: value.trim() || null }, ["pictures", "overrides", tile.override]));
    else if (value.trim()) changeRow(tile, tile.row?.isEditable ? { cells: [value, ...tile.row.cells.slice(1)] } : { name: value.trim() }).catch(complain);
  };
  const name = html("input", { type: "text", onchange: rename });
  const closing = (run) => () => (dialog.close(), run(tile).catch(complain));
  const asGroup = ({ value }) => send(`group?${queryFor({ value })}`, {});
  const canSwap = () => !state.locked && !tile.isFiller && state.meter.spare.length > 0;
  const side = html("div", { class: "side" }, picture, notes,
    isEditable ? field(tile.row ? "Word" : "Name", name) : tile.list && html("p", { class: "quiet" }, `This comes from ${tile.list}. To edit it here, copy the list in under Words.`),
    controls,
    html("div", { class: "row" },
      tile.row?.word && button("Choose a picture…", () => openPicker(tile.row.word)),
      canSwap() && button(tile.spare ? "Put it in the deck" : "Leave it over", closing(swapLeftOver)),
      !tile.spare && !state.problems?.length && button("Replace…", closing(replaceSymbol)),
      tile.photo && !tile.photo.head && button("A symbol for each face", closing(asGroup))),
    html("div", { class: "row ends" }, (isEditable || tile.isFiller) && button("Take out", closing(takeOut), { class: "danger" }), button("Done", () => dialog.close(), { class: "primary end" })));
  const stage = tile.photo && !tile.error && html("div", { class: "stage" });
  const dialog = openDialog(`Edit ${tile.name}`, stage ? "wide" : "", side);
  const editor = stage && (dialog.prepend(stage), PhotoEditor.open(tile).then((opened) => (stage.append(opened.element), opened), complain));
  redraw = ({ tiles }) => {
    tile = tiles.find((other) => (tile.item !== null ? other.item === tile.seen.index : other.key === tile.key)) ?? tile;
    picture.replaceChildren(...tile.faces.map(drawSprite));
    if (!isBeingTyped(name) && !state.saving) name.value = tile.row?.cells[0] ?? tile.name;
    const notice = (kind) => (message) => html("p", { class: `notice ${kind}` }, sentence(message));
    keepingFocus(side, () => {
      const remedies = tile.remedies.length ? [html("div", { class: "row" }, tile.remedies.map(remedyButton))] : [];
      const noModel = tile.photo && state.problems?.find(({ code }) => ["model-unavailable", "no-model-runtime"].includes(code));
      notes.replaceChildren(...[tile.error ?? noModel?.message].filter(Boolean).map(notice("error")), ...tile.warnings.map(notice("warning")), ...remedies);
      controls.replaceChildren(...(tile.override ? lookControls(tile).filter(Boolean) : []));
    });
    editor?.then?.((opened) => opened?.show(tile));
  };
  dialog.addEventListener("close", () => (redraw = null));
  redraw(state);
}

watch(["tiles", "settings", "problems"], (changed) => redraw?.(changed));
