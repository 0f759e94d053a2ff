// One card, large, on which a symbol is moved, turned, resized or replaced.
import { moveSymbol, startDrag, symbolAt, TOOLS } from "./dragging.js";
import { replaceSymbol } from "./lock.js";
import { ARROWS, change, dom, keepingFocus, openDialog, state, watch } from "./page.js";
import { drawScene } from "./scene.js";

/** @typedef {import("./page.js").Data} Data */

const { html, svg, button } = dom;
const NUDGES = {
  "Turn left": { turn: -15 },
  "Turn right": { turn: 15 },
  Smaller: { scale: 0.9 },
  Larger: { scale: 1.1 },
};
/** @type {(() => void) | null} */
let redraw = null;

/** A ring around the symbol, with a knob to turn it and one to resize it. @type {(scene: Data, pose: number[]) => Element} */
function handles({ width, height }, [x, y, size]) {
  const [reach, knob] = [size / 2, width / 36];
  /** @type {(tool: string, sign: string, cx: number, cy: number) => Element} */
  const handle = (tool, sign, cx, cy) =>
    svg(
      "g",
      { "data-tool": tool, transform: `translate(${cx} ${cy})` },
      svg("title", {}, `Drag to ${tool}`),
      svg("circle", { r: knob }),
      svg("path", { d: sign, transform: `scale(${knob / 10})` }),
    );
  return svg(
    "g",
    { class: "handles", transform: `translate(${x + width / 2} ${y + height / 2})` },
    svg("circle", { r: reach, class: "ring" }),
    handle("turn", "M5 -1A5 5 0 1 0 1 5M5 -6V-1H0", 0, -reach),
    handle("resize", "M-4 -4L4 4M-4 1V-4H1M4 -1V4H-1", reach * Math.SQRT1_2, reach * Math.SQRT1_2),
  );
}

/** @type {(number: number) => void} */
export function openCard(number) {
  const [stage, tools] = [html("div", { class: "stage" }), html("div", { class: "tools" })];
  let chosen = Object.keys(state.cards.poses[number - 1])[0];
  const hint = "Drag a symbol to move it, and the knobs to turn or resize it. The arrow keys move it too.";
  const title = html("h2", {}, `Card ${number}`);
  const side = html("div", { class: "side" }, title, html("p", { class: "quiet" }, hint), tools);
  const dialog = openDialog(`Card ${number}`, "wide", stage, side);
  const putBack = () => change([{ keys: ["layout", "moves", String(number)], value: null }]);

  /** @type {(symbol: string) => void} */
  function choose(symbol) {
    chosen = symbol;
    const [card, poses] = [stage.firstChild, state.cards.poses[number - 1]];
    card.querySelector(".handles")?.remove();
    card.append(handles(state.cards.scenes[number - 1], poses[symbol]));
    const name = card.querySelector(`[data-symbol="${symbol}"]`).getAttribute("aria-label");
    const tile = state.tiles.find(
      (/** @type {Data} */ { place }) => place === state.cards.places[Number(symbol)],
    );
    const nudges = Object.entries(NUDGES).map(([label, drag]) =>
      button(label, () => moveSymbol(number, chosen, drag), { "data-key": label }),
    );
    const others = [
      tile &&
        button("Replace it on every card…", () => replaceSymbol(tile), {
          class: "whole",
          "data-key": "replace",
        }),
      number in state.settings.layout.moves &&
        button("Put all back", putBack, { class: "whole", "data-key": "put back" }),
      button("Done", () => dialog.close(), { class: "primary whole", "data-key": "done" }),
    ];
    keepingFocus(tools, () =>
      tools.replaceChildren(html("h3", { class: "whole" }, name), ...nudges, ...others.filter(Boolean)),
    );
  }

  redraw = () => {
    const [scene, poses] = [state.cards.scenes[number - 1], state.cards.poses[number - 1]];
    if (!scene) return;
    const card = drawScene(scene, { role: "group", "aria-label": `Card ${number}, to change` });
    for (const picture of card.querySelectorAll("[data-symbol]")) {
      const { symbol } = picture.dataset;
      Object.assign(picture.dataset, { key: `on card ${symbol}` });
      picture.setAttribute("tabindex", "0");
      picture.setAttribute("role", "button");
      picture.addEventListener("focus", () => choose(symbol));
    }
    card.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
      const tool = /** @type {Element} */ (event.target).closest("[data-tool]")?.getAttribute("data-tool");
      const symbol = tool ? chosen : symbolAt(card, number, event);
      event.preventDefault();
      if (!symbol || event.button) return;
      card.querySelector(`[data-symbol="${symbol}"]`).focus();
      startDrag(card, number, symbol, TOOLS[tool ?? "move"], event);
    });
    card.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
      const by = ARROWS[event.key];
      if (by) event.preventDefault();
      if (by && !state.saving) moveSymbol(number, chosen, { by });
    });
    keepingFocus(stage, () => stage.replaceChildren(card));
    choose(chosen in poses ? chosen : Object.keys(poses)[0]);
  };
  dialog.addEventListener("close", () => {
    redraw = null;
  });
  redraw();
  stage.querySelector(`[data-symbol="${chosen}"]`).focus();
}

watch(["cards"], () => redraw?.());
