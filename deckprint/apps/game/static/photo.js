// A player's photo as JPEGs: upright, smaller, and without its metadata.
deckprint.photo = (() => {
  const PIXELS = 640;
  const ORIGINAL_PIXELS = 1600; // of the copy that is kept for moving and zooming the crop
  const QUALITY = 0.88;
  const MIDDLE = { x: 0.5, y: 0.5, zoom: 1 };

  /**
   * Rejects if the picture cannot be read.
   * @template T
   * @param {Blob | ArrayBuffer} content
   * @param {(picture: HTMLImageElement) => T | Promise<T>} use
   */
  async function opened(content, use) {
    const picture = new Image();
    picture.src = URL.createObjectURL(
      content instanceof Blob ? content : new Blob([content], { type: "image/jpeg" }),
    );
    try {
      await picture.decode();
      return await use(picture);
    } finally {
      URL.revokeObjectURL(picture.src);
    }
  }

  /** @type {(width: number, height: number) => CanvasRenderingContext2D} */
  function blank(width, height) {
    const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    if (!context) throw new Error("no memory for a canvas");
    Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" }).fillRect(
      0,
      0,
      width,
      height,
    );
    return context;
  }

  /** @param {CanvasRenderingContext2D} context */
  async function encoded({ canvas }) {
    /** @type {Blob | null} */
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
    canvas.width = 0; // iPhones allow little memory for canvases, and free it late
    if (!blob) throw new Error("no memory for a JPEG");
    return blob.arrayBuffer();
  }

  /** @type {(picture: HTMLImageElement, crop: Game.Crop) => number} in the picture's pixels */
  const side = (picture, { zoom }) => Math.min(picture.naturalWidth, picture.naturalHeight) / zoom;

  /** @type {(context: CanvasRenderingContext2D, picture: HTMLImageElement, crop: Game.Crop) => void} */
  function draw(context, picture, crop) {
    const size = context.canvas.width;
    const scale = size / side(picture, crop);
    const [width, height] = [picture.naturalWidth * scale, picture.naturalHeight * scale];
    context.drawImage(picture, size / 2 - crop.x * width, size / 2 - crop.y * height, width, height);
  }

  /** @type {(picture: HTMLImageElement, crop: Game.Crop) => Promise<ArrayBuffer>} */
  function cut(picture, crop) {
    const size = Math.min(PIXELS, Math.ceil(side(picture, crop)));
    const context = blank(size, size);
    draw(context, picture, crop);
    return encoded(context);
  }

  /** @param {HTMLImageElement} picture */
  function whole(picture) {
    const scale = Math.min(1, ORIGINAL_PIXELS / Math.max(picture.naturalWidth, picture.naturalHeight));
    const context = blank(Math.ceil(picture.naturalWidth * scale), Math.ceil(picture.naturalHeight * scale));
    context.drawImage(picture, 0, 0, context.canvas.width, context.canvas.height);
    return encoded(context);
  }

  /** @type {(file: Blob) => Promise<{ bytes: ArrayBuffer, original: ArrayBuffer }>} */
  const prepare = (file) =>
    opened(file, async (picture) => ({ bytes: await cut(picture, MIDDLE), original: await whole(picture) }));

  /**
   * An exported photo stays byte for byte as it is, unless somebody has put another in its place.
   * @type {(bytes: ArrayBuffer) => Promise<{ bytes: ArrayBuffer, original?: ArrayBuffer }>}
   */
  async function restore(bytes) {
    const isCut = await opened(
      bytes,
      (picture) => picture.naturalWidth === picture.naturalHeight && picture.naturalWidth <= PIXELS,
    );
    return isCut ? { bytes } : prepare(new Blob([bytes]));
  }

  return { MIDDLE, opened, blank, side, draw, cut, prepare, restore };
})();
