// Picking a photo's subject by clicks, and getting the model that answers them.
import { complain, dom, queryFor, request, state, watch } from "./page.js";

/** @typedef {import("./page.js").Data} Data */

const { html, button } = dom;
const NEAR = 0.025; // of the photo; a click this near a point takes it away
const READY =
  "Click what to keep; further clicks add to it. With “Take away”, or Shift, they remove a part. Click a dot to forget it.";

/** @type {Pointer | null} */
let shown = null;

export class Pointer {
  /** @param {string} photo its path @param {(values: Data) => unknown} save */
  constructor(photo, save) {
    this.photo = photo;
    this.save = save;
    /** @type {Record<string, number[][]>} */
    this.points = { keep: [], drop: [] };
    /** @type {Promise<boolean> | null} */
    this.ready = null;
    this.hint = html("p", { class: "hint", role: "status" });
    shown = this;
  }

  /** @param {...unknown} parts */
  say(...parts) {
    this.hint.replaceChildren(...parts);
  }

  /** Whether a click can be answered. */
  prepare() {
    this.ready ??= this.firstLook().catch((error) => {
      this.ready = null;
      this.say(error.message);
      return false;
    });
    return this.ready;
  }

  async firstLook() {
    this.say("Looking at the photo…", html("progress"));
    const answer = await request(`first-look?${queryFor({ value: this.photo })}`, { method: "POST" });
    const { isReady, megabytes } = await answer.json();
    const download = () =>
      request("large-model", { method: "POST" })
        .catch(complain)
        .then(() => {
          this.ready = null;
          this.prepare();
        });
    const offer = button(`Download ${megabytes} MB`, download, { class: "primary" });
    if (isReady) this.say(READY);
    else
      this.say(
        "To pick things by clicking, deckprint needs a larger model, once. Your photos stay here.",
        offer,
      );
    return isReady;
  }

  /** @param {number[]} point in shares of the photo @param {string} list keep or drop */
  async click(point, list) {
    if (point.some((share) => share < 0 || share > 1) || !(await this.prepare())) return;
    /** @type {(other: number[]) => boolean} */
    const isFar = ([x, y]) => Math.hypot(x - point[0], y - point[1]) > NEAR;
    const [keep, drop] = [this.points.keep.filter(isFar), this.points.drop.filter(isFar)];
    const isNew = this.points[list].every(isFar);
    this.points = { keep, drop };
    if (isNew) this.points[list].push(point.map((share) => Number(share.toFixed(3))));
    this.save({ keep: keep.length ? keep : null, drop: drop.length ? drop : null });
  }

  /** @param {Data} photo as the server has it */
  show({ keep, drop }) {
    if (!state.saving && state.listed === state.file.revision)
      this.points = { keep: [...keep], drop: [...drop] };
  }
}

// The page's own bar lies beneath the dialog.
watch(["fetching"], ({ fetching }) => {
  if (fetching) shown?.say("Downloading…", html("progress", { value: fetching.done, max: fetching.total }));
});
