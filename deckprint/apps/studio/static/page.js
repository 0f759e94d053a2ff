// What the checked files share: the server's state with a type, and keeping the focus.
import * as api from "./api.js";

/** @typedef {Record<string, any>} Data */
/** @typedef {{ keys: string[], value: unknown }} Change */

/** @type {Data} */
export const state = api.state;
/** @type {Data} */
export const dom = api.dom;
/** @type {(id: string) => any} */
export const byId = api.byId;
/** @type {(names: string[], listener: (state: Data) => unknown) => void} */
export const watch = api.watch;
/** @type {(path: string, body: unknown, gesture?: string) => Promise<Data>} */
export const send = api.send;
/** @type {(text: string, action?: { label: string, run: () => unknown } | null, kind?: string) => void} */
export const toast = api.toast;
export const { complain, request, sentence, update } = api;

/** Across and down, by key. @type {Record<string, number[] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The changes of one gesture are undone together. */
export const newGesture = () => Math.random().toString(36).slice(2);

/**
 * For a control that went from one value to another. If it is turned back, the config is as it was.
 * @type {(control: string, shown: unknown, chosen: unknown, changes: Change[]) => Promise<unknown>}
 */
export const turn = (control, shown, chosen, changes) =>
  send("settings", { changes, turn: { control, shown, chosen } }).catch(complain);

/** @type {(changes: Change[], gesture?: string) => Promise<unknown>} */
export const change = (changes, gesture) => send("settings", { changes }, gesture).catch(complain);

/** @type {(values: Data, within?: string[]) => Change[]} */
export const changesFor = (values, within = []) =>
  Object.entries(values).map(([key, value]) => ({ keys: [...within, ...key.split(".")], value }));

/** @type {(query: Data) => string} */
export function queryFor(query) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value ?? []].flat().map((one) => [name, one]),
  );
  return new URLSearchParams(pairs).toString();
}

/** @type {(accept: string) => Promise<File>} */
export const chooseFile = (accept) =>
  new Promise((resolve) =>
    dom.filePicker(accept, (/** @type {File[]} */ [file]) => file && resolve(file)).click(),
  );

/** @type {(keys: string[], accept: string) => Promise<unknown>} */
export const chooseFileFor = (keys, accept) =>
  chooseFile(accept)
    .then((file) => send(`file?${queryFor({ keys, name: file.name })}`, file))
    .catch(complain);

/** @type {(key: string | undefined) => HTMLElement | null} */
export const keyed = (key) => (key ? document.querySelector(`[data-key="${CSS.escape(key)}"]`) : null);

/**
 * Redraws a part of the page. The focus returns to the element of the same `data-key`, or else to its place.
 * @type {(container: HTMLElement, draw: () => void) => void}
 */
export function keepingFocus(container, draw) {
  const active = /** @type {HTMLElement} */ (document.activeElement);
  const all = () => /** @type {HTMLElement[]} */ ([...container.querySelectorAll("[data-key]")]);
  const place = all().indexOf(active);
  draw();
  if (place < 0 || active.isConnected) return;
  const heir = keyed(active.dataset.key) ?? all()[place] ?? all().at(-1) ?? byId("choose");
  heir.focus({ preventScroll: true });
  // Tab selects a field's text, so that typing replaces it.
  const isText = active instanceof HTMLInputElement && active.type === "text";
  if (isText && heir instanceof HTMLInputElement && heir.type === "text")
    heir.setSelectionRange(active.selectionStart, active.selectionEnd);
}

/**
 * Its opener may have been redrawn by the time that it closes.
 * @type {(label: string, kind: string, ...children: unknown[]) => HTMLDialogElement}
 */
export function openDialog(label, kind, ...children) {
  const opener = /** @type {HTMLElement} */ (document.activeElement);
  const dialog = dom.showDialog(label, ...children);
  dialog.className = kind;
  dialog.addEventListener("close", () => {
    const target = opener.isConnected ? opener : (keyed(opener.dataset.key) ?? byId("choose"));
    if (!document.querySelector("dialog[open]") || target.closest("dialog")) target.focus();
  });
  return dialog;
}

/** Whether text has been typed into it that is not saved yet. @type {(field: EventTarget | null) => boolean} */
export const isBeingTyped = (field) => field instanceof HTMLElement && field.hasAttribute("data-typing");

const TYPED = "input[type=text], input[type=number], input[type=search], textarea:not(#yaml)";
for (const type of ["input", "change", "focusout"]) {
  document.addEventListener(type, ({ target }) => {
    if (target instanceof HTMLElement && target.matches(TYPED))
      target.toggleAttribute("data-typing", type === "input");
  });
}
