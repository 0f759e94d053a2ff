// The photo itself, on which one points at its subject, drags a crop, or paints what to keep and what to erase.
import { boxFor, dragFrom, settingsFor, zoomsOf } from "./crop.js";
import { travel } from "./history.js";
import { ARROWS, change, changesFor, complain, dom, queryFor, request, send, state } from "./page.js";
import { Pointer } from "./pointing.js";

/** @typedef {import("./page.js").Data} Data */
/** @typedef {import("./crop.js").Point} Point */

const { html, button } = dom;
const SHOWN_PIXELS = 1100;
const STROKE_PIXELS = 1000; // the mask's longer side, as deckprint reads it
const BRUSHES = { Keep: "#00ff00", Erase: "#ff0000" };
/** The list that each tool's clicks go to. @type {Record<string, string | undefined>} */
const POINTERS = { Pick: "keep", "Take away": "drop" };
/** @type {Record<string, string>} */
const HINTS = {
  Crop: "Drag a box around what should print. Its corners resize it.",
  Keep: "Paint over what should print.",
  Erase: "Paint over what should not print.",
};
const UNTOUCHED = { mask: null, keep: null, drop: null, focus: null, zoom: null };
const STEP = 0.03; // of the photo, for each press of an arrow key
const AROUND_A_HEAD = 0.35; // of its size

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
const newLayer = (width, height) =>
  html("canvas", { width: Math.round(width), height: Math.round(height) }).getContext("2d");

/** @type {(value: string) => Promise<ImageBitmap>} */
const loaded = async (value) =>
  createImageBitmap(await (await request(`photo?${queryFor({ value })}`)).blob());

/** A cut-out's grey mask, as a picture that is opaque where the photo shows. @type {(url: string) => Promise<HTMLCanvasElement>} */
async function coverFrom(url) {
  const mask = html("img", { src: url });
  await mask.decode();
  const layer = newLayer(mask.width, mask.height);
  layer.drawImage(mask, 0, 0);
  const pixels = layer.getImageData(0, 0, mask.width, mask.height);
  for (let at = 0; at < pixels.data.length; at += 4) pixels.data[at + 3] = pixels.data[at];
  layer.putImageData(pixels, 0, 0);
  return layer.canvas;
}

