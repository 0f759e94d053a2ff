// A crop as a box on the photo, and as the focus and zoom that the config has. Lengths are the photo's pixels.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {Point & Size} Box its middle and its size */

const MOST_ZOOM = 10;
const ALIKE = 0.015; // a box this near the photo's own proportions has them
const HANDLE = 0.05; // of the photo's longer side

/** @type {(value: number, least: number, most: number) => number} */
const within = (value, least, most) => Math.min(Math.max(value, least), most);

/** As deckprint crops it. @type {(photo: Size, shape: string, middle: Point, zoom: number | number[]) => Box} */
export function boxFor(photo, shape, { x, y }, zoom) {
  const [side, zooms] = [Math.min(photo.width, photo.height), [zoom, zoom].flat()];
  const [width, height] = (shape === "none" ? [photo.width, photo.height] : [side, side]).map(
    (length, axis) => length / within(shape === "none" ? zooms[axis] : Math.max(...zooms), 1, MOST_ZOOM),
  );
  return {
    x: within(x, width / 2, photo.width - width / 2),
    y: within(y, height / 2, photo.height - height / 2),
    width,
    height,
  };
}

/** Across and down. @type {(photo: Size, shape: string, box: Size) => number[]} */
export function zoomsOf(photo, shape, { width, height }) {
  const whole = boxFor(photo, shape, { x: 0, y: 0 }, 1);
  return [whole.width / width, whole.height / height];
}

/** @type {(photo: Size, shape: string, box: Box) => { focus: number[], zoom: number | number[] }} */
export function settingsFor(photo, shape, box) {
  const zooms = zoomsOf(photo, shape, box).map((zoom) => Number(zoom.toFixed(2)));
  return {
    focus: [box.x / photo.width, box.y / photo.height].map((share) => Number(share.toFixed(3))),
    zoom: Math.abs(zooms[0] / zooms[1] - 1) < ALIKE ? zooms[0] : zooms,
  };
}

/**
 * From a corner, a drag resizes the box; from inside, it moves it; from elsewhere, it draws a new one.
 * @type {(photo: Size, shape: string, box: Box, from: Point) => (to: Point) => Box}
 */
export function dragFrom(photo, shape, box, from) {
  const [across, down] = [from.x - box.x, from.y - box.y];
  const [outX, outY] = [Math.abs(across) - box.width / 2, Math.abs(down) - box.height / 2];
  const isAtCorner = Math.hypot(outX, outY) < HANDLE * Math.max(photo.width, photo.height);
  const canMove = box.width < photo.width - 1 || box.height < photo.height - 1;
  if (!isAtCorner && outX < 0 && outY < 0 && canMove) {
    return (to) => boxFor(photo, shape, { x: to.x - across, y: to.y - down }, zoomsOf(photo, shape, box));
  }
  const opposite = {
    x: box.x - (Math.sign(across) * box.width) / 2,
    y: box.y - (Math.sign(down) * box.height) / 2,
  };
  const anchor = isAtCorner ? opposite : from;
  return (to) => {
    const [x, y] = [within(to.x, 0, photo.width) - anchor.x, within(to.y, 0, photo.height) - anchor.y];
    const zooms = zoomsOf(photo, shape, { width: Math.abs(x), height: Math.abs(y) });
    const zoom = shape === "none" ? zooms : Math.min(...zooms);
    const { width, height } = boxFor(photo, shape, anchor, zoom);
    const middle = { x: anchor.x + (Math.sign(x) * width) / 2, y: anchor.y + (Math.sign(y) * height) / 2 };
    return boxFor(photo, shape, middle, zoom);
  };
}
