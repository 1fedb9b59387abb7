import type { ComponentChildren, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { distance, type Point } from '../../../shared/hex/plane.ts';

interface Props {
  onPress(): void;
  children: ComponentChildren;
  class?: string;
  label?: string;
  /** The key that does the same. */
  hint?: string;
  /** For a switch, or one of several choices. */
  isOn?: boolean;
  /** Whether each of several quick presses counts, and not just the first. */
  repeats?: boolean;
}

/** A finger that moves further than this, in CSS pixels, was dragging and presses nothing. */
const TAP_SLACK = 14;

const placeOf = ({ changedTouches: [finger] }: TouchEvent): Point => ({ x: finger.clientX, y: finger.clientY });

/**
 * A button over the game. It acts on the touch itself, since a second finger makes no click while the first is on a
 * stick. It takes no focus, or Space and Enter would press it again instead of digging and chatting.
 */
export function HudButton({ onPress, children, label, hint, isOn, repeats, ...rest }: Props): VNode {
  const tapStart = useRef<Point | undefined>(undefined);
  const onTouch = (event: TouchEvent): void => {
    if (event.type === 'touchstart') tapStart.current = placeOf(event);
    else if (tapStart.current && distance(tapStart.current, placeOf(event)) > TAP_SLACK) tapStart.current = undefined;
    if (event.type !== 'touchend') return;
    if (event.cancelable) event.preventDefault();
    if (tapStart.current && (event.currentTarget as Element).isConnected) onPress();
    tapStart.current = undefined;
  };
  return (
    <button
      type="button"
      {...rest}
      aria-label={label}
      aria-pressed={isOn}
      data-repeats={repeats}
      title={label}
      onMouseDown={(event) => event.preventDefault()}
      onTouchStart={onTouch}
      onTouchMove={onTouch}
      onTouchEnd={onTouch}
      onClick={onPress}
    >
      {hint && <kbd>{hint}</kbd>}
      {children}
    </button>
  );
}
