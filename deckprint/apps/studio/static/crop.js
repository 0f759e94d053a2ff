// A crop as a box on the photo, and as the focus and zoom that the config has. Lengths are the photo's pixels.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {Point & Size} Box its middle and its size */

const MOST_ZOOM = 10;
const HANDLE = 0.05; // of the photo's longer side

/** @type {(value: number, least: number, most: number) => number} */
const within = (value, least, most) => Math.min(Math.max(value, least), most);

/** As deckprint crops it. @type {(photo: Size, shape: string, middle: Point, zoom: number) => Box} */
export function boxFor(photo, shape, { x, y }, zoom) {
  const side = Math.min(photo.width, photo.height);
  const whole = shape === "none" ? [photo.width, photo.height] : [side, side];
  const [width, height] = whole.map((length) => length / within(zoom, 1, MOST_ZOOM));
  return {
    x: within(x, width / 2, photo.width - width / 2),
    y: within(y, height / 2, photo.height - height / 2),
    width,
    height,
  };
}

/** @type {(photo: Size, shape: string, box: Box) => { focus: number[], zoom: number }} */
export const settingsFor = (photo, shape, box) => ({
  focus: [box.x / photo.width, box.y / photo.height].map((share) => Number(share.toFixed(3))),
  zoom: Number((boxFor(photo, shape, box, 1).width / box.width).toFixed(2)),
});

/**
 * From a corner, a drag resizes the box; from inside, it moves it; from elsewhere, it draws a new one.
 * @type {(photo: Size, shape: string, box: Box, from: Point) => (to: Point) => Box}
 */
export function dragFrom(photo, shape, box, from) {
  const whole = boxFor(photo, shape, box, 1);
  const [across, down] = [from.x - box.x, from.y - box.y];
  const [outX, outY] = [Math.abs(across) - box.width / 2, Math.abs(down) - box.height / 2];
  const isAtCorner = Math.hypot(outX, outY) < HANDLE * Math.max(photo.width, photo.height);
  const canMove = box.width < photo.width - 1 || box.height < photo.height - 1;
  if (!isAtCorner && outX < 0 && outY < 0 && canMove) {
    return (to) => boxFor(photo, shape, { x: to.x - across, y: to.y - down }, whole.width / box.width);
  }
  const opposite = {
    x: box.x - (Math.sign(across) * box.width) / 2,
    y: box.y - (Math.sign(down) * box.height) / 2,
  };
  const anchor = isAtCorner ? opposite : from;
  return (to) => {
    const share = Math.max(Math.abs(to.x - anchor.x) / whole.width, Math.abs(to.y - anchor.y) / whole.height);
    const zoom = within(1 / share, 1, MOST_ZOOM);
    const x = anchor.x + (Math.sign(to.x - anchor.x) * whole.width) / zoom / 2;
    const y = anchor.y + (Math.sign(to.y - anchor.y) * whole.height) / zoom / 2;
    return boxFor(photo, shape, { x, y }, zoom);
  };
}
