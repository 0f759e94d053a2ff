// Changing one photo: its crop, or another photo in its place.
/**
 * @param {Game.ShownPhoto} shown
 * @param {{ recut: (photo: Game.Photo, original: ArrayBuffer) => void, replace: () => void }} actions
 * @param {AbortSignal} signal ends with the screen behind the dialog
 */
deckprint.photoDialog = async (shown, { recut, replace }, signal) => {
  const { html, button, showDialog } = deckprint.dom;
  const { say } = deckprint.words;
  const { photo, store } = deckprint;
  // An imported photo, or one from the first release, has only its square.
  const original = (await store.original(shown.id)) ?? shown.bytes;

  /** @param {HTMLImageElement} picture */
  async function edit(picture) {
    if (signal.aborted || document.querySelector("dialog[open]")) return;
    const cropper = deckprint.cropper(picture, shown.crop ?? photo.MIDDLE);
    const [view, zoom] = cropper.elements;
    const untouched = cropper.crop();
    /** @type {(action: () => void) => () => void} */
    const closing = (action) => () => {
      dialog.close();
      action();
    };
    const dialog = showDialog(
      shown.name,
      view,
      html(
        "div",
        { class: "stack" },
        html("p", { class: "quiet" }, say("Drag the photo to move it.")),
        zoom,
        html(
          "div",
          { class: "row" },
          button(say("Save"), () => dialog.close("save"), { class: "primary" }),
          button(say("Cancel"), () => dialog.close()),
          button(say("Replace"), closing(replace)),
        ),
      ),
    );
    dialog.className = "cropper";
    await new Promise((resolve) => dialog.addEventListener("close", resolve));
    const crop = cropper.crop();
    if (dialog.returnValue !== "save" || crop === untouched) return;
    recut({ ...shown, crop, bytes: await photo.cut(picture, crop) }, original);
  }

  await photo.opened(original, edit);
};
