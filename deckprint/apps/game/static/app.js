// The first screen.
"use strict";
(() => {
  const { dom: { html, button }, words: { say }, deck, screen, navigation, updates } = deckprint;

  function home() {
    const label = [html("strong", {}, say("Make your own")), html("small", {}, say("With photos from this device"))];
    const make = button(label, () => navigation.go(() => deckprint.maker(navigation.back)));
    screen.showDeck(deck).append(make);
    deckprint.album.announce(make);
    updates.reloadIfOutdated();
  }

  navigation.go(home);
  deckprint.taps.watch();
  updates.start();
})();
