// The server holds all state. This mirrors it, and tells each part of the page what has changed.
import "./dom.js";

export const dom = deckprint.dom;
const toasts = document.getElementById("toast");
export const byId = (id) => (id === "toast" ? toasts : document.getElementById(id));
export const state = {};

const headers = { "X-Deckprint-Token": document.querySelector("meta[name=token]").content };
const listeners = [];
let queue = Promise.resolve();
let lastGesture;

export class Refusal extends Error {
  constructor(problems, status, clashes = []) {
    super(problems.map(({ message }) => message).join("; "));
    Object.assign(this, { problems, status, clashes });
  }
}

export async function request(path, options = {}) {
  const response = await fetch(`api/${path}`, { ...options, headers: { ...headers, ...options.headers } }).catch(() => {
    throw new Refusal([{ message: "the studio is not running; start deckprint again" }], 0);
  });
  if (!response.ok) {
    const { problems = [{ message: "that failed unexpectedly; the terminal, or the app's studio.log, has the details" }], clashes } = await response.json().catch(() => ({}));
    throw new Refusal(problems, response.status, clashes);
  }
  return response;
}

// Changes go one at a time, in the order that they were made. `body` may be a function, to be read when its turn comes.
export function send(path, body, gesture = "") {
  update({ saving: (state.saving ?? 0) + 1 });
  const result = queue.then(async () => {
    const content = body instanceof Blob ? body : JSON.stringify(typeof body === "function" ? body() : body);
    const headers = { "X-Deckprint-Gesture": gesture, ...(body instanceof Blob ? {} : { "Content-Type": "application/json" }) };
    const answer = await (await request(path, { method: "POST", body: content, headers })).json();
    if (!gesture || gesture !== lastGesture) byId("toast").replaceChildren();
    lastGesture = gesture;
    const { text, revision, serial } = answer;
    if (serial > state.file?.serial) update({ file: { ...state.file, text, revision, serial } });
    return answer;
  }).finally(() => update({ saving: state.saving - 1 }));
  queue = result.catch(() => {});
  return result;
}

export const settled = () => queue;
export const setSetting = (keys, value) => send("settings", { changes: [{ keys, value }] }).catch(complain);
export const complain = (error) => toast(sentence(error.message), null, "error");
export const sentence = (text) => text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()).replace(/[^.?!…]$/u, "$&.");

export function toast(text, action, kind = "") {
  const close = () => note.remove();
  const act = action && dom.button(action.label, () => (close(), action.run()));
  const note = dom.html("div", { class: `notice ${kind}` }, dom.html("span", {}, text), act, dom.button("×", close, { "aria-label": "Dismiss" }));
  // Beneath an open dialog it could not be seen.
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const place = byId("toast");
  (dialog ?? document.querySelector("main")).append(place);
  dialog?.addEventListener("close", () => document.querySelector("main").append(place));
  place.replaceChildren(note);
}

export function watch(names, listener) {
  listeners.push([names, listener]);
}

export function update(changes) {
  Object.assign(state, changes);
  for (const [names, listener] of listeners) if (names.some((name) => name in changes)) listener(state);
}

export async function follow() {
  for (let version = 0; ;) {
    try {
      const news = await (await request(`state?since=${version}`)).json();
      version = news.version;
      if (news.changes.file?.serial < state.file?.serial) delete news.changes.file;
      update({ ...news.changes, ...(state.lost ? { lost: null } : {}) });
    } catch (error) {
      if (!(error instanceof Refusal)) console.error(error);
      update({ lost: error.message });
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}