export class PhotoEditor {
  /** @param {Data} tile @param {ImageBitmap} photo */
  constructor(tile, photo) {
    this.tile = tile;
    this.photo = photo;
    const [left, top, right, bottom] = (tile.photo.head && tile.photo.window) || [0, 0, 1, 1];
    const grown = tile.photo.head ? AROUND_A_HEAD : 0;
    const [width, height] = [(right - left) * photo.width, (bottom - top) * photo.height];
    this.view = new DOMRect(
      left * photo.width - grown * width,
      top * photo.height - grown * height,
      width * (1 + 2 * grown),
      height * (1 + 2 * grown),
    );
    this.scale = SHOWN_PIXELS / Math.max(this.view.width, this.view.height);
    this.screen = newLayer(this.view.width * this.scale, this.view.height * this.scale);
    this.strokeScale = STROKE_PIXELS / Math.max(photo.width, photo.height);
    this.strokes = newLayer(photo.width * this.strokeScale, photo.height * this.strokeScale);
    this.box = boxFor(photo, "none", { x: 0, y: 0 }, 1);
    /** @type {HTMLCanvasElement | null} */
    this.cover = null;
    /** @type {string | null | undefined} */
    this.strokesFile = undefined;
    const isCutOut = tile.look.background === "subject" || tile.photo.keep.length > 0;
    this.tool = !this.canCrop ? "Erase" : isCutOut ? "Pick" : "Crop";
    this.pointer = new Pointer(tile.value, (values) => this.setPoints(values));
    /** Where the keyboard points, in shares of the photo. @type {number[] | null} */
    this.aim = null;
    this.isDragging = false;
    this.width = html("input", { type: "range", min: 1, max: 15, value: 5, "aria-label": "Brush size" });
    this.tools = html("div", { class: "choice", role: "group", "aria-label": "Tool" });
    this.hint = html("p", { class: "hint" });
    this.firstRevision = state.file.revision;
    this.undo = button("Undo", () => travel("undo"));
    this.clear = button("Start again", () => this.set(UNTOUCHED));
    const { canvas } = this.screen;
    canvas.tabIndex = 0;
    canvas.addEventListener("pointerdown", (event) => this.drag(event));
    canvas.addEventListener("keydown", (event) => this.step(event));
    canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && this.showAim());
    const bar = html("div", { class: "row" }, this.tools, this.undo, this.clear);
    this.element = html(
      "div",
      { class: "photo" },
      html("div", { class: "frame" }, canvas),
      bar,
      this.pointer.hint,
      this.hint,
    );
  }

  /** @param {Data} tile */
  static async open(tile) {
    const editor = new PhotoEditor(tile, await loaded(tile.value));
    await editor.show(tile);
    return editor;
  }

  get canCrop() {
    return this.tile.look.crop !== "head";
  }

  get shape() {
    return this.canCrop ? this.tile.look.crop : "none";
  }

  /** @param {Data} tile */
  async show(tile) {
    const { look, photo } = tile;
    const cover = photo.cover ? await coverFrom(photo.cover) : null;
    const strokes =
      photo.strokes !== this.strokesFile && photo.strokes && (await loaded(photo.strokes).catch(() => null));
    if (this.isDragging) return;
    if (photo.strokes !== this.strokesFile) {
      const { width, height } = this.strokes.canvas;
      this.strokes.clearRect(0, 0, width, height);
      if (strokes) this.strokes.drawImage(strokes, 0, 0, width, height);
    }
    Object.assign(this, { tile, cover, strokesFile: photo.strokes });
    this.pointer.show(photo);
    const middle = { x: look.focus[0] * this.photo.width, y: look.focus[1] * this.photo.height };
    this.box = boxFor(this.photo, this.shape, middle, look.zoom);
    this.choose(this.canCrop || this.tool in BRUSHES ? this.tool : "Erase");
  }

  /** @param {string} tool */
  choose(tool) {
    this.tool = tool;
    if (!this.tools.children.length) {
      this.tools.append(
        ...[...Object.keys(POINTERS), "Crop", ...Object.keys(BRUSHES)].map((name) =>
          button(name, () => this.choose(name)),
        ),
      );
    }
    for (const one of this.tools.children) {
      one.setAttribute("aria-pressed", one.textContent === tool);
      one.hidden = !this.canCrop && !(one.textContent in BRUSHES);
    }
    const [{ canvas }, focused] = [this.screen, document.activeElement];
    const own = state.settings.pictures.overrides[this.tile.override] ?? {};
    this.clear.disabled = !Object.keys(UNTOUCHED).some((key) => [own[key] ?? []].flat().length);
    this.undo.disabled = state.file.revision === this.firstRevision;
    if (focused?.matches(".photo :disabled")) canvas.focus();
    this.hint.hidden = !HINTS[tool];
    this.pointer.hint.hidden = !POINTERS[tool];
    if (this.hint.firstChild?.textContent !== HINTS[tool])
      this.hint.replaceChildren(HINTS[tool] ?? "", ...(tool in BRUSHES ? [this.width] : []));
    const keys =
      tool === "Crop"
        ? "The arrow keys move the crop, with Shift they resize it, and + and - zoom it."
        : "The arrow keys move the blue dot, and Enter uses the tool there.";
    canvas.ariaLabel = `The photo. ${keys}`;
    canvas.parentElement?.setAttribute("data-keys", keys);
    if (POINTERS[tool]) this.pointer.prepare();
    this.draw();
  }

  /** @param {Data} values */
  set(values) {
    return change(changesFor(values, ["pictures", "overrides", this.tile.override]));
  }

  /** A photo that was to be kept whole is cut out by this. @param {Data} points */
  setPoints(points) {
    const { background, crop } = this.tile.look;
    this.draw();
    return this.set({
      ...points,
      ...(background === "keep" && { background: "subject" }),
      ...(background === "keep" && crop !== "none" && { crop: "none" }),
    });
  }

  /** @param {PointerEvent} event @returns {Point} */
  pointOf({ clientX, clientY }) {
    const { x, y, width } = this.screen.canvas.getBoundingClientRect();
    const unit = this.view.width / width;
    return { x: this.view.x + (clientX - x) * unit, y: this.view.y + (clientY - y) * unit };
  }

  /** @param {PointerEvent} start */
  drag(start) {
    const list = POINTERS[this.tool];
    this.aim = null;
    if (list) {
      const { x, y } = this.pointOf(start);
      this.pointer.click([x / this.photo.width, y / this.photo.height], start.shiftKey ? "drop" : list);
      return;
    }
    const [{ canvas }, ending, before] = [this.screen, new AbortController(), this.box];
    const isCrop = this.tool === "Crop";
    const boxTo = dragFrom(this.photo, this.shape, this.box, this.pointOf(start));
    let last = this.pointOf(start);
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const point = this.pointOf(event);
      if (isCrop) this.box = boxTo(point);
      else this.paint(last, point);
      last = point;
      this.draw();
    };
    const finish = () => {
      ending.abort();
      this.isDragging = false;
      if (!isCrop) this.saveStrokes();
      else if (this.box !== before) this.set(settingsFor(this.photo, this.shape, this.box));
    };
    this.isDragging = true;
    canvas.setPointerCapture(start.pointerId);
    canvas.addEventListener("pointermove", follow, { signal: ending.signal });
    canvas.addEventListener("lostpointercapture", finish, { signal: ending.signal });
    if (!isCrop) follow(start);
  }

  /** @param {KeyboardEvent} event */
  step(event) {
    const [across, down] = ARROWS[event.key] ?? [0, 0];
    const closer = { "+": 1.15, "=": 1.15, "-": 1 / 1.15 }[event.key] ?? 1;
    const isUse = this.tool !== "Crop" && ["Enter", " "].includes(event.key);
    if (event.ctrlKey || event.metaKey || (!across && !down && closer === 1 && !isUse)) return;
    event.preventDefault();
    if (this.tool === "Crop") this.stepCrop(across, down, closer, event.shiftKey);
    else this.stepAim(across, down, isUse);
    this.draw();
  }

  showAim() {
    this.stepAim(0, 0, false);
    this.draw();
  }

  /** @param {number} across @param {number} down @param {number} closer @param {boolean} resizes */
  stepCrop(across, down, closer, resizes) {
    const { x, y, width, height } = this.box;
    const middle = resizes ? { x, y } : { x: x + (across * width) / 10, y: y + (down * height) / 10 };
    const zooms = zoomsOf(this.photo, this.shape, this.box).map(
      (zoom, axis) => (zoom * closer) / (resizes ? 1.15 ** [across, down][axis] : 1),
    );
    this.box = boxFor(this.photo, this.shape, middle, zooms);
    this.set(settingsFor(this.photo, this.shape, this.box));
  }

  /** @param {number} across @param {number} down @param {boolean} isUse */
  stepAim(across, down, isUse) {
    const { view, photo } = this;
    const [x, y] = this.aim ?? [
      (view.x + view.width / 2) / photo.width,
      (view.y + view.height / 2) / photo.height,
    ];
    const step = (STEP * view.width) / photo.width;
    this.aim = [x + across * step, y + down * step].map((share) => Math.min(1, Math.max(0, share)));
    const [list, point] = [POINTERS[this.tool], { x: x * photo.width, y: y * photo.height }];
    if (isUse && list) this.pointer.click(this.aim, list);
    else if (isUse) {
      this.paint(point, point);
      this.saveStrokes();
    }
  }

  /** @param {number[]} point in shares of the photo @param {string} colour */
  mark([x, y], colour) {
    const { screen, photo, scale } = this;
    screen.beginPath();
    screen.arc(x * photo.width, y * photo.height, 12 / scale, 0, 2 * Math.PI);
    screen.fillStyle = colour;
    screen.fill();
    screen.stroke();
  }

  /** @param {Point} from @param {Point} to */
  paint(from, to) {
    const { strokes, strokeScale, view } = this;
    const lineWidth = Math.max(2, (this.width.value / 100) * Math.max(view.width, view.height) * strokeScale);
    Object.assign(strokes, {
      strokeStyle: BRUSHES[/** @type {keyof typeof BRUSHES} */ (this.tool)],
      lineCap: "round",
      lineWidth,
    });
    strokes.beginPath();
    strokes.moveTo(from.x * strokeScale, from.y * strokeScale);
    strokes.lineTo(to.x * strokeScale + 0.01, to.y * strokeScale);
    strokes.stroke();
  }

  saveStrokes() {
    const [keys, name] = [["pictures", "overrides", this.tile.override, "mask"], `${this.tile.name}.png`];
    this.strokes.canvas.toBlob((strokes) =>
      send(`file?${queryFor({ keys, name })}`, strokes).catch(complain),
    );
  }

  /** What does not print is veiled. */
  draw() {
    const { screen, photo, scale, view, box, cover } = this;
    const veil = newLayer(screen.canvas.width, screen.canvas.height);
    const showsCrop = this.tool === "Crop" || !cover;
    const edge = new Path2D();
    if (this.shape === "circle") edge.arc(box.x, box.y, box.width / 2, 0, 2 * Math.PI);
    else edge.rect(box.x - box.width / 2, box.y - box.height / 2, box.width, box.height);
    for (const layer of [screen, veil])
      layer.setTransform(scale, 0, 0, scale, -view.x * scale, -view.y * scale);
    screen.clearRect(view.x, view.y, view.width, view.height);
    screen.drawImage(photo, 0, 0);
    veil.fillStyle = "#2b2540b0";
    veil.fillRect(0, 0, photo.width, photo.height);
    Object.assign(veil, { globalCompositeOperation: "destination-out", fillStyle: "black" });
    if (showsCrop) veil.fill(edge);
    else {
      const [left, top, right, bottom] = this.tile.photo.window;
      veil.drawImage(
        cover,
        left * photo.width,
        top * photo.height,
        (right - left) * photo.width,
        (bottom - top) * photo.height,
      );
    }
    screen.drawImage(veil.canvas, view.x, view.y, view.width, view.height);
    screen.globalAlpha = 0.4;
    screen.drawImage(this.strokes.canvas, 0, 0, photo.width, photo.height);
    Object.assign(screen, { globalAlpha: 1, strokeStyle: "white", fillStyle: "white", lineWidth: 4 / scale });
    if (this.tool === "Crop" || [this.tile.look.zoom].flat().some((zoom) => zoom > 1)) screen.stroke(edge);
    if (this.tool !== "Crop") {
      for (const point of this.pointer.points.keep) this.mark(point, "#14a03a");
      for (const point of this.pointer.points.drop) this.mark(point, "#e02233");
      if (this.aim) this.mark(this.aim, "#3547b8");
      return;
    }
    const knob = 18 / scale;
    for (const [across, down] of [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ]) {
      screen.fillRect(
        box.x + (across * box.width) / 2 - knob,
        box.y + (down * box.height) / 2 - knob,
        2 * knob,
        2 * knob,
      );
    }
  }
}
