/** Marks an element that can have the focus only while it holds it for a control. */
const HOLDS = 'data-holds-focus';

function ancestorsOf({ parentElement: parent }: HTMLElement): HTMLElement[] {
  return parent && parent !== document.body ? [parent, ...ancestorsOf(parent)] : [];
}

/**
 * A control that is disabled or removed takes the keyboard's place with it, as every busy button would. So the nearest
 * element around it holds the focus instead, and gives it back if the control can be used again.
 */
export function keepFocus(): void {
  let control: HTMLElement | undefined;
  let around: HTMLElement[] = [];
  let holder: HTMLElement | undefined;

  function release(): void {
    if (holder?.hasAttribute(HOLDS)) holder.removeAttribute('tabindex');
    holder?.removeAttribute(HOLDS);
    holder = undefined;
  }

  function hold(element: HTMLElement): boolean {
    release();
    holder = element;
    if (!element.hasAttribute('tabindex')) {
      element.tabIndex = -1;
      element.toggleAttribute(HOLDS, true);
    }
    element.focus({ preventScroll: true });
    return document.activeElement === element;
  }

  addEventListener('focusin', ({ target }) => {
    if (target === holder || !(target instanceof HTMLElement)) return;
    release();
    [control, around] = [target, ancestorsOf(target)];
  });
  // A click on nothing leaves the control on purpose.
  addEventListener('pointerdown', ({ target }) => control?.contains(target as Node) || (control = undefined), true);

  new MutationObserver(() => {
    const focused = document.activeElement;
    if (!control) return;
    if (control.isConnected && !control.matches(':disabled')) {
      if (focused === holder) control.focus({ preventScroll: true });
    } else if (focused === control || focused === document.body) {
      if (!around.some((element) => element.isConnected && hold(element))) control = undefined;
    }
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
}
