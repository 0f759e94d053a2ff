// A deck from the player's photos. Its design and its layouts come ready-made and verified, in stock.js.
"use strict";
deckprint.ownDeck = (() => {
  const { words: { say }, stock, rules } = deckprint;
  const DISC = Array.from({ length: 32 }, (_, at) => [Math.cos((at * Math.PI) / 16) / 2, Math.sin((at * Math.PI) / 16) / 2]);

  // Seeded, so that the deck looks the same after the tab was closed.
  function seeded(seed) {
    let state = (seed % 2147483646) + 1;
    const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
    next(), next();
    return next;
  }

  // A filler belongs to its place, so that the others stay when a photo takes one. None has a photo's name.
  function filled(size, places) {
    const words = new Set(places.flatMap((photo) => photo?.name.toLowerCase().split(/[^\p{L}]+/u) ?? []));
    const free = stock.fillers.map((filler) => (words.has(filler.name.toLowerCase()) ? null : filler));
    const symbols = Array.from({ length: size.symbols }, (_, at) => places[at]);
    const take = (at) => free.splice(at, 1, null)[0];
    const own = symbols.map((photo, at) => photo ?? (size.symbols - 1 - at < free.length ? take(size.symbols - 1 - at) : null));
    const others = [...stock.fillers.filter((filler) => !own.includes(filler) && !free.includes(filler)), ...free.filter(Boolean)];
    return own.map((symbol) => symbol ?? others.pop());
  }

  function make(size, places, seed) {
    const random = seeded(seed);
    const radius = stock.diameter / 2;
    const face = { box: [-50, -50, 50, 50], anchor: [0, 0], span: 100, outline: 0, round: true };
    const lay = (symbols, at) => {
      const circles = size.layouts[Math.floor(random() * size.layouts.length)];
      const turn = random() * 2 * Math.PI; // a round card's layout stays valid when turned
      const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
      const placements = circles.map(([x, y, diameter], rank) => (
        { symbol: symbols[rank], face: 0, x: cos * x - sin * y, y: sin * x + cos * y, size: diameter, angle: 360 * random() }
      ));
      return { number: at + 1, placements };
    };
    return {
      id: `own ${size.symbols === size.cards.length ? size.cards[0].length - 1 : `${size.symbols} symbols`}`,
      name: say("Your deck"),
      depth: 1,
      design: { matches: 1, group: 2, colourings: 1 },
      room: { name: "circle", width: stock.diameter, height: stock.diameter },
      ground: [{ d: `M ${-radius} 0 a ${radius} ${radius} 0 0 0 ${2 * radius} 0 a ${radius} ${radius} 0 0 0 ${-2 * radius} 0`, fill: "white" }],
      outlines: [DISC],
      symbols: filled(size, places).map((one) => ({ name: one.name, faces: [{ ...face, ...(one.box ? one : { name: one.name, url: one.url }) }] })),
      cards: rules.shuffled(size.cards, random).map(lay),
    };
  }

  function exported(places, { seed, order }) {
    const photos = places.filter(Boolean);
    const safe = (name) => [...name.normalize().replace(/[^\p{L}\p{N} _-]/gu, "_")].slice(0, 60).join("");
    const files = photos.map((photo) => [`photos/${String(places.indexOf(photo) + 1).padStart(3, "0")}-${safe(photo.name)}.jpg`, photo.bytes]);
    const config = [
      "# Build it with: deckprint build deck.yaml",
      "name: My photos",
      ...(order ? [`order: ${order}`] : []),
      `# shuffle: ${seed}`,
      "pictures: {crop: circle, background: keep}",
      "symbols:",
      ...files.map(([file], at) => `  - {picture: ${JSON.stringify(file)}, name: ${JSON.stringify(photos[at].name)}}`),
    ];
    return deckprint.zip([["deck.yaml", new TextEncoder().encode(config.join("\n") + "\n")], ...files]);
  }

  return { make, exported };
})();
