// The first screen, which asks what the user has.
import { byId, chooseFile, complain, dom, send, watch } from "./page.js";
import { PICTURES, upload } from "./uploads.js";
import { showView } from "./views.js";

/** @typedef {import("./page.js").Data} Data */

const { html, button } = dom;
const [ready, themes] = [html("div", { class: "themes" }), html("div", { class: "themes" })];

/** @type {(urls: string[]) => HTMLElement} */
const pictures = (urls) =>
  html(
    "span",
    { class: "examples" },
    urls.map((src) => html("img", { src, alt: "" })),
  );

/** @type {(signs: string[], title: string, about: string, run: () => unknown) => HTMLElement} */
const way = (signs, title, about, run) =>
  button(
    [
      pictures(signs.map((sign) => `picture/${sign}.svg`)),
      html("strong", {}, title),
      html("small", { class: "quiet" }, about),
    ],
    run,
    { class: "way" },
  );

function startFromWords() {
  showView("table");
  byId("more-words").focus();
}

const startFromGroup = () => chooseFile(PICTURES).then((file) => upload([file], "group"));

byId("welcome").append(
  html("h2", {}, "What do you have?"),
  html(
    "div",
    { class: "ways" },
    way(["📷"], "Photos", "Any number, of people, pets or things", () => byId("choose").click()),
    way(
      ["🧒", "👵", "🧔"],
      "One group photo",
      "Each face becomes a symbol. Downloads 5 MB once",
      startFromGroup,
    ),
    way(["📝"], "Words", "A list or a spreadsheet. We find the pictures", startFromWords),
  ),
  html("h3", {}, "Or a ready deck, with pictures and words"),
  ready,
  html("details", {}, html("summary", {}, "More ready decks, with pictures only"), themes),
);

watch(["themes"], (state) => {
  const builtIn = ["fox", "rocket", "pear"].map((name) => `picture/${name}.svg`);
  /** @type {(theme: Data) => HTMLElement} */
  const themeButton = ({ name, examples }) =>
    button([pictures(examples), name], () =>
      send("filler", { filler: name }).then(() => showView("cards"), complain),
    );
  themes.replaceChildren(
    button([pictures(builtIn), "built-in"], () => showView("cards")),
    ...state.themes.filter((/** @type {Data} */ { hasWords }) => !hasWords).map(themeButton),
  );
  ready.replaceChildren(
    ...state.themes.filter((/** @type {Data} */ { hasWords }) => hasWords).map(themeButton),
  );
});
