// Drawing a card from its stored placements, and finding the symbol under a finger.
"use strict";
deckprint.cards = (() => {
  const { svg, image, arrowKeys, onActivate } = deckprint.dom;
  const { say } = deckprint.words;
  const FINGER_SLACK = 14; // screen pixels
  const PROBE = 20; // mm between two unseen points, which tell how a card lies on the screen
  let clips = 0;

  const faceOf = (deck, placement) => deck.symbols[placement.symbol].faces[placement.face];

  function outlineOf(deck, placement) {
    const turn = (placement.angle * Math.PI) / 180;
    const [cos, sin] = [placement.size * Math.cos(turn), placement.size * Math.sin(turn)];
    const points = deck.outlines[faceOf(deck, placement).outline];
    return points.map(([x, y]) => [placement.x + cos * x - sin * y, placement.y + sin * x + cos * y]);
  }

  // Zero inside the polygon.
  function distanceTo(polygon, x, y) {
    let inside = false;
    let nearest = Infinity;
    polygon.forEach(([x1, y1], at) => {
      const [x0, y0] = polygon.at(at - 1);
      const [dx, dy] = [x1 - x0, y1 - y0];
      if (y0 > y !== y1 > y && x < x0 + ((y - y0) * dx) / dy) inside = !inside;
      const along = Math.min(1, Math.max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1)));
      nearest = Math.min(nearest, Math.hypot(x - x0 - along * dx, y - y0 - along * dy));
    });
    return inside ? 0 : nearest;
  }

  function drawSymbol(deck, placement) {
    const { url, box, anchor, span, round } = faceOf(deck, placement);
    const { x, y, angle, size } = placement;
    const transform = `translate(${x} ${y}) rotate(${angle}) scale(${size / span}) translate(${-anchor[0]} ${-anchor[1]})`;
    if (!round) return image(url, box, { transform });
    // CSS's circle() does not clip an SVG image in WebKit, or in Firefox's print.
    const id = `round-${clips++}`;
    const clip = svg("clipPath", { id }, svg("circle", { cx: anchor[0], cy: anchor[1], r: span / 2 }));
    return svg("g", { transform }, clip, image(url, box, { "clip-path": `url(#${id})` }));
  }

  function frame(deck, card, attributes, symbols) {
    const { width, height } = deck.room;
    const viewBox = `${-width / 2} ${-height / 2} ${width} ${height}`;
    const ground = deck.ground.map(({ d, fill }, at) => svg("path", { d, fill, class: !at && "edge" }));
    const dots = card.number > deck.design.first_pile && deck.dots && svg("g", { class: "dots" }, deck.dots.map((layer) => svg("path", layer)));
    return svg("svg", { viewBox, class: "card", ...attributes }, ground, deck.image && image(deck.image.url, deck.image.box), dots, symbols);
  }

  function markable(deck, placement, attributes) {
    const { symbol, x, y, size } = placement;
    const halo = svg("polygon", { class: "halo", points: outlineOf(deck, placement).join(" ") });
    return svg("g", { class: "symbol", "data-symbol": symbol, "data-place": `${x} ${y} ${size}`, ...attributes }, halo, drawSymbol(deck, placement));
  }

  // Measured, since WebKit's getScreenCTM() leaves out the turn of the second player's side.
  function onCard(probes, { clientX, clientY }) {
    const [origin, east] = probes.map((probe) => probe.getBoundingClientRect()).map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
    const [cos, sin] = [(east[0] - origin[0]) / PROBE, (east[1] - origin[1]) / PROBE];
    const [dx, dy, scale] = [clientX - origin[0], clientY - origin[1], Math.hypot(cos, sin)];
    return { x: (cos * dx + sin * dy) / scale ** 2, y: (cos * dy - sin * dx) / scale ** 2, scale };
  }

  function picture(deck, card, draw = drawSymbol) {
    const names = card.placements.map((placement) => faceOf(deck, placement).name).join(", ");
    const attributes = { role: "img", "aria-label": `${say("Card {number}", { number: card.number })}: ${names}`, "data-card": card.number };
    return frame(deck, card, attributes, card.placements.map((placement) => draw(deck, placement)));
  }

  // A card whose symbols are buttons, ordered around its centre for the arrow keys.
  function playable(deck, card, label, choose) {
    const placements = [...card.placements].sort((a, b) => Math.atan2(a.y, a.x) - Math.atan2(b.y, b.x));
    const outlines = placements.map((placement) => outlineOf(deck, placement));
    const buttons = placements.map((placement) => {
      const button = markable(deck, placement, { role: "button", "aria-label": faceOf(deck, placement).name });
      onActivate(button, () => choose(placement.symbol));
      // A screen reader's click comes with no pointer.
      button.addEventListener("click", (event) => event.detail || choose(placement.symbol));
      return button;
    });
    const element = frame(deck, card, { role: "group", "aria-label": label, "data-card": card.number }, buttons);
    const probes = [0, PROBE].map((cx) => svg("circle", { cx, r: 1, class: "probe" }));
    element.append(...probes);
    arrowKeys(buttons);
    element.addEventListener("pointerdown", (event) => {
      const { x, y, scale } = onCard(probes, event);
      const distances = outlines.map((outline) => distanceTo(outline, x, y));
      const nearest = Math.min(...distances);
      event.preventDefault();
      if (!event.button && nearest <= FINGER_SLACK / scale) {
        choose(placements[distances.indexOf(nearest)].symbol);
      }
    });
    return element;
  }

  function mark(within, symbol, name, milliseconds) {
    for (const button of within.querySelectorAll(`[data-symbol="${symbol}"]`)) {
      button.classList.add(name);
      if (milliseconds) setTimeout(() => button.classList.remove(name), milliseconds);
    }
  }

  return { picture, markable, playable, mark };
})();
