// A round window on a photo, which is moved by dragging or the arrow keys, and zoomed by a slider, a pinch or the wheel.
/** @type {(picture: HTMLImageElement, start: Game.Crop) => { elements: HTMLElement[], crop: () => Game.Crop }} */
deckprint.cropper = (picture, start) => {
  const { html } = deckprint.dom;
  const { say } = deckprint.words;
  const { photo } = deckprint;
  const PIXELS = 640;
  const MOST_ZOOM = 6;
  const KEY_STEP = 0.05; // of the window
  const WHEEL_DOUBLES_IN = 500; // pixels of scrolling
  /** @type {Record<string, [number, number]>} */
  const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  /** @type {CanvasRenderingContext2D} */
  const context = photo.blank(PIXELS, PIXELS);
  const { canvas } = context;
  const slider = html("input", { type: "range", id: "zoom", min: 1, max: MOST_ZOOM, step: 0.05 });
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  let crop = start;

  /** @type {(value: number, least: number, most: number) => number} */
  const within = (value, least, most) => Math.min(most, Math.max(least, value));

  /** @type {(right: number, down: number, wanted?: number) => void} moves the photo by shares of the window */
  function adjust(right, down, wanted = crop.zoom) {
    const zoom = within(wanted, 1, MOST_ZOOM);
    const side = photo.side(picture, { zoom });
    const [wide, high] = [side / picture.naturalWidth, side / picture.naturalHeight];
    crop = {
      x: within(crop.x - right * wide, wide / 2, 1 - wide / 2),
      y: within(crop.y - down * high, high / 2, 1 - high / 2),
      zoom,
    };
    slider.value = zoom;
    photo.draw(context, picture, crop);
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const other = [...fingers.values()].find((finger) => finger !== before);
    /** @type {(finger: PointerEvent) => number} */
    const apart = (finger) =>
      other ? Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1 : 1;
    const reach = canvas.clientWidth * fingers.size;
    fingers.set(event.pointerId, event);
    adjust(
      (event.clientX - before.clientX) / reach,
      (event.clientY - before.clientY) / reach,
      (crop.zoom * apart(event)) / apart(before),
    );
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
  });
  canvas.addEventListener("pointermove", drag);
  canvas.addEventListener("pointerup", (event) => fingers.delete(event.pointerId));
  canvas.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    adjust(0, 0, crop.zoom * 2 ** (-event.deltaY / WHEEL_DOUBLES_IN));
  });
  canvas.addEventListener("keydown", (event) => {
    const step = KEYS[event.key];
    if (!step) return;
    event.preventDefault();
    adjust(step[0] * KEY_STEP, step[1] * KEY_STEP);
  });
  slider.addEventListener("input", () => adjust(0, 0, Number(slider.value)));
  canvas.tabIndex = 0;
  canvas.setAttribute("aria-label", say("Drag the photo to move it."));
  adjust(0, 0);

  return { elements: [canvas, html("label", { class: "row zoom" }, say("Zoom"), slider)], crop: () => crop };
};
