import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Context } from '../../engine/context.ts';
import { bindButton, bindingOf, bindKey, keyLabel, resetBindings } from '../../engine/input/bindings.ts';
import { CONTROL_IDS, CONTROLS, type Control } from '../../engine/input/controls.ts';
import { Confirm } from '../../engine/ui/widgets.tsx';

/** One of a control's keys, or its gamepad button. */
interface Slot {
  control: Control;
  key: number | 'button';
}

/** The menu keeps its key and its button, so that there is always a way back here. */
const REBINDABLE = CONTROL_IDS.filter((control) => control !== 'menu');

function rebind({ control, key }: Slot, pressed: string | number): void {
  const menu = bindingOf('menu');
  if (key === 'button' && typeof pressed === 'number' && pressed !== menu.button) bindButton(control, pressed);
  // The left mouse button is what works this screen, so it cancels too.
  const isFree = typeof pressed === 'string' && pressed !== 'Mouse0' && !menu.keys.includes(pressed);
  if (key !== 'button' && isFree) bindKey(control, key, pressed);
}

/** The keys or the buttons of the device in use. Pressing one waits for what should take its place. */
export function Controls({ context }: { context: Context }): VNode {
  const device = context.device.value;
  const [waiting, setWaiting] = useState<Slot>();
  useLayoutEffect(() => {
    if (waiting === undefined) return;
    context.captureKeys((pressed) => {
      rebind(waiting, pressed);
      setWaiting(undefined);
    });
    return () => context.captureKeys(undefined);
  }, [waiting]);

  if (device === 'touch')
    return (
      <p>
        Drag on the left to walk, and on the right to dig or strike. With a torch or wall in hand, aim on the right and
        let go to place it.
      </p>
    );

  const slotButton = ({ control, key }: Slot, label: string): VNode => (
    <button
      type="button"
      key={key}
      aria-label={`Change ${CONTROLS[control].name}: ${label || 'none'}`}
      onClick={() => setWaiting({ control, key })}
    >
      {waiting?.control === control && waiting.key === key ? 'Press…' : label || 'none'}
    </button>
  );
  const slotsOf = (control: Control): VNode[] => {
    if (device === 'gamepad') return [slotButton({ control, key: 'button' }, context.key(control))];
    const [first, ...others] = bindingOf(control).keys;
    return [first, ...others].map((code, key) => slotButton({ control, key }, keyLabel(code)));
  };
  return (
    <>
      <small>Choose one, then press what should take its place. {context.key('menu')} cancels.</small>
      <dl class="controls">
        {REBINDABLE.map((control) => (
          <div key={control}>
            <dt>{CONTROLS[control].name}</dt>
            <dd>{slotsOf(control)}</dd>
          </div>
        ))}
      </dl>
      <Confirm
        label="Reset the controls"
        question="Every key and button that you chose is forgotten."
        onYes={resetBindings}
      />
    </>
  );
}
