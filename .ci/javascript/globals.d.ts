// Classic scripts share their parts through this object. The exempt ones have no types to offer.
declare var deckprint: Record<string, any>;
