// Choosing a picture, for a word or as a filler.
import { change, chooseFileFor, complain, dom, openDialog, queryFor, request, state } from "./page.js";
import { roving } from "./roving.js";
import { PICTURES } from "./uploads.js";

/** @typedef {import("./page.js").Data} Data */

const { html, button } = dom;

/** null leaves it to deckprint. @type {(word: string, value: string | null) => Promise<unknown>} */
export function setPicture(word, value) {
  const switchOn = state.settings.text.illustrate ? [] : [{ keys: ["text", "illustrate"], value: true }];
  return change([...switchOn, { keys: ["text", "pictures", word], value }]);
}

/** @type {(picture: Data, choose: () => unknown, attributes?: Data) => HTMLElement} */
export const pictureButton = ({ url, name }, choose, attributes = {}) =>
  button(html("img", { src: url, alt: name }), choose, { class: "picture", title: name, ...attributes });

/** @type {(word: string) => void} */
export function openPicker(word) {
  /** @type {Record<string, () => unknown>} */
  const others = { "No picture": () => setPicture(word, "none") };
  if (word in state.settings.text.pictures) others.Automatic = () => setPicture(word, null);
  pickPicture({
    title: `A picture for “${word}”`,
    word,
    choose: (value) => setPicture(word, value),
    ownFile: () => chooseFileFor(["text", "pictures", word], PICTURES),
    others,
  });
}

/**
 * @param {{ title: string, word?: string, choose: (value: string) => unknown, ownFile: () => Promise<unknown>,
 *   isFree?: (picture: Data) => boolean, others?: Record<string, () => unknown> }} wishes
 */
export function pickPicture({ title, word = "", choose, ownFile, isFree = () => true, others = {} }) {
  const found = html("ul", { class: "found" });
  const field = html("input", {
    type: "search",
    value: word,
    "aria-label": "Search for a picture",
    placeholder: "Search for a picture",
    oninput: search,
  });
  const refresh = roving(found, "li");
  /** @type {(run: () => unknown) => () => unknown} */
  const closing = (run) => () => {
    dialog.close();
    return run();
  };
  const actions = html(
    "div",
    { class: "row" },
    button("My own picture…", () => ownFile().then(() => dialog.close(), complain)),
    Object.entries(others).map(([label, run]) => button(label, closing(run))),
    button("Cancel", () => dialog.close(), { class: "end" }),
  );
  const dialog = openDialog(title, "picker", html("h2", {}, title), field, found, actions);

  async function search() {
    const typed = field.value;
    const language = state.settings.text.language ?? state.settings.language;
    const answer = await request(`search?${queryFor({ for: typed, language })}`).catch(complain);
    const pictures = (await answer?.json())?.pictures ?? [];
    if (typed !== field.value) return;
    const nothing = html(
      "li",
      { class: "quiet nothing" },
      "Nothing is called that. Try a simpler word, or one in English.",
    );
    const items = pictures.filter(isFree).map((/** @type {Data} */ one) =>
      html(
        "li",
        {},
        pictureButton(
          one,
          closing(() => choose(one.value)),
        ),
      ),
    );
    found.replaceChildren(...(items.length ? items : [nothing]));
    refresh();
  }

  field.select();
  search();
}
