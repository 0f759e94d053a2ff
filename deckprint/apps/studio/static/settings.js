// The settings, in groups. A closed group's heading shows its values.
import { checkbox, color, file, group, number, select, slider, text } from "./controls.js";
import { keyed, state } from "./page.js";
import { PICTURES } from "./uploads.js";
import { showView } from "./views.js";

/** @typedef {import("./page.js").Data} Data */

const PAPERS = ["A4", "Letter", "A3", "Legal", "Tabloid", "SRA3"];
const ZOOMS = { min: 5, max: 1000 }; // percent

/** @type {(length: number) => number} */
const millimetres = (length) => Number(length.toFixed(2));
/** @type {(sides: number[]) => string} */
const sizeOf = (sides) => `${[...new Set(sides.map(millimetres))].join("x")}mm`;
/** @type {(...names: string[]) => string[][]} */
const same = (...names) => names.map((name) => [name, name[0].toUpperCase() + name.slice(1)]);
/** @type {(...parts: unknown[]) => string} */
const listed = (...parts) => parts.filter(Boolean).join(", ");
/** @type {(rows: string[][] | undefined, name: string) => string | undefined} */
const titleIn = (rows, name) => rows?.find(([own]) => own === name)?.[1];
/** @type {(name: string) => string} */
const ownName = (name) => (name === "deck" ? "" : name);
/** A tick that stands for one value of a key. @type {(value: unknown) => Data} */
const meaning = (value) => ({
  read: (/** @type {unknown} */ now) => now === value,
  write: (/** @type {boolean} */ on) => (on ? value : null),
});
/** @type {Record<string, (settings: Data) => boolean>} */
const when = {
  border: ({ card }) => card.border?.width > 0,
  image: ({ card }) => Boolean(card.image),
  back: ({ back }) => Boolean(back),
  backPhoto: ({ back }) => Boolean(back?.image),
  twoSided: ({ back }) => back && back.duplex !== "fold",
  profile: ({ print }) => print.profile || print.color === "cmyk" || print.standard !== "none",
};

group(
  "Deck",
  (/** @type {Data} */ { name, language, sets }) =>
    listed(ownName(name), titleIn(state.languages, language), sets > 1 && `${sets} sets`),
  () => {
    text("Name", "name", { read: ownName }).placeholder = "For back and box";
    select(
      "Deck size",
      "order",
      (/** @type {Data} */ { meter }) => [
        ["", "Automatic"],
        ...(meter?.sizes ?? []).map((/** @type {Data} */ { order, cards, perCard }) => [
          order,
          `${cards} cards of ${perCard}`,
        ]),
      ],
      { when: () => state.meter?.sizes.length > 0 },
    );
    number("Fewer cards", "cards", { min: 2, placeholder: "All" });
    select("Rules in", "language", (/** @type {Data} */ { languages = [] }) =>
      languages.filter((/** @type {unknown[]} */ [, , isTranslated]) => isTranslated),
    );
    number("Sets", "sets", { min: 1, max: 100 }).title = "Copies of the deck, each with its own mark";
  },
);

group(
  "Cards",
  (/** @type {Data} */ settings) =>
    listed(
      settings.card.shape,
      sizeOf(settings.card.size),
      when.border(settings) && "border",
      settings.card.numbers && "numbers",
    ),
  () => {
    select("Shape", "card.shape", same("circle", "square", "rectangle", "hexagon", "pentagon"));
    text("Card size", "card.size", { read: sizeOf });
    color("Card colour", "card.background");
    checkbox("Border", "card.border.enabled", { read: () => when.border(state.settings), write: Boolean });
    color("Border colour", "card.border.color", { when: when.border });
    slider(
      "Border width",
      "card.border.width",
      { min: 0.5, max: 8, step: 0.5, unit: " mm" },
      { when: when.border },
    );
    slider(
      "Airiness",
      "layout.fill",
      { min: 0, max: 70, step: 5, unit: "%" },
      {
        read: (/** @type {number} */ fill) => Math.round(100 - 100 * fill),
        write: (/** @type {number} */ air) => (100 - air) / 100,
      },
    );
    slider("Rotation", "layout.rotation", { min: 0, max: 360, step: 30, unit: "°" });
    checkbox("Outlines", "pictures.outline", {
      read: (/** @type {string} */ band) => band !== "none",
    }).title = "A band around each picture, like a sticker's";
    checkbox("Card numbers", "card.numbers").title = "Tiny numbers, to tell which card is lost";
    file("Font", "text.font", ".ttf,.otf");
    file("Ring or logo", "card.image.file", PICTURES, "card.image");
    number("Its size, mm", "card.image.size", { min: 1, placeholder: "Whole card" }, { when: when.image });
    checkbox("Keep clear", "card.image.keep_clear", { when: when.image }).title = "Symbols stay away from it";
  },
);

