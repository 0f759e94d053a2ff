// A long list is one stop for the Tab key. The arrow keys move through it as it lies on the screen.
import { ARROWS } from "./page.js";

const STOPS = "button, input, [tabindex]";

/** @type {(element: Element) => [number, number]} */
function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** @type {(items: Element[], from: Element, down: number) => Element | undefined} */
function inNextRow(items, from, down) {
  const [x, y] = middleOf(from);
  const further = items
    .map((item) => ({ item, across: Math.abs(middleOf(item)[0] - x), away: (middleOf(item)[1] - y) * down }))
    .filter(({ away }) => away > from.getBoundingClientRect().height / 2);
  return further.sort((a, b) => Math.round((a.away - b.away) / 20) || a.across - b.across)[0]?.item;
}

/**
 * Only the current item's controls can be tabbed to. Call the result after each redraw.
 * @type {(list: HTMLElement, itemSelector: string) => () => void}
 */
export function roving(list, itemSelector) {
  const items = () => [...list.querySelectorAll(itemSelector)];
  /** @type {(item: Element) => HTMLElement[]} */
  const stopsOf = (item) =>
    [...item.querySelectorAll(STOPS)].map((stop) => /** @type {HTMLElement} */ (stop));
  let current = 0;

  function refresh() {
    const all = items();
    all.forEach((item, at) => {
      for (const stop of stopsOf(item)) {
        stop.dataset.tab ??= stop.getAttribute("tabindex") ?? "0";
        stop.setAttribute("tabindex", at === Math.min(current, all.length - 1) ? stop.dataset.tab : "-1");
      }
    });
  }

  list.addEventListener("focusin", ({ target }) => {
    const at = items().findIndex((item) => item.contains(/** @type {Node} */ (target)));
    if (at >= 0 && at !== current) {
      current = at;
      refresh();
    }
  });
  list.addEventListener("keydown", (event) => {
    const [across, down] = ARROWS[event.key] ?? [];
    const target = /** @type {HTMLElement} */ (event.target);
    const [all, from] = [items(), target.closest(itemSelector)];
    if (!from || event.defaultPrevented || across === undefined || (across && target.matches("input")))
      return;
    event.preventDefault();
    const next = down ? inNextRow(all, from, down) : all[all.indexOf(from) + across];
    // The same control of the next item, counted from the end, since cards differ in their symbols.
    const fromEnd = stopsOf(from).length - stopsOf(from).indexOf(target);
    if (next)
      (target.matches("input")
        ? stopsOf(next)[stopsOf(from).indexOf(target)]
        : stopsOf(next).at(-fromEnd)
      )?.focus();
  });
  return refresh;
}
