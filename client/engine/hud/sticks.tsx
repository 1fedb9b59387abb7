import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Point } from '../../../shared/hex/plane.ts';
import { DEAD_ZONE } from '../input/devices.ts';
import type { HudContext } from './hud-context.ts';

const TRAVEL_PIXELS = 44;
/** A finger that stays down for longer was resting on the stick. */
const MAX_TAP_MS = 600;
const HINT_MS = 2500;

interface StickProps {
  side: 'walk' | 'aim';
  label: string;
  vector: Point;
  onTap?(): void;
}

/**
 * A touch stick. It covers half of the screen, under the rest of the HUD, and its pad moves to wherever a finger lands.
 */
function Stick({ side, label, vector, onTap }: StickProps): VNode {
  // A signal and not state, since the end of a quick tap can come before the component is drawn again.
  const held = useSignal<(Point & { id: number; atMs: number; isDragged: boolean }) | undefined>(undefined);
  const tappedAtMs = useSignal(-Infinity);
  const onPointer = (event: PointerEvent): void => {
    const { type, pointerId, clientX, clientY, timeStamp } = event;
    if (type === 'pointerdown')
      held.value = { id: pointerId, x: clientX, y: clientY, atMs: timeStamp, isDragged: false };
    const grip = held.value;
    if (pointerId !== grip?.id) return;
    const [dx, dy] = [clientX - grip.x, clientY - grip.y];
    const scale = type === 'pointermove' ? 1 / Math.max(TRAVEL_PIXELS, Math.hypot(dx, dy)) : 0;
    Object.assign(vector, { x: dx * scale, y: dy * scale });
    const isDragged = grip.isDragged || Math.hypot(dx, dy) > DEAD_ZONE * TRAVEL_PIXELS;
    held.value = type === 'pointerup' || type === 'pointercancel' ? undefined : { ...grip, isDragged };
    if (type !== 'pointerup' || isDragged || timeStamp - grip.atMs > MAX_TAP_MS) return;
    tappedAtMs.value = performance.now();
    onTap?.();
  };
  const grip = held.value;
  const isHinting = performance.now() - tappedAtMs.value < HINT_MS;
  return (
    <>
      <div
        class={`stick ${side}`}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onPointerUp={onPointer}
        onPointerCancel={onPointer}
      />
      <div class={`place at-${side}`}>
        <div class={grip ? 'pad gripped' : 'pad'} style={grip && { left: `${grip.x}px`, top: `${grip.y}px` }}>
          <i style={{ translate: `${vector.x * TRAVEL_PIXELS}px ${vector.y * TRAVEL_PIXELS}px` }}>
            {isHinting ? `Drag to ${side}` : label}
          </i>
        </div>
      </div>
    </>
  );
}

export function Sticks({ context }: { context: HudContext }): VNode {
  void context.view; // Reading the view subscribes this component to its updates.
  const { walk, aim } = context.devices.touch;
  return (
    <>
      <Stick side="walk" label="Walk" vector={walk} />
      <Stick
        side="aim"
        label={context.controller.held.value === '' ? 'Dig' : 'Use'}
        vector={aim}
        onTap={() => context.devices.tap()}
      />
    </>
  );
}
