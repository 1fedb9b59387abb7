const BACK_STOP = 'deepwick back stop';
/** `MouseEvent.button` of the middle button, which scrolls, and of the side buttons, which go back and forward. */
const BROWSER_BUTTONS = [1, 3, 4];

function isIn({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

/**
 * Keeps the browser's own gestures from interrupting play, and returns a function that lets them through again.
 * Scrolling, selecting and zooming by touch are stopped in layout.css. `onBack` is called in place of going back by a
 * swipe.
 */
export function holdBackBrowserGestures(onBack: () => void): () => void {
  const listening = new AbortController();
  const prevent = <Type extends Event>(type: string, when: (event: Type) => boolean): void =>
    addEventListener(type, (event) => when(event as Type) && event.preventDefault(), {
      signal: listening.signal,
      passive: false,
    });
  // A field needs its menu to paste, and a panel's text can be copied.
  prevent('contextmenu', (event) => !isIn(event, 'input') && getSelection()?.isCollapsed !== false);
  prevent('dragstart', (event) => !isIn(event, 'input'));
  // A pinch on a trackpad comes as a wheel with Ctrl down, and in Safari as a gesture.
  prevent<WheelEvent>('wheel', ({ ctrlKey }) => ctrlKey);
  prevent('gesturestart', () => true);
  for (const type of ['mousedown', 'mouseup', 'auxclick'])
    prevent<MouseEvent>(type, (event) => BROWSER_BUTTONS.includes(event.button) && !isIn(event, 'a, input'));
  // These scroll, open Firefox's quick find, or move the focus to the browser's menu.
  for (const type of ['keydown', 'keyup'])
    prevent<KeyboardEvent>(type, (event) => /^(['/]|Alt|Backspace)$/.test(event.key) && !isIn(event, 'input, dialog'));

  // A thumb that slides in from the screen's edge goes back, and no page can prevent that. So each touch makes sure
  // of one spare step in the history, and only going back twice running leaves the game.
  const address = location.href;
  const addStop = ({ pointerType }: PointerEvent): void => {
    if (pointerType === 'touch' && history.state !== BACK_STOP) history.pushState(BACK_STOP, '');
  };
  const onPop = (): void => void (location.href === address && history.state !== BACK_STOP && onBack());
  addEventListener('pointerup', addStop, { signal: listening.signal });
  addEventListener('popstate', onPop, { signal: listening.signal });
  return () => listening.abort();
}
