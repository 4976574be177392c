// This gives each key its action, unless the control with the focus needs the key.
/* exported listenForKeys */
'use strict';

const TEXT_BOXES = '#frame, #search';
const TAKERS_OF_SPACE = 'button:not([aria-current]), summary, [type=checkbox]';

/**
 * @param {(key: string) => ((event: KeyboardEvent) => unknown) | undefined} actionOf It is given
 *   the key's name in lower case.
 */
function listenForKeys(actionOf) {
  // A click leaves the focus on a button too, but only a reader who tabbed there means to press it.
  let isPointing = false;
  let wasFocusClicked = false;
  document.addEventListener('pointerdown', () => (isPointing = wasFocusClicked = true));
  document.addEventListener('focusin', () => (wasFocusClicked = isPointing));

  document.addEventListener('keydown', (event) => {
    isPointing = false;
    const action = actionOf(event.key.toLowerCase());
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = event.target instanceof HTMLElement ? event.target : document.body;
    if (control.matches(TEXT_BOXES)) return;
    if (event.key === ' ') {
      if (control.matches(TAKERS_OF_SPACE) && !wasFocusClicked) return;
      // Firefox would still press the button when the key comes up.
      control.blur();
    }
    event.preventDefault();
    action(event);
  });
}
