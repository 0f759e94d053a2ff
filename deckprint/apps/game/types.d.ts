// The data that the game's checked scripts share. It is not part of the site.
declare namespace Game {
  type Placement = { symbol: number; face: number; x: number; y: number; size: number; angle: number };
  type Card = { number: number; placements: Placement[] };
  type Face = { name: string; url: string; box: [number, number, number, number] };
  type Word = { text: string; language: string };
  type Deck = {
    id: string;
    name: string;
    room: { width: number; height: number };
    ground: { d: string; fill: string }[];
    symbols: { name: string; faces: Face[]; word?: Word }[];
    cards: Card[];
  };
  type Clock = {
    now(): number;
    start(): void;
    stop(): void;
    /** Returns a function that cancels the task. */
    after(milliseconds: number, task: () => void): () => void;
  };

  /** The middle of the circle, as shares of the original's width and height. */
  type Crop = { x: number; y: number; zoom: number };
  type Photo = { id: number; name: string; bytes: ArrayBuffer; fingerprint: string; crop?: Crop };
  type ShownPhoto = Photo & { url: string };
  type Seating = { seed: number; places: (number | null)[]; order?: number };
  type Size = { most: number; symbols: number; cards: number[][] };
}
