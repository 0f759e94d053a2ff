// The messages above the cards: each once, the worst first, with buttons for what can be done.
import { goTo } from "./editor.js";
import { travel } from "./history.js";
import {
  byId,
  change,
  chooseFileFor,
  complain,
  dom,
  keepingFocus,
  keyed,
  queryFor,
  send,
  sentence,
  state,
  toast,
  update,
  watch,
} from "./page.js";
import { showControl, showView } from "./views.js";

/** @typedef {import("./page.js").Data} Data */

const { html, button, counted } = dom;
const SHOWN = 2;
// While the deck is only short of symbols, that is the next step and no mistake.
const NEXT_STEPS = ["too-few-symbols", "no-symbols"];
const dismissed = new Set();
let isExpanded = false;

/** @type {(remedy: Data) => HTMLElement} */
export function remedyButton({ label, changes, route, body, show, file, run }) {
  const act = () => {
    if (changes) return change(changes);
    if (route) return route === "undo" ? travel(route) : send(route, body).catch(complain);
    if (file) return chooseFileFor(file.split("."), ".icc,.icm");
    return show ? showControl(show) : run();
  };
  return button(label, act, { "data-key": `remedy ${label}` });
}

/** A problem without a remedy of its own leads to where it was set. @type {(problem: Data) => Data[]} */
function remediesOf({ remedies = [], key, line }) {
  if (remedies.length)
    return remedies.filter((/** @type {Data} */ { route }) => route !== "undo" || state.history?.undo);
  if (keyed(key)) return [{ label: "Show the setting", show: key }];
  const inText = () => {
    showView("text");
    goTo(line);
  };
  return line && key !== "symbols" ? [{ label: "Show in the YAML", run: inText }] : [];
}

/** @type {(tiles: Data[]) => Data[]} */
function aboutTiles(tiles) {
  const doubtful = tiles.filter((tile) => tile.warnings.length && !tile.error && !tile.spare);
  if (!doubtful.length) return [];
  const message = `${counted(doubtful.length, "symbol")} may not print well, such as “${doubtful[0].name}”`;
  const single = `“${doubtful[0].name}”: ${doubtful[0].warnings[0]}`;
  const remedies = [{ label: "Have a look", run: () => keyed(doubtful[0].key)?.click() }];
  return [{ message: doubtful.length > 1 ? message : single, remedies }];
}

/** @type {(group: Data) => Data} */
const aboutGroup = ({ name, value, faces }) => ({
  message: `${name} shows ${faces} faces`,
  remedies: [{ label: "Make a symbol of each", route: `group?${queryFor({ value })}`, body: {} }],
});

/** @type {(state: Data) => Data[]} */
function allMessages({
  lost,
  refused = [],
  unsavedFor = [],
  problems = [],
  warnings = [],
  notes = [],
  groups = [],
  tiles = [],
}) {
  if (lost) return [{ message: lost, kind: "error" }];
  /** @type {(kind: string, messages: Data[]) => Data[]} */
  const marked = (kind, messages) =>
    messages.map((one) => ({ ...one, kind, isOptional: !kind || one.isOptional }));
  const mistakes = problems.map((/** @type {Data} */ one) => ({
    ...one,
    kind: NEXT_STEPS.includes(one.code) ? "" : "error",
  }));
  const all = [
    ...marked(
      "error",
      unsavedFor.map((/** @type {Data} */ one) => ({
        ...one,
        message: `The YAML is not saved: ${one.message}`,
      })),
    ),
    ...mistakes,
    ...marked("error", refused),
    ...marked("", groups.map(aboutGroup)),
    ...marked("warning", [...warnings, ...(problems.length ? [] : aboutTiles(tiles))]),
    ...marked("", notes),
  ];
  const distinct = new Map(all.map((one) => [one.message, one]));
  return [...distinct.values()].filter(({ message }) => !dismissed.has(message));
}

/** @type {(one: Data) => HTMLElement} */
function notice(one) {
  const dismiss = () => {
    if (one.kind !== "error") dismissed.add(one.message);
    update({ refused: state.refused?.filter((/** @type {Data} */ other) => other.message !== one.message) });
  };
  const close =
    one.isOptional && button("×", dismiss, { "aria-label": "Dismiss", "data-key": `dismiss ${one.message}` });
  const text = html("span", {}, sentence(one.message));
  return html("div", { class: `notice ${one.kind}` }, text, remediesOf(one).map(remedyButton), close);
}

function draw() {
  // The YAML view marks these at their lines.
  const isInText = state.shownView === "text" && !state.lost;
  const messages = allMessages(state).filter((one) => !(isInText && one.line));
  const toggle = () => {
    isExpanded = !isExpanded;
    draw();
  };
  const label = isExpanded ? "Show fewer" : `Show ${messages.length - SHOWN} more`;
  const more =
    messages.length > SHOWN ? [button(label, toggle, { class: "link", "data-key": "more messages" })] : [];
  keepingFocus(byId("problems"), () =>
    byId("problems").replaceChildren(
      ...messages.slice(0, isExpanded ? undefined : SHOWN).map(notice),
      ...more,
    ),
  );
}

/** @type {(problems?: Data[]) => Data | undefined} */
const wayOutOf = (problems = []) =>
  problems.flatMap(({ remedies = [] }) => remedies).find(({ freesDownload }) => freesDownload);

/** A download covers more cards than the preview does. @type {(error: Error & Data) => void} */
export function refuseDownload(error) {
  const way = wayOutOf(error.problems);
  toast(sentence(error.message), way && { label: way.label, run: () => change(way.changes) }, "error");
}

// Beside the download, since the message may be folded away or in another view.
watch(["problems", "lost"], ({ problems, lost }) => {
  const [place, way] = [byId("way-out"), !lost && wayOutOf(problems)];
  const parts = way ? [html("span", { class: "bad" }, "To download:"), remedyButton(way)] : [];
  keepingFocus(place, () => place.replaceChildren(...parts));
  place.hidden = !way;
});

watch(
  [
    "problems",
    "warnings",
    "notes",
    "groups",
    "tiles",
    "refused",
    "unsavedFor",
    "lost",
    "shownView",
    "history",
  ],
  draw,
);
