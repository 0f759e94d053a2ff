// The YAML text. It saves as one types, but only over the version that one started from.
import { byId, dom, send, sentence, state, update, watch } from "./api.js";

const { html, button } = dom;
const [area, gutter, conflict] = ["yaml", "gutter", "conflict"].map(byId);
const PAUSE = 200;
let base = { text: "", revision: "" };
let timer;
let refused = [];
let inFlight = 0;

function adopt(file) {
  base = file;
  if (area.value !== file.text) {
    const { selectionStart, scrollTop } = area;
    area.value = file.text;
    Object.assign(area, { selectionStart, selectionEnd: selectionStart, scrollTop });
  }
  conflict.hidden = true;
  refused = [];
  update({ unsaved: false });
}

export async function flush() {
  clearTimeout(timer);
  if (!state.unsaved || !conflict.hidden) return;
  inFlight += 1;
  try {
    base = await send("text", () => ({ text: area.value, revision: base.revision }));
    refused = [];
  } catch (error) {
    conflict.hidden = error.status !== 409;
    refused = error.status === 409 ? [] : error.problems;
  }
  inFlight -= 1;
  update({ unsaved: area.value !== base.text });
}

function goTo(line) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  area.scrollTop = gutter.children[line - 1]?.offsetTop - gutter.offsetTop - 40;
}

function annotate({ problems = [], warnings = [] }) {
  const notes = [
    ...[...refused, ...problems].map((note) => ({ ...note, kind: "error" })),
    ...warnings.map((note) => ({ ...note, kind: "warning" })),
  ].filter((note, at) => (note.line || at < refused.length) && note.code !== "too-few-symbols");
  const kindAt = (line) => notes.find((note) => note.line === line)?.kind;
  gutter.replaceChildren(...area.value.split("\n").map((_, at) => html("div", { class: kindAt(at + 1) }, at + 1)));
  gutter.scrollTop = area.scrollTop;
  area.setAttribute("aria-invalid", notes.some(({ kind }) => kind === "error"));
  byId("line-notes").replaceChildren(...notes.map(({ line, message, kind }) =>
    button(`${line ? `Line ${line}: ` : ""}${sentence(message)}`, () => goTo(line ?? 1), { class: `notice ${kind}` })));
}

area.addEventListener("input", () => {
  update({ unsaved: area.value !== base.text || inFlight > 0 });
  clearTimeout(timer);
  timer = setTimeout(flush, PAUSE);
});
area.addEventListener("blur", flush);
area.addEventListener("scroll", () => (gutter.scrollTop = area.scrollTop));
byId("take-theirs").addEventListener("click", () => (adopt(state.file), area.focus()));
byId("keep-mine").addEventListener("click", () => {
  base = state.file;
  conflict.hidden = true;
  area.focus();
  flush();
});

watch(["file"], ({ file, unsaved }) => {
  byId("file-name").textContent = file.name;
  if (!unsaved) adopt(file);
});
watch(["problems", "warnings", "unsaved"], annotate);
