// The dialog in which one symbol is renamed, cropped or taken out.
import { complain, dom, send, sentence, setSetting, state, toast, watch } from "./api.js";
import { drawSprite } from "./scene.js";

const { html, button } = dom;
let redraw = null;

const field = (label, input) => html("label", { class: "control" }, html("span", {}, label), input);
const override = (tile, key, value) => setSetting(["pictures", "overrides", tile.override, key], value);
// An item is known by its place in the list, so the server checks that the list is still the one shown.
const changeItem = (tile, value) => send("item", { index: tile.item, revision: state.previewed, value });

async function takeOut(tile) {
  let run = () => override(tile, "skip", null);
  if (tile.override) await send("setting", { keys: ["pictures", "overrides", tile.override, "skip"], value: true });
  else {
    const { old } = await changeItem(tile, null);
    run = () => send("restore", { index: tile.item, value: old }).catch(complain);
  }
  toast(`Took out “${tile.name}”.`, { label: "Undo", run });
}

function lookControls(tile) {
  const { look } = tile;
  const select = (key, choices) => html("select", { onchange: ({ target }) => override(tile, key, target.value) },
    choices.map(([value, label]) => html("option", { value, selected: value === look[key] }, label)));
  const slider = (min, max, value, save) =>
    html("input", { type: "range", min, max, step: 0.05, value, onchange: ({ target }) => save(Number(target.value)) });
  const focus = [...look.focus];
  const moveFocus = (axis) => (value) => ((focus[axis] = value), override(tile, "focus", [...focus]));
  return [
    field("Background", select("background", [["auto", "Automatic"], ["keep", "Keep"], ["remove", "Remove"], ["subject", "Cut out the subject"]])),
    field("Crop", select("crop", [["none", "None"], ["circle", "Circle"], ["square", "Square"], ["head", "Head"]])),
    field("Zoom", slider(1, 4, look.zoom, (zoom) => override(tile, "zoom", zoom))),
    field("Left or right", slider(0, 1, focus[0], moveFocus(0))),
    field("Up or down", slider(0, 1, focus[1], moveFocus(1))),
  ];
}

export function openTile(tile) {
  const [picture, notes] = [html("div", { class: "cutout large" }), html("div", {})];
  const isEditable = Boolean(tile.override) || tile.item !== null;
  const rename = ({ target: { value } }) => {
    if (tile.override) override(tile, "name", value.trim() || null);
    else if (value.trim()) changeItem(tile, value.trim()).catch(complain);
  };
  const remove = () => (dialog.close(), takeOut(tile).catch(complain));
  const dialog = dom.showDialog(`Edit ${tile.name}`, picture, notes,
    isEditable ? field(tile.kind === "text" ? "Word" : "Name", html("input", { type: "text", value: tile.name, onchange: rename }))
      : html("p", { class: "quiet" }, "This symbol comes from a list file. Edit it there, and the page will follow."),
    tile.override && lookControls(tile),
    html("div", { class: "row ends" }, isEditable && button("Take out", remove, { class: "danger" }), button("Done", () => dialog.close(), { class: "primary" })));
  redraw = ({ tiles }) => {
    const now = tiles.find((other) => (tile.override ? other.override === tile.override : tile.item !== null ? other.item === tile.item : other.value === tile.value)) ?? tile;
    picture.replaceChildren(...now.faces.map(drawSprite));
    const notice = (kind) => (message) => html("p", { class: `notice ${kind}` }, sentence(message));
    notes.replaceChildren(...[now.error].filter(Boolean).map(notice("error")), ...now.warnings.map(notice("warning")));
  };
  dialog.addEventListener("close", () => (redraw = null));
  redraw(state);
}

watch(["tiles"], (changed) => redraw?.(changed));
