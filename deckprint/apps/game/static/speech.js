// Speaks a word, but only with a voice that is on the device: the others send it to a server.
deckprint.speech = (() => {
  const RATE = 0.9;
  /** @type {(tag: string) => string} */
  const plain = (tag) => tag.toLowerCase().replaceAll("_", "-");

  /** @param {string} language */
  function voiceFor(language) {
    const tag = plain(language);
    const voices = (globalThis.speechSynthesis?.getVoices() ?? [])
      .filter((voice) => voice.localService && plain(voice.lang).split("-")[0] === tag.split("-")[0])
      .sort((one, other) => Number(other.default) - Number(one.default));
    /** @type {(wanted: string) => SpeechSynthesisVoice | undefined} */
    const speaking = (wanted) => voices.find((voice) => plain(voice.lang) === plain(wanted));
    return speaking(tag) ?? speaking(navigator.language) ?? voices[0];
  }

  /** @type {(word: Game.Word | undefined) => boolean} whether it is spoken */
  function speak(word) {
    const voice = word && deckprint.sound.isOn() && voiceFor(word.language);
    if (!word || !voice) return false;
    if (speechSynthesis.speaking) speechSynthesis.cancel();
    const utterance = new SpeechSynthesisUtterance(word.text);
    speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang, rate: RATE }));
    return true;
  }

  /**
   * iPhones speak for the first time only when a button is pressed.
   * @param {Game.Deck} deck
   */
  function wake(deck) {
    const word = deck.symbols.find((symbol) => symbol.word)?.word;
    speak(word && { ...word, text: "" });
  }

  globalThis.speechSynthesis?.getVoices(); // browsers list them only some time after they are first asked
  return { speak, wake };
})();
