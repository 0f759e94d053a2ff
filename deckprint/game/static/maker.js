// "Make your own": choosing a size and photos. The screen only ever shows what the store holds.
"use strict";
deckprint.maker = (() => {
  const { dom, screen, store, stock, ownDeck } = deckprint;
  const { html, button, counted } = dom;
  const USUAL = { order: 3, seed: 1 };
  const urls = new Map();

  function withUrl(photo) {
    if (!urls.has(photo.id)) urls.set(photo.id, URL.createObjectURL(new Blob([photo.bytes], { type: "image/jpeg" })));
    return { ...photo, url: urls.get(photo.id) };
  }

  function sameBytes(one, other) {
    const bytes = new Uint8Array(other);
    return one.byteLength === bytes.length && new Uint8Array(one).every((byte, at) => byte === bytes[at]);
  }

  return function maker(leave) {
    const [status, problems] = [html("p", { class: "notice", role: "status", id: "needed" }), html("div", { class: "stack", role: "alert" })];
    const [strip, result] = [html("ul", { class: "photos" }), html("div", { class: "stack" })];
    const picker = dom.filePicker("image/*", addAll);
    const sizes = html("select", { id: "size", onchange: ({ target: { value } }) => change(() => store.configure({ ...settings, order: Number(value) })) },
      stock.sizes.map(({ order, cards }) => html("option", { value: order }, `${cards.length} photos, ${order + 1} on each card`)));
    const signal = screen.show("page maker",
      screen.bar(leave, "Make your own"),
      html("p", { class: "quiet" }, "Your photos stay on this device. Nothing is uploaded."),
      html("div", { class: "row" }, html("label", { for: "size" }, "Deck size"), sizes, button("Add photos", () => picker.click(), { class: "primary" }), picker),
      status, problems, strip, result,
      html("div", { class: "row" }, button("Reset everything", askToReset, { class: "danger" })));
    let [photos, settings, deck] = [[], USUAL, null];
    let queue = Promise.resolve();

    const complain = (text) => problems.append(html("p", { class: "notice error" }, text));

    // One change at a time, each followed by a fresh look at the store.
    function change(work) {
      queue = queue.then(async () => {
        try {
          await work();
        } catch (error) {
          complain(store.explain(error));
        }
        const [stored, saved] = await store.load();
        [photos, settings] = [stored.map(withUrl), saved ?? USUAL];
        if (!signal.aborted) show();
      }).catch((error) => complain(store.explain(error)));
    }

    function addAll(files) {
      problems.replaceChildren();
      navigator.storage?.persist?.();
      change(async () => {
        for (const [at, file] of files.entries()) {
          status.textContent = `Adding photo ${at + 1} of ${files.length}…`;
          const bytes = await ownDeck.prepare(file).catch(() => null);
          const twin = bytes && photos.find((photo) => sameBytes(photo.bytes, bytes));
          if (!bytes) complain(`${file.name} is not a picture that this browser can read. Save it as a JPEG and try again.`);
          else if (twin) complain(`${file.name} is the same as ${twin.name}, so it was left out.`);
          else {
            const photo = { name: file.name.replace(/\.\w+$/, "") || "photo", bytes };
            await store.add(photo);
            photos.push(photo);
          }
        }
      });
    }

    function askToReset() {
      const reset = () => {
        dialog.close();
        problems.replaceChildren();
        change(store.reset);
      };
      const dialog = dom.showDialog("Reset everything?",
        html("h2", {}, "Reset everything?"),
        html("p", {}, `This removes your deck and its ${counted(photos.length, "photo")} from the game. The originals are not touched.`),
        html("div", { class: "row" }, button("Keep them", () => dialog.close(), { class: "primary" }), button("Reset", reset, { class: "danger" })));
    }

    function show() {
      const size = stock.sizes.find(({ order }) => order === settings.order);
      const [needed, focused] = [size.cards.length, document.activeElement.id];
      const lacking = needed - photos.length;
      sizes.value = settings.order;
      status.textContent = lacking > 0
        ? `${photos.length} of ${needed} photos. Add ${lacking} more: pick, drop or paste them.`
        : `Your deck of ${needed} cards is ready.${lacking ? ` ${counted(-lacking, "photo")} left over.` : ""}`;
      strip.replaceChildren(...photos.map(({ id, name, url }, at) => html("li", { class: at >= needed && "spare" },
        html("img", { src: url, alt: name }),
        button("×", () => change(() => store.remove(id)), { "aria-label": `Remove ${name}`, id: `remove-${at}` }))));
      deck = lacking > 0 ? null : ownDeck.make(size, photos, settings.seed);
      const actions = html("div", { class: "row" },
        deck && button("Shuffle layout", () => change(() => store.configure({ ...settings, seed: settings.seed + 1 })), { id: "shuffle" }),
        deck && button("Print", () => print()),
        photos.length > 0 && button("Export for deckprint", () => dom.saveFile(ownDeck.exported(size, photos), "my-deck.zip")),
        deck && html("small", { class: "quiet" }, `Print at 100% for cards of ${stock.diameter} mm.`));
      result.replaceChildren(...(deck ? [screen.modeButtons(deck, () => maker(leave)), actions, ...deckprint.gallery(deck)] : [actions]));
      if (focused) document.getElementById(focused)?.focus();
    }

    dom.receiveFiles(addAll, signal);
    addEventListener("beforeprint", () => ownDeck.layOnPaper(deck), { signal });
    addEventListener("afterprint", () => ownDeck.layOnPaper(null));
    sizes.focus();
    change(() => {});
  };
})();
