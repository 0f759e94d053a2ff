// The YAML text. It saves as one types, but only over the version that one started from.
import { byId, dom, send, sentence, state, update, watch } from "./api.js";
import { newGesture } from "./page.js";

const { html, button } = dom;
const [area, gutter, conflict] = ["yaml", "gutter", "conflict"].map(byId);
const PAUSE = 200;
const NEW_STEP_AFTER = 1500;
let base = { text: "", revision: "" };
let timer;
let refused = [];
let inFlight = 0;
let gesture;
let typedAt = -Infinity;

function adopt(file) {
  base = file;
  if (area.value !== file.text) {
    // Lines that another editor has added above must not move the caret off its word.
    const following = area.value.slice(area.selectionStart);
    const isAbove = file.text.endsWith(following) && !file.text.startsWith(area.value.slice(0, area.selectionStart));
    const [selectionStart, { scrollTop }] = [isAbove ? file.text.length - following.length : area.selectionStart, area];
    area.value = file.text;
    Object.assign(area, { selectionStart, selectionEnd: selectionStart, scrollTop });
  }
  conflict.hidden = true;
  refused = [];
  update({ unsaved: false, unsavedFor: [] });
}

export async function flush(prefer) {
  clearTimeout(timer);
  if (!state.unsaved || !(conflict.hidden || prefer)) return;
  inFlight += 1;
  let sent;
  try {
    const answer = await send("text", () => ({ text: (sent = area.value), revision: base.revision, prefer }), gesture);
    // Whatever was typed meanwhile builds on what was sent, not on what that was merged into.
    base = { text: sent, revision: answer.sent };
    conflict.hidden = true;
    refused = [];
  } catch (error) {
    conflict.hidden = error.status !== 409;
    refused = error.status === 409 ? [] : error.problems;
    const side = (title, text) => html("figure", {}, html("figcaption", {}, title), html("pre", {}, text || "(removed)"));
    byId("clashes").replaceChildren(...error.clashes.flatMap(({ mine, theirs }) => [side("Mine", mine), side("Theirs", theirs)]));
    if (!conflict.hidden) update({ view: "text" });
  }
  inFlight -= 1;
  if (area.value === base.text && !inFlight && conflict.hidden) adopt(state.file);
  else update({ unsaved: true, unsavedFor: refused });
}

export function goTo(line) {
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
  if (performance.now() - typedAt > NEW_STEP_AFTER) gesture = newGesture();
  typedAt = performance.now();
  clearTimeout(timer);
  timer = setTimeout(flush, PAUSE);
});
area.addEventListener("blur", () => flush());
area.addEventListener("scroll", () => (gutter.scrollTop = area.scrollTop));
byId("take-theirs").addEventListener("click", () => (area.focus(), flush("theirs")));
byId("keep-mine").addEventListener("click", () => (area.focus(), flush("mine")));

watch(["file"], ({ file, unsaved }) => {
  byId("file-name").textContent = `${file.name} holds every setting. You need not touch it.`;
  if (!unsaved && !inFlight) adopt(file);
});
watch(["shownView"], annotate);
watch(["problems", "warnings", "unsaved"], annotate);
