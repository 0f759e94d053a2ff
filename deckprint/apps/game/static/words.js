// The game's texts in the deck's language. texts.js holds the catalogue, by the English text.
deckprint.words = (() => {
  /** @type {{ code: string, texts: Record<string, string | string[]>, forms: number[] }} */
  const { code, texts, forms } = deckprint.texts;

  /** @type {(text: string, facts: Record<string, unknown>) => string} */
  const filled = (text, facts) => text.replace(/\{(\w+)\}/g, (whole, name) => String(facts[name] ?? whole));

  /** @type {(text: string, facts?: Record<string, unknown>) => string} */
  const say = (text, facts = {}) => filled(String(texts[text] ?? text), facts);

  /** @type {(singular: string, plural: string, number: number, facts?: Record<string, unknown>) => string} */
  function count(singular, plural, number, facts = {}) {
    const own = texts[singular];
    const form = forms[number < forms.length ? number : 100 + (number % 100)] ?? 0;
    const text = (Array.isArray(own) && own[form]) || (number === 1 ? singular : plural);
    return filled(text, { count: code === "en" ? number.toLocaleString("en") : number, ...facts });
  }

  return { say, count };
})();
