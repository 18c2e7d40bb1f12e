import type { Directive } from 'vue';

const CONTROLS = 'button, a[href]';
const CHOSEN = '[aria-pressed=true], [aria-current=true]';
const STEPS: Partial<Record<string, number>> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  End: Infinity,
  Home: -Infinity,
};

/** A table's row counts as one item, whatever it holds. */
const itemOf = (control: Element, list: HTMLElement): Element =>
  (list.matches('thead') ? null : control.closest('tr')) ?? control;

const controlsIn = (scope: Element): HTMLElement[] => [...scope.querySelectorAll<HTMLElement>(CONTROLS)];

/** Tab stops at the item that has the focus, or else at the chosen one, or where the keyboard last was. */
function placeStop(list: HTMLElement): void {
  const controls = controlsIn(list);
  const stop =
    controls.find((control) => control === document.activeElement) ??
    controls.find((control) => control.matches(CHOSEN)) ??
    controls.find((control) => control.matches('[tabindex="0"]')) ??
    controls[0];
  for (const control of controls) control.tabIndex = itemOf(control, list) === itemOf(stop, list) ? 0 : -1;
}

function move(list: HTMLElement, event: KeyboardEvent): void {
  const step = STEPS[event.key];
  const from = event.target as HTMLElement;
  if (!step || event.altKey || event.metaKey || !from.matches(CONTROLS)) return;
  event.preventDefault();
  const controls = controlsIn(list);
  const items = [...new Set(controls.map((control) => itemOf(control, list)))];
  const item = items[Math.min(Math.max(items.indexOf(itemOf(from, list)) + step, 0), items.length - 1)];
  const within = (scope: Element): HTMLElement[] => controls.filter((control) => scope.contains(control));
  // From row to row it keeps its place, or it would slip from Open to Delete.
  const place = within(itemOf(from, list)).indexOf(from);
  (within(item).at(place) ?? within(item).at(-1))?.focus({ preventScroll: true });
}

/** Makes a list of buttons, which a file can make as long as it likes, one stop for Tab. Arrow keys move within it. */
export const vArrows: Directive<HTMLElement> = {
  mounted(list) {
    list.dataset.arrows = '';
    list.addEventListener('keydown', (event) => move(list, event));
    list.addEventListener('focusin', ({ target }) => {
      placeStop(list);
      // The browser would leave one that shows only its edge where it is.
      if (target !== list && (target as Element).matches(':focus-visible'))
        (target as Element).scrollIntoView({ block: 'nearest', inline: 'nearest' });
    });
    placeStop(list);
  },
  updated: placeStop,
};
