// Dragging, turning and resizing a symbol on a card. The server decides where it can go.
import { complain, send, state, toast } from "./page.js";

/** @typedef {{ by?: number[], turn?: number, scale?: number }} Drag */
/** @typedef {(from: DOMPoint, to: DOMPoint, middle: DOMPoint) => Drag} Tool */

const LEAST_PIXELS = 4;
const probe = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @type {Record<string, Tool>} */
export const TOOLS = {
  move: (from, to) => ({ by: [to.x - from.x, to.y - from.y] }),
  turn: (from, to, { x, y }) => ({
    turn: ((Math.atan2(to.y - y, to.x - x) - Math.atan2(from.y - y, from.x - x)) * 180) / Math.PI,
  }),
  resize: (from, to, { x, y }) => ({
    scale: Math.max(0.1, Math.hypot(to.x - x, to.y - y) / Math.hypot(from.x - x, from.y - y)),
  }),
};

/** From the card's middle, in millimetres. @type {(card: SVGSVGElement, event: MouseEvent) => DOMPoint} */
function pointOn(card, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(card.getScreenCTM()?.inverse());
  return new DOMPoint(x - card.viewBox.baseVal.width / 2, y - card.viewBox.baseVal.height / 2);
}

/** By outlines, since the pictures' boxes overlap. @type {(card: SVGSVGElement, number: number, event: MouseEvent) => string | undefined} */
export function symbolAt(card, number, event) {
  const point = pointOn(card, event);
  return Object.entries(state.cards.poses[number - 1] ?? {}).find(([symbol, [x, y, size, angle, face]]) => {
    const own = point.matrixTransform(
      new DOMMatrix()
        .translate(x, y)
        .rotate(angle)
        .scale(size / 1000)
        .inverse(),
    );
    return probe.isPointInPath(new Path2D(`M${state.cards.outlines[symbol][face]}Z`), own.x, own.y);
  })?.[0];
}

/** @type {(number: number, symbol: string, drag: Drag) => Promise<unknown>} */
export const moveSymbol = (number, symbol, drag) =>
  send("move", { card: number, symbol: Number(symbol), ...drag }).then(
    ({ notes }) => notes.length && toast(notes[0].message),
    complain,
  );

/**
 * The symbol follows the pointer until it is let go.
 * @type {(card: SVGSVGElement, number: number, symbol: string, tool: Tool, start: PointerEvent) => void}
 */
export function startDrag(card, number, symbol, tool, start) {
  const picture = /** @type {Element} */ (card.querySelector(`[data-symbol="${symbol}"]`));
  const [x, y] = state.cards.poses[number - 1][symbol];
  const [from, resting, ending] = [
    pointOn(card, start),
    String(picture.getAttribute("transform")),
    new AbortController(),
  ];
  /** @type {Drag | null} */
  let drag = null;
  /** @type {(type: string, listener: (event: any) => unknown) => void} */
  const on = (type, listener) => addEventListener(type, listener, { signal: ending.signal, capture: true });
  const rest = () => {
    picture.setAttribute("transform", resting);
    card.classList.remove("dragging");
  };

  on("pointermove", (event) => {
    if (!drag && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < LEAST_PIXELS)
      return;
    drag = tool(from, pointOn(card, event), new DOMPoint(x, y));
    const { by: [right, down] = [0, 0], turn = 0, scale = 1 } = drag;
    const about = `translate(${x + right} ${y + down}) rotate(${turn}) scale(${scale}) translate(${-x} ${-y})`;
    picture.setAttribute("transform", `${about} ${resting}`);
    card.classList.add("dragging");
  });
  on("pointerup", async () => {
    ending.abort();
    if (!drag) return;
    // The click that ends a drag picks nothing.
    addEventListener("click", (event) => event.stopPropagation(), {
      capture: true,
      signal: AbortSignal.timeout(50),
    });
    const before = state.file.revision;
    await moveSymbol(number, symbol, drag);
    // If it has moved, the card is drawn anew.
    if (state.file.revision === before) rest();
  });
  on("pointercancel", () => {
    ending.abort();
    rest();
  });
}
