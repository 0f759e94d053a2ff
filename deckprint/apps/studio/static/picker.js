// Choosing a word's picture.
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
  const found = html("ul", { class: "found" });
  const field = html("input", {
    type: "search",
    value: word,
    "aria-label": "Search for a picture",
    oninput: search,
  });
  const refresh = roving(found, "li");
  /** @type {(value: string | null) => () => unknown} */
  const choose = (value) => () => {
    dialog.close();
    return setPicture(word, value);
  };
  const ownFile = () => chooseFileFor(["text", "pictures", word], PICTURES).then(() => dialog.close());
  const actions = html(
    "div",
    { class: "row" },
    button("My own picture…", ownFile),
    button("No picture", choose("none")),
    word in state.settings.text.pictures && button("Automatic", choose(null)),
    button("Cancel", () => dialog.close(), { class: "end" }),
  );
  const dialog = openDialog(
    `A picture for ${word}`,
    "picker",
    html("h2", {}, `A picture for “${word}”`),
    field,
    found,
    actions,
  );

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
    const items = pictures.map((/** @type {Data} */ one) =>
      html("li", {}, pictureButton(one, choose(one.value))),
    );
    found.replaceChildren(...(items.length ? items : [nothing]));
    refresh();
  }

  field.select();
  search();
}
