// Controls for the common settings. Each writes one key, and shows what the config says.
import { byId, dom, send, sentence, state, watch } from "./api.js";
import { chooseFileFor, isBeingTyped, newGesture } from "./page.js";

const { html, button } = dom;
const fieldset = byId("controls");
const refreshers = [];
let container = fieldset;
const at = (settings, key) => key.split(".").reduce((value, name) => value?.[name], settings);
const options = (choices) => choices.map(([value, label]) => html("option", { value }, label));

// `read` turns the setting into the control's value, and `write` turns that back; null removes the key.
function control(label, key, input, { read = (value) => value, write = (value) => value, when = () => true, live, changes, unit } = {}) {
  const property = input.type === "checkbox" ? "checked" : "value";
  const [shown, mistake] = [unit !== undefined && html("output", { "aria-hidden": "true" }), html("small", { class: "bad", role: "alert" })];
  const row = html("label", { class: "control" }, html("span", {}, label), input, shown, mistake);
  const showValue = () => shown && (shown.textContent = `${input.value}${unit}`);
  let timer;
  let was;
  let gesture = newGesture();
  input.dataset.key = key;
  const save = ({ type } = {}) => {
    clearTimeout(timer);
    timer = null;
    const body = { changes: changes?.(input[property]) ?? [{ keys: key.split("."), value: write(input[property]) }], checked: ["text", "number"].includes(input.type) };
    body.turn = { control: `${key} ${label}`, shown: was ?? null, chosen: (was = input[property]) };
    send("settings", body, gesture).then(() => (mistake.textContent = ""), (error) => (mistake.textContent = sentence(error.message)));
    if (type === "change") gesture = newGesture();
  };
  input.addEventListener("change", save);
  if (live) input.addEventListener("input", () => (showValue(), clearTimeout(timer), (timer = setTimeout(save, 120))));
  refreshers.push((settings) => {
    row.hidden = !when(settings);
    const isBeingUsed = input === document.activeElement && (isBeingTyped(input) || timer || state.saving || input.matches(":active"));
    if (isBeingUsed || row.hidden) return;
    input[property] = read(at(settings, key), input) ?? "";
    was = input[property];
    mistake.textContent = "";
    showValue();
  });
  container.append(row);
  return input;
}

// `choices` may be a function of the state.
export function select(label, key, choices, settings = {}) {
  const read = (value, input) => {
    const text = settings.shows?.(value) ?? String(value ?? "");
    const offered = typeof choices === "function" ? choices(state) : choices;
    const all = offered.some(([own]) => String(own) === text) ? offered : [...offered, [text, text]];
    if (input.textContent !== all.map(([, name]) => name).join("")) input.replaceChildren(...options(all));
    return text;
  };
  return control(label, key, html("select"), { read, write: (value) => value || null, ...settings });
}

export const text = (label, key, settings) => control(label, key, html("input", { type: "text" }), { write: (value) => value.trim() || null, ...settings });
export const number = (label, key, range, settings) => control(label, key, html("input", { type: "number", ...range }), { write: (value) => (value ? Number(value) : null), ...settings });
export const color = (label, key, settings) => control(label, key, html("input", { type: "color" }), { live: true, ...settings });
export const checkbox = (label, key, settings) => control(label, key, html("input", { type: "checkbox" }), { write: (on) => on || null, ...settings });
export const slider = (label, key, { unit, ...range }, settings) => control(label, key, html("input", { type: "range", ...range }), { live: true, write: Number, unit, ...settings });

export function file(label, key, accept, removedKey = key, { when = (settings) => Boolean(settings) } = {}) {
  const choose = button("", () => chooseFileFor(key.split("."), accept), { class: "name", "data-key": key });
  const remove = button("×", () => (choose.focus(), send("settings", { changes: [{ keys: removedKey.split("."), value: null }] })), { "aria-label": `Remove: ${label}` });
  const row = html("div", { class: "control" }, html("span", {}, label), html("div", { class: "joined" }, choose, remove));
  refreshers.push((settings) => {
    const value = at(settings, key);
    const name = (value?.guess ?? value?.file ?? value?.builtin ?? value)?.split?.("/").at(-1);
    row.hidden = !when(settings);
    remove.hidden = !value;
    choose.textContent = name ?? "Choose…";
    choose.setAttribute("aria-label", `${label}: ${name ?? "choose a file"}`);
  });
  container.append(row);
}

// `fill` makes the controls that go there.
export function within(element, fill) {
  container = element;
  fill();
  container = fieldset;
}

export function group(title, summarise, fill) {
  const values = html("span", { class: "quiet name" });
  const details = html("details", { name: "settings", open: title === "Cards" }, html("summary", {}, html("strong", {}, title), values));
  refreshers.push((settings) => (values.textContent = summarise(settings)));
  fieldset.append(details);
  within(details, fill);
}

// Settings from before the last change would turn a control back for a moment.
function refresh({ settings, configured, file, saving }) {
  if (settings && !saving && configured === file?.revision) for (const refresher of refreshers) refresher(settings);
}

watch(["settings", "configured", "meter", "shops", "previewed"], refresh);
// A control must not save over text that is still being typed.
watch(["unsaved", "lost"], ({ unsaved, lost, saving }) => (fieldset.disabled = Boolean(lost || (unsaved && !saving && document.activeElement.id !== "yaml"))));
