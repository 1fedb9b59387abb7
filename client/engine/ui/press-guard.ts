import { distance, type Point } from '../../../shared/hex/plane.ts';

/** Presses closer together than this are one gesture. It is the usual double-click time. */
const GESTURE_MS = 500;
/** How far, in CSS pixels, a pointer strays from one press of a gesture to the next. */
const STRAY_PIXELS = { touch: 32, mouse: 10 };

let lagMs = 0;

/** On a slow connection the page changes later after a press, so a gesture lasts longer by the round trip. */
export function setPressLag(roundTripMs: number): void {
  lagMs = Math.min(1000, roundTripMs);
}

export function isSameGesture(earlierMs: number, laterMs: number): boolean {
  return laterMs - earlierMs < GESTURE_MS + lagMs;
}

interface ButtonPress {
  button: HTMLButtonElement;
  atMs: number;
  /** Where the pointer and the button were. A press by a key or a gamepad has no place. */
  place?: Point & { box: DOMRect };
}

let last: ButtonPress | undefined;
let isIgnoring = false;

/** Makes the pointer that has just come down click nothing. */
export function ignoreRestOfPress(): void {
  isIgnoring = true;
}

/** Where a button was last pressed, and so where a mouse that has not been moved since still lies. */
export function lastPressPlace(): Point {
  return { x: last?.place?.x ?? 0, y: last?.place?.y ?? 0 };
}

function buttonOf({ target }: Event): HTMLButtonElement | null {
  return target instanceof Element ? target.closest('button') : null;
}

function isAtSamePlace({ place }: ButtonPress, at: PointerEvent): boolean {
  if (place === undefined || distance(place, at) > STRAY_PIXELS[at.pointerType === 'mouse' ? 'mouse' : 'touch'])
    return false;
  const { left, right, top, bottom } = place.box;
  return at.x >= left && at.x <= right && at.y >= top && at.y <= bottom;
}

/**
 * Makes quick presses in one place count once, on the whole page: a press often changes what lies there, and the next
 * would land on something that the player has not seen. A button with `data-repeats` takes every press for as long as
 * it is the same element, so give it a `key` that names what it acts on.
 */
export function guardPresses(): void {
  const ignore = (event: Event): void => {
    event.stopImmediatePropagation();
    if (event.type === 'click') event.preventDefault();
  };

  /** Whether a press counts. `isInPlace` says if it came where the last one did. */
  const counts = (event: Event, isInPlace: boolean, at?: Point): boolean => {
    const button = buttonOf(event);
    if (last !== undefined && isInPlace && isSameGesture(last.atMs, event.timeStamp)) {
      // Clicks on the game itself do not prolong the gesture, or a fight could be locked out.
      if (button !== null) last.atMs = event.timeStamp;
      if (last.place && at) Object.assign(last.place, { x: at.x, y: at.y });
      return button === last.button && button.dataset.repeats === 'true';
    }
    if (button !== null)
      last = { button, atMs: event.timeStamp, place: at && { x: at.x, y: at.y, box: button.getBoundingClientRect() } };
    return true;
  };

  const onPointerDown = (event: PointerEvent): void => {
    isIgnoring = !counts(event, last !== undefined && isAtSamePlace(last, event), event);
    if (isIgnoring) ignore(event);
  };
  const onClick = (event: MouseEvent): void => {
    // A click that comes from a key or a gamepad has a `detail` of zero.
    const isIgnored = event.detail > 0 ? isIgnoring : !counts(event, buttonOf(event) === last?.button);
    if (isIgnored) ignore(event);
  };
  // A touch that became a scroll pressed nothing.
  const onCancel = (): void => {
    last = undefined;
  };
  addEventListener('pointerdown', onPointerDown, true);
  addEventListener('touchstart', (event) => isIgnoring && ignore(event), true);
  addEventListener('click', onClick, true);
  addEventListener('pointercancel', onCancel, true);
}
