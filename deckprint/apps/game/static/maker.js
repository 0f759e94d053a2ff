// "Make your own": choosing photos. The screen only ever shows what the store holds.
"use strict";
deckprint.maker = (() => {
  const { dom, screen, store, stock, ownDeck, intake, paper, taps } = deckprint;
  const { html, button } = dom;
  const { say, count } = deckprint.words;
  // Photos go on being added after the screen is left, and it shows how that went when it is opened again.
  const [status, problems] = [html("p", { class: "notice", role: "status", id: "needed" }), html("div", { class: "stack", role: "alert" })];
  const undo = deckprint.undo((before) => change(() => put(before)));
  let queue = Promise.resolve();
  let refresh;

  function reveal(notice) {
    if (!notice.isConnected) return;
    notice.scrollIntoView({ block: "center" });
    taps.hold();
  }

  const complain = (text) => reveal(problems.appendChild(html("p", { class: "notice error" }, text)));

  // One change at a time, each followed by a fresh look at the store.
  function change(work) {
    queue = queue.then(async () => {
      try {
        await work();
      } catch (error) {
        complain(store.explain(error));
      }
      await refresh();
    }).catch((error) => complain(store.explain(error)));
    deckprint.updates.waitFor(queue);
  }

  async function put(photo) {
    const { twin, before } = await store.put(photo);
    if (twin) complain(say("{file} is the same as {other}, so it was left out.", { file: photo.name, other: twin.name }));
    return before;
  }

  function addAll(files) {
    problems.replaceChildren();
    reveal(status);
    change(() => intake.addAll(files, complain, (text) => (status.textContent = text)));
  }

  return function maker(leave) {
    const [strip, doubts, result] = [html("ul", { class: "photos" }), html("div", { class: "stack", id: "doubts" }), html("div", { class: "stack" })];
    const advice = html("p", { class: "quiet", hidden: true }, say("Tap a photo to move, zoom or replace it."));
    const picker = dom.filePicker("image/*", addAll);
    const importer = dom.filePicker(".zip,application/zip", addAll);
    const replacer = Object.assign(dom.filePicker("image/*", replaceWith), { multiple: false, id: "replacement" });
    const add = button(say("Add photos"), () => picker.click(), { class: "primary" });
    const useAll = button(say("Use all the photos"), () => change(() => store.configure({ order: undefined })), { hidden: true });
    const exportDeck = () => dom.saveFile(ownDeck.exported(album.places, album.settings), "my-deck.zip");
    const exporter = button(say("Export for deckprint"), exportDeck, { hidden: true });
    const safekeeping = deckprint.safekeeping(exportDeck);
    const gallery = html("div", { class: "stack" });
    const signal = screen.show("page maker",
      screen.bar(leave, say("Make your own")),
      html("p", { class: "quiet" }, say("Your photos stay on this device. Nothing is uploaded.")),
      html("div", { class: "row" }, add, useAll, picker),
      status, problems, strip, advice, doubts, result, safekeeping.notice,
      html("div", { class: "row" }, exporter, button(say("Import a deck"), () => importer.click()), importer, replacer, button(say("Reset everything"), askToReset, { class: "danger" })),
      gallery, undo.bar);
    let album, replaced;
    let isStale = false;

    refresh = async () => {
      isStale = false;
      if (signal.aborted) return;
      album = await deckprint.album.load();
      if (signal.aborted) return;
      show();
      await showDoubts();
    };

    function undoable(text, work) {
      problems.replaceChildren();
      change(async () => undo.offer(text, await work()));
    }

    function remove({ id, name }) {
      taps.hold();
      undoable(say("{name} was removed.", { name }), () => store.remove(id));
    }

    function replaceWith([file]) {
      const { id, name } = replaced;
      if (file) undoable(say("{name} was changed.", { name }), () => intake.replace(id, file, complain));
    }

    function edit(photo) {
      const actions = {
        recut: (changed, original) => undoable(say("{name} was changed.", photo), () => put({ ...changed, original })),
        replace: () => {
          replaced = photo;
          replacer.click();
        },
      };
      deckprint.photoDialog(photo, actions, signal).catch((error) => complain(store.explain(error)));
    }

    function askToReset() {
      const reset = () => {
        dialog.close();
        problems.replaceChildren();
        change(async () => {
          await store.reset();
          undo.clear();
          deckprint.memory.forgetOwnBests();
        });
      };
      const dialog = dom.showDialog(say("Reset everything?"),
        html("h2", {}, say("Reset everything?")),
        html("p", {}, count("This removes your deck and its {count} photo from the game. The originals are not touched.", "This removes your deck and its {count} photos from the game. The originals are not touched.", album?.photos.length ?? 0)),
        html("div", { class: "row" }, button(say("Keep them"), () => dialog.close(), { class: "primary" }), button(say("Reset"), reset, { class: "danger" })));
    }

    function tile(photo, at) {
      if (!photo) {
        const filler = album.deck?.symbols[at].faces[0];
        return html("li", { class: "gap" }, button([filler && html("img", { src: filler.url, alt: "" }), html("span", {}, "+")], () => picker.click(), { "aria-label": say("Add photos") }));
      }
      return html("li", { class: at >= album.size.symbols && "spare" },
        button(html("img", { src: photo.url, alt: photo.name }), () => edit(photo), { "aria-label": say("Change {name}", photo), id: `change-${at}` }),
        button("×", () => remove(photo), { class: "remove", "aria-label": say("Remove {name}", photo), id: `remove-${at}` }));
    }

    function show() {
      const { photos, places, placed, copies, settings, size, deck } = album;
      const focused = document.activeElement.id;
      const [needed, fillers] = [stock.fewest, size.symbols - placed.length];
      status.textContent = deck ? [
        count("Your deck of {count} card is ready.", "Your deck of {count} cards is ready.", size.cards.length),
        fillers > 0 && count("A picture fills the spare place, until you add another photo.", "Pictures fill the {count} spare places, until you add more photos.", fillers),
        fillers < 0 && count("{count} photo left over.", "{count} photos left over.", -fillers),
      ].filter(Boolean).join(" ") : say("{have} of {needed} photos. Add {lacking} more: pick, drop or paste them.", { have: placed.length, needed, lacking: needed - placed.length });
      const seats = Array.from({ length: Math.max(size.symbols, places.length) }, (_, at) => places[at]);
      strip.replaceChildren(...seats.map(tile), ...copies.map((copy, at) => tile(copy, photos.length + size.symbols + at)));
      if (!useAll.hidden && !settings.order) taps.hold();
      useAll.hidden = !settings.order;
      advice.hidden = exporter.hidden = !photos.length;
      safekeeping.update(photos.length > 0);
      const shuffle = button(say("Shuffle layout"), () => change(() => store.configure({ seed: settings.seed + 1 })), { id: "shuffle" });
      result.replaceChildren(...(deck ? [screen.modeButtons(deck), deckprint.controls.options(deck)] : []));
      gallery.replaceChildren(...(deck ? [paper.controls(deck, shuffle), ...deckprint.gallery(deck)] : []));
      if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    }

    async function showDoubts() {
      const { placed, copies } = album;
      const doubt = (text, ...shown) => html("p", { class: "notice warning doubt" }, shown.map(({ url }) => html("img", { src: url, alt: "" })), html("span", {}, text));
      const alike = await deckprint.likeness.pairs(placed);
      doubts.replaceChildren(
        ...copies.map((copy) => doubt(say("{file} is the same as {other}, so it was left out.", { file: copy.name, other: placed.find((one) => one.fingerprint === copy.fingerprint).name }), copy)),
        ...alike.map(([one, other]) => doubt(say("{name} looks very like {other}. Replace one of them, or players will mix them up.", { name: one.name, other: other.name }), other, one)));
    }

    dom.receiveFiles(addAll, signal);
    paper.offer(() => album?.deck ?? null, signal);
    store.watchOtherTabs(() => {
      if (!isStale) change(() => {});
      isStale = true;
    }, signal);
    add.focus();
    change(() => {});
  };
})();
