// The home screen: the user's decks, a new one, and one from any folder.
import { byId, complain, dom, queryFor, request, send } from "./page.js";

/** @typedef {import("./page.js").Data} Data */

const { html, button } = dom;
const STILL_HERE = 20000; // ms; the app ends when no page has asked for anything in a while

/** @type {(route: string) => Promise<Data>} */
const get = async (route) => (await request(route)).json();

/** @type {(route: string, body?: Data) => Promise<unknown>} */
const enter = (route, body = {}) =>
  send(route, body).then(({ address }) => location.assign(address), complain);

/** @param {Data} home */
function showDecks({ decks, folder, here }) {
  /** @type {(deck: Data) => HTMLElement} */
  const tile = ({ name, path, cover }) => {
    const label = [html("img", { src: cover, alt: "", loading: "lazy" }), html("strong", {}, name)];
    return html(
      "li",
      {},
      button(label, () => enter("open", { path }), { title: path }),
    );
  };
  byId("decks").replaceChildren(byId("new").parentElement, ...decks.map(tile));
  const inThisFolder = here
    ? [button(`Make one in ${here} instead`, () => enter("open", { path: here }))]
    : [];
  byId("where").replaceChildren(
    `New decks are saved in ${folder}. Your photos stay on this computer.`,
    ...inThisFolder,
  );
}

function browse() {
  const [place, list] = [html("p", { class: "quiet" }), html("ul")];
  let shown = "";
  /** @type {(icon: string, name: string, run: () => unknown) => HTMLElement} */
  const row = (icon, name, run) =>
    html("li", {}, button([html("span", { class: "icon", "aria-hidden": "true" }, icon), name], run));
  /** @param {string} [folder] */
  async function show(folder) {
    const { path, above, folders, configs } = await get(`folder?${queryFor({ path: folder })}`);
    /** @type {(other: string) => () => unknown} */
    const going = (other) => () => show(other).catch(complain);
    place.textContent = shown = path;
    list.replaceChildren(
      ...configs.map((/** @type {string[]} */ [name, path]) => row("★", name, () => enter("open", { path }))),
      ...(above ? [row("↑", "The folder above", going(above))] : []),
      ...folders.map((/** @type {string[]} */ [name, other]) => row("›", name, going(other))),
    );
    list.querySelector("button")?.focus();
  }
  const use = button("Use this folder", () => enter("open", { path: shown }), { class: "primary" });
  const ends = html(
    "div",
    { class: "row" },
    button("Cancel", () => dialog.close()),
    use,
  );
  const dialog = dom.showDialog("Open a deck", html("h2", {}, "Open a deck"), place, list, ends);
  show().catch(complain);
}

const asking = setInterval(() => fetch("logo.svg").catch(() => {}), STILL_HERE);

function sayGoodbye() {
  clearInterval(asking);
  document.body.replaceChildren(
    html("main", {}, html("h2", {}, "deckprint has quit"), "You can close this page."),
  );
}

byId("new").addEventListener("click", () => enter("new"));
byId("open").addEventListener("click", browse);
byId("quit").addEventListener("click", () => send("quit", {}).then(sayGoodbye, complain));
addEventListener("pageshow", () => get("decks").then(showDecks, complain));
