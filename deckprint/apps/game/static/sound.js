// Little tunes, made on the spot.
deckprint.sound = (() => {
  const CONCERT_A = 440;
  const VOLUME = 0.2;
  const SILENCE = 0.001;
  // Notes are semitones above concert A; each starts `step` seconds after the last, and rings for `ring`.
  /** @type {Record<string, { notes: number[], step: number, ring: number }>} */
  const TUNES = {
    beat: { notes: [3], step: 0, ring: 0.15 },
    go: { notes: [15], step: 0, ring: 0.35 },
    right: { notes: [7, 10, 15], step: 0.06, ring: 0.25 },
    wrong: { notes: [-10, -14], step: 0.11, ring: 0.2 },
    win: { notes: [3, 7, 10, 15, 10, 15, 19], step: 0.11, ring: 0.45 },
  };
  /** @type {AudioContext | undefined} */
  let audio;

  /** @type {() => boolean} */
  const isOn = () => deckprint.memory.isOn("sound", true);

  // Browsers start sound only from a finished tap, and stop it again in the background.
  function wake() {
    if (!isOn() || !globalThis.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  }

  /** @type {(name: string, higher?: number) => void} */
  function play(name, higher = 0) {
    const tune = TUNES[name];
    if (!audio || !tune || !isOn()) return;
    for (const [at, note] of tune.notes.entries()) {
      const start = audio.currentTime + at * tune.step;
      const tone = audio.createOscillator();
      const loudness = audio.createGain();
      tone.type = "triangle";
      tone.frequency.value = CONCERT_A * 2 ** ((note + higher) / 12);
      loudness.gain.setValueAtTime(VOLUME, start);
      loudness.gain.exponentialRampToValueAtTime(SILENCE, start + tune.ring);
      tone.connect(loudness).connect(audio.destination);
      tone.start(start);
      tone.stop(start + tune.ring);
    }
  }

  return { isOn, wake, play };
})();
