// Controls for the common settings. Each writes one key, and shows what the config says.
import { byId, dom, setSetting, state, watch } from "./api.js";

const { html } = dom;
const fieldset = byId("controls");
const refreshers = [];
const at = (settings, key) => key.split(".").reduce((value, name) => value?.[name], settings);
const millimetres = (length) => Number(length.toFixed(2));
const options = (choices) => choices.map(([value, label]) => html("option", { value }, label));

// `read` turns the setting into the control's value, and `write` turns that back; null removes the key.
function control(label, key, input, { read = (value) => value, write = (value) => value, when = () => true, live } = {}) {
  const property = input.type === "checkbox" ? "checked" : "value";
  const row = html("label", { class: "control" }, html("span", {}, label), input);
  let timer;
  const save = () => {
    clearTimeout(timer);
    timer = null;
    setSetting(key.split("."), write(input[property]));
  };
  input.addEventListener("change", save);
  if (live) input.addEventListener("input", () => (clearTimeout(timer), (timer = setTimeout(save, 120))));
  refreshers.push((settings) => {
    row.hidden = !when(settings);
    const isBeingUsed = input === document.activeElement && (input.type === "text" || timer || state.saving || input.matches(":active"));
    if (!isBeingUsed && !row.hidden) input[property] = read(at(settings, key), input);
  });
  fieldset.append(row);
  return input;
}

function select(label, key, choices, settings = {}) {
  const read = (value, input) => {
    const text = String(value ?? "");
    if (![...input.options].some((option) => option.value === text)) input.append(...options([[text, text]]));
    return text;
  };
  return control(label, key, html("select", {}, options(choices)), { read, write: (value) => value || null, ...settings });
}

const same = (...names) => names.map((name) => [name, name[0].toUpperCase() + name.slice(1)]);
const text = (label, key, settings) => control(label, key, html("input", { type: "text" }), { write: (value) => value.trim() || null, ...settings });
const color = (label, key, settings) => control(label, key, html("input", { type: "color" }), { live: true, ...settings });
const checkbox = (label, key, settings) => control(label, key, html("input", { type: "checkbox" }), settings);
const slider = (label, key, range, settings) => control(label, key, html("input", { type: "range", ...range }), { live: true, write: Number, ...settings });
const hasBorder = ({ card }) => card.border?.width > 0;

text("Name", "name");
const deckSize = select("Deck size", "order", [], { when: () => state.meter?.sizes.length > 0 });
select("Shape", "card.shape", same("circle", "square", "rectangle", "hexagon", "pentagon"));
text("Card size", "card.size", { read: (sides) => `${[...new Set(sides.map(millimetres))].join("x")}mm` });
color("Card colour", "card.background");
checkbox("Border", "card.border", { read: (border) => border?.width > 0, write: (on) => (on ? { color: "#3547b8", width: "2.5mm" } : null) });
color("Border colour", "card.border.color", { when: hasBorder });
slider("Airiness", "layout.fill", { min: 0, max: 70, step: 5 }, { read: (fill) => 100 - 100 * fill, write: (air) => (100 - air) / 100 });
slider("Rotation", "layout.rotation", { min: 0, max: 360, step: 30 });
select("Paper", "sheet.paper", same("A4", "Letter", "A3", "Legal", "Tabloid", "SRA3"));
checkbox("Back", "back", { read: Boolean, write: (on) => on || null });
color("Back colour", "back.color", { when: ({ back }) => back });
select("Printer flips", "back.duplex", [["long-edge", "On the long edge"], ["short-edge", "On the short edge"], ["fold", "No: I will fold"]], { when: ({ back }) => back });
const shop = select("Print shop", "print.shop", [["none", "None: print at home"]]);
select("Crop photos", "pictures.crop", [["none", "No"], ["circle", "To circles"], ["square", "To squares"], ["head", "To heads"]]);
checkbox("Card numbers", "card.numbers", { write: (on) => on || null }).title = "Tiny numbers, to tell which card is lost";
checkbox("Use left-overs", "design.leftovers", { read: (use) => use === "decoys", write: (on) => (on ? "decoys" : null) })
  .title = "Each left-over picture goes on one card, where it matches nothing";
fieldset.append(html("p", { class: "quiet" }, "Extras, all in “Everything (.zip)”:"));
for (const [extra, label] of same("legend", "rules", "title", "box", "label")) {
  const write = (on) => [...state.settings.extras.filter((other) => other !== extra), ...(on ? [extra] : [])];
  checkbox(label, "extras", { read: (extras) => extras.includes(extra), write });
}

function refresh({ settings, meter, shops = [] }) {
  const sizes = (meter?.sizes ?? []).map(({ order, cards, perCard }) => [order, `${cards} cards of ${perCard}`]);
  if (deckSize.options.length !== sizes.length + 1) deckSize.replaceChildren(...options([["", "As large as possible"], ...sizes]));
  if (shop.options.length === 1) shop.append(...options(shops));
  if (settings) for (const refresher of refreshers) refresher(settings);
}

watch(["settings", "meter", "shops"], refresh);
// A control must not save over text that is still being typed.
watch(["unsaved", "lost"], ({ unsaved, lost, saving }) => (fieldset.disabled = Boolean(lost || (unsaved && !saving && document.activeElement.id !== "yaml"))));
