// Every card, a screenful at a time.
"use strict";
deckprint.gallery = (deck) => {
  const { dom: { html, button }, words: { say }, cards } = deckprint;
  const batch = Math.ceil(600 / deck.cards[0].placements.length);
  const list = html("ol", { class: "gallery" });
  const more = button(say("Show more"), showMore);

  function showMore() {
    const next = deck.cards.slice(list.children.length, list.children.length + batch);
    list.append(...next.map((card) => html("li", {}, cards.picture(deck, card), html("small", { class: "quiet" }, card.number))));
    more.hidden = list.children.length === deck.cards.length;
  }

  showMore();
  return [list, more];
};

deckprint.browse = (deck, leave) => {
  const signal = deckprint.screen.show("page", deckprint.screen.bar(leave, deck.name), deckprint.paper.controls(deck), deckprint.gallery(deck));
  deckprint.paper.offer(() => deck, signal);
  document.querySelector("main button").focus();
};
