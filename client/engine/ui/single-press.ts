import { useRef } from 'preact/hooks';
import { distance } from '../../../shared/hex/plane.ts';

const DOUBLE_PRESS = { ms: 400, pixels: 12 };

/** Wraps click handlers so that a double click or tap counts once, whichever of them has come under the pointer. */
export function useSinglePress(): (run: () => void) => (event: MouseEvent) => void {
  const last = useRef({ x: 0, y: 0, timeStamp: -Infinity });
  return (run) => (event) => {
    const { x, y, timeStamp } = event;
    // A key or a gamepad clicks with no count, and at no place.
    const isByPointer = event.detail > 0;
    const isSoon = timeStamp - last.current.timeStamp < DOUBLE_PRESS.ms;
    if (isByPointer && isSoon && distance(last.current, event) < DOUBLE_PRESS.pixels) return;
    last.current = { x, y, timeStamp };
    run();
  };
}
