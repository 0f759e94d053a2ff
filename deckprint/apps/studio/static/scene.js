// Draws a page exactly as the server laid it out.
import { dom } from "./api.js";

const { svg, image } = dom;
let clips = 0;

function draw(node) {
  if (node.path) return svg("path", node.path);
  const transform = `matrix(${node.matrix.join(" ")})`;
  if (node.url) return image(node.url, node.box, { transform, "data-symbol": node.symbol, "aria-label": node.name || null });
  if (!node.clip) return svg("g", { transform }, node.items.map(draw));
  const id = `clip-${clips++}`;
  const clipped = svg("g", { "clip-path": `url(#${id})` }, node.items.map(draw));
  return svg("g", { transform }, svg("clipPath", { id }, svg("path", { d: node.clip })), clipped);
}

export const drawScene = ({ width, height, items }, attributes) =>
  svg("svg", { viewBox: `0 0 ${width} ${height}`, ...attributes }, items.map(draw));

export function drawSprite({ url, box }) {
  const viewBox = `${box[0]} ${box[1]} ${box[2] - box[0]} ${box[3] - box[1]}`;
  return svg("svg", { viewBox, "aria-hidden": "true" }, image(url, box));
}
