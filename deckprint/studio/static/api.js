// The server holds all state. This mirrors it, and tells each part of the page what has changed.
import "./dom.js";

export const dom = deckprint.dom;
export const byId = (id) => document.getElementById(id);
export const state = {};

const headers = { "X-Deckprint-Token": document.querySelector("meta[name=token]").content };
const listeners = [];
let queue = Promise.resolve();

export class Refusal extends Error {
  constructor(problems, status) {
    super(problems.map(({ message }) => message).join("; "));
    Object.assign(this, { problems, status });
  }
}

export async function request(path, options = {}) {
  const response = await fetch(`api/${path}`, { ...options, headers: { ...headers, ...options.headers } }).catch(() => {
    throw new Refusal([{ message: "the studio is not running; start it again with `deckprint studio`" }], 0);
  });
  if (!response.ok) throw new Refusal((await response.json()).problems, response.status);
  return response;
}

// Changes go one at a time, in the order that they were made. `body` may be a function, to be read when its turn comes.
export function send(path, body) {
  update({ saving: (state.saving ?? 0) + 1 });
  const result = queue.then(async () => {
    const json = JSON.stringify(typeof body === "function" ? body() : body);
    const response = await request(path, { method: "POST", body: json, headers: { "Content-Type": "application/json" } });
    return response.json();
  }).finally(() => update({ saving: state.saving - 1 }));
  queue = result.catch(() => {});
  return result;
}

export const settled = () => queue;
export const setSetting = (keys, value) => send("setting", { keys, value }).catch(complain);
export const complain = (error) => toast(sentence(error.message), null, "error");
export const sentence = (text) => text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());

export function toast(text, action, kind = "") {
  const close = () => note.remove();
  const act = action && dom.button(action.label, () => (close(), action.run()));
  const note = dom.html("div", { class: `notice ${kind}` }, dom.html("span", {}, text), act, dom.button("×", close, { "aria-label": "Dismiss" }));
  byId("toast").replaceChildren(note);
  act?.focus();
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
      update({ ...news.changes, ...(state.lost ? { lost: null } : {}) });
    } catch (error) {
      if (!(error instanceof Refusal)) console.error(error);
      update({ lost: error.message });
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}