group(
  "Back",
  (/** @type {Data} */ { back }) =>
    back
      ? listed(back.image ? "photo" : back.pattern ? "pattern" : "plain", back.duplex.replace("-", " "))
      : "none",
  () => {
    checkbox("Print a back", "back.enabled", { read: () => Boolean(state.settings.back), write: Boolean });
    color("Back colour", "back.color", { when: when.back });
    text("Words on it", "back.text", {
      when: when.back,
      read: (/** @type {string | null} */ words) =>
        ({ true: state.settings.printed_name, false: "" })[String(words).toLowerCase()] ?? words ?? "",
      write: (/** @type {string} */ words) =>
        words.trim() === state.settings.printed_name ? true : words.trim() || false,
    });
    checkbox("Pattern", "back.pattern", { when: when.back, write: Boolean });
    file("Photo", "back.image", PICTURES, "back.image", { when: when.back });
    number(
      "Its zoom, %",
      "back.zoom",
      { ...ZOOMS, placeholder: "Covers the back" },
      {
        when: when.backPhoto,
        read: (/** @type {number | null} */ zoom) => zoom && Math.round(100 * zoom),
        write: (/** @type {string} */ percent) =>
          percent ? Math.min(ZOOMS.max, Math.max(ZOOMS.min, Number(percent))) / 100 : null,
      },
    );
    const heights = [
      ["", "Automatic"],
      ["0.2", "At the top"],
      ["0.5", "In the middle"],
      ["0.8", "At the bottom"],
    ];
    select("Words go", "back.text_position", heights, {
      when: (/** @type {Data} */ settings) => when.backPhoto(settings) || settings.back?.text_position,
    });
    const flips = [
      ["long-edge", "On the long edge"],
      ["short-edge", "On the short edge"],
      ["fold", "No: I will fold"],
    ];
    select("Printer flips", "back.duplex", flips, { when: when.back });
    ["Shift right, mm", "Shift down, mm"].forEach((label, axis) => {
      number(
        label,
        "back.offset",
        { step: 0.5 },
        {
          when: when.twoSided,
          read: (/** @type {number[]} */ offset) => millimetres(offset[axis]),
          write: (/** @type {string} */ shift) => state.settings.back.offset.with(axis, Number(shift)),
        },
      ).title = "Lines the backs up with the fronts";
    });
  },
);

// What is being changed comes into view.
keyed("back.enabled")
  ?.closest("details")
  ?.addEventListener("toggle", ({ newState }) => {
    const [from, to] = newState === "open" ? ["cards", "back"] : ["back", "cards"];
    if (state.shownView === from) showView(to);
  });

group(
  "Extras",
  (/** @type {Data} */ { extras }) => listed(...extras) || "none",
  () => {
    const labels = {
      title: "Title card",
      rules: "Rules",
      legend: "Legend",
      box: "Box",
      label: "Tin labels",
      proof: "Proof",
      bingo: "Bingo",
      memory: "Memory pairs",
    };
    for (const [extra, label] of Object.entries(labels)) {
      const isChosen = (/** @type {Data} */ { extras }) => extras.includes(extra);
      const write = (/** @type {boolean} */ on) => {
        // The next tick may come before the news of this one.
        state.settings.extras = [
          ...state.settings.extras.filter((/** @type {string} */ other) => other !== extra),
          ...(on ? [extra] : []),
        ];
        return state.settings.extras;
      };
      checkbox(label, "extras", { read: () => isChosen(state.settings), write }).title =
        "It comes with “Everything (.zip)”";
      if (extra === "title") {
        text("Its words", "title.text", { when: isChosen });
        file("Its picture", "title.picture", PICTURES, "title.picture", { when: isChosen });
      }
      if (extra === "box" || extra === "label")
        select("Its paper", `${extra}.paper`, [["", "As the cards"], ...same(...PAPERS)], { when: isChosen });
      if (extra === "rules")
        select(
          "Print them",
          "rules.format",
          [
            ["leaflet", "On a page"],
            ["cards", "On cards"],
          ],
          { when: isChosen },
        );
    }
  },
);

group(
  "Printing",
  (/** @type {Data} */ { sheet, print }) => listed(sheet.paper, print.color === "black" && "black and white"),
  () => {
    select("Paper", "sheet.paper", same(...PAPERS));
    checkbox("Black and white", "print.color", meaning("black")).title =
      "Line art that survives a photocopier";
    file("Colour profile", "print.profile", ".icc,.icm", "print.profile", { when: when.profile });
  },
);
