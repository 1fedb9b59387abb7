import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Point } from '../../../shared/hex/plane.ts';
import type { HudContext } from './hud-context.ts';

const TRAVEL_PIXELS = 44;

/** Half of the screen, under the rest of the HUD. Its pad leaves its place for wherever a finger lands. */
function Stick({ side, label, vector }: { side: 'walk' | 'aim'; label: string; vector: Point }): VNode {
  const [grip, setGrip] = useState<Point & { id: number }>();
  const onPointer = (event: PointerEvent): void => {
    const { type, pointerId, clientX, clientY } = event;
    if (type === 'pointerdown') setGrip({ id: pointerId, x: clientX, y: clientY });
    if (pointerId !== grip?.id) return;
    const [dx, dy] = [clientX - grip.x, clientY - grip.y];
    const scale = type === 'pointermove' ? 1 / Math.max(TRAVEL_PIXELS, Math.hypot(dx, dy)) : 0;
    Object.assign(vector, { x: dx * scale, y: dy * scale });
    setGrip(type === 'pointermove' ? { ...grip } : undefined);
  };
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
          <i style={{ translate: `${vector.x * TRAVEL_PIXELS}px ${vector.y * TRAVEL_PIXELS}px` }}>{label}</i>
        </div>
      </div>
    </>
  );
}

export function Sticks({ context }: { context: HudContext }): VNode {
  const { walk, aim } = context.sticks;
  return (
    <>
      <Stick side="walk" label="Walk" vector={walk} />
      <Stick side="aim" label={context.controller.held.value === '' ? 'Dig' : 'Use'} vector={aim} />
    </>
  );
}
