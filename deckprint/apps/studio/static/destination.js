// Where the deck will be printed, which decides what the main button gives, and what to do with that.
import { select, within } from "./controls.js";
import { byId, changesFor, dom, state, update, watch } from "./page.js";

/** @typedef {import("./page.js").Data} Data */

const { html, button } = dom;
const [main, forAShop] = [byId("download"), byId("shop-files")];

/** @type {(print: Data) => string} */
function destinationOf({ shop, cutter, color }) {
  if (shop !== "none") return `shop ${shop}`;
  if (cutter !== "none") return `cutter ${cutter}`;
  return color === "black" ? "copier" : "home";
}

/** Colours are touched only on the way to or from the photocopier. @type {(destination: string) => Data[]} */
function changesTo(destination) {
  const [kind, name] = destination.split(" ");
  const wasCopier = destinationOf(state.settings.print) === "copier";
  return changesFor({
    "print.shop": kind === "shop" ? name : null,
    "print.cutter": kind === "cutter" ? name : null,
    ...(kind === "copier" || wasCopier ? { "print.color": kind === "copier" ? "black" : null } : {}),
  });
}

within(byId("destination"), () => {
  /** @type {(state: Data) => string[][]} */
  const choices = ({ shops = [], cutters = [] }) => [
    ["home", "at home"],
    ["copier", "on a photocopier"],
    ...shops.map((/** @type {string[]} */ [name, title]) => [`shop ${name}`, `at ${title}`]),
    ...cutters.map((/** @type {string[]} */ [name, title]) => [`cutter ${name}`, `for a ${title}`]),
  ];
  select("Print it", "print", choices, { shows: destinationOf, changes: changesTo });
});

watch(["settings"], ({ settings: { print } }) => {
  const [kind] = destinationOf(print).split(" ");
  const label = { shop: "Download shop files", cutter: "Download cutter files" }[kind];
  main.dataset.download = label ? kind : "sheets";
  main.textContent = label ?? "Download PDF";
  forAShop.hidden = Boolean(label) || (print.standard === "none" && print.color !== "cmyk");
});

// They describe the files that were downloaded, so any change takes them away.
watch(["next", "file", "closedSteps"], ({ next, file, closedSteps }) => {
  const place = byId("next");
  place.hidden = !next || next.revision !== file?.revision || next.at === closedSteps;
  if (place.hidden || place.dataset.at === String(next.at)) return;
  const close = () => {
    main.focus();
    update({ closedSteps: next.at });
  };
  const steps = next.steps?.map((/** @type {string} */ step) => html("li", {}, step));
  place.dataset.at = next.at;
  place.replaceChildren(
    html("h2", {}, next.title),
    button("×", close, { "aria-label": "Dismiss these steps" }),
    steps ? html("ol", {}, steps) : html("pre", { tabindex: 0 }, next.text),
  );
  place.scrollIntoView({ block: "nearest" });
});
