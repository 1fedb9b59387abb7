import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Context } from '../../engine/context.ts';
import {
  bindButton,
  bindingOf,
  bindKey,
  controlOfButton,
  controlOfKey,
  keyLabel,
  resetBindings,
} from '../../engine/input/bindings.ts';
import { CONTROL_IDS, CONTROLS, type Control } from '../../engine/input/controls.ts';
import { Confirm } from '../../engine/ui/widgets.tsx';

/** One of a control's keys, or its gamepad button. */
interface Slot {
  control: Control;
  key: number | 'button';
}

/** The menu keeps its key and its button, so that there is always a way back here. */
const REBINDABLE = CONTROL_IDS.filter((control) => control !== 'menu');

/** Whether a slot can take what was pressed. Anything else cancels. */
function accepts({ control, key }: Slot, pressed: string | number): boolean {
  const menu = bindingOf('menu');
  if (typeof pressed === 'number') return key === 'button' && pressed !== menu.button;
  // The left mouse button also works this screen, so only what is aimed with the mouse takes it.
  if (pressed === 'Mouse0' && control !== 'dig' && control !== 'shoot') return false;
  return key !== 'button' && !menu.keys.includes(pressed) && !pressed.startsWith('Meta');
}

/** Rebinds a slot, and returns the other control that had this key or button, if any. */
function rebind({ control, key }: Slot, pressed: string | number): Control | undefined {
  const loser = typeof pressed === 'number' ? controlOfButton(pressed) : controlOfKey(pressed);
  if (typeof pressed === 'number') bindButton(control, pressed);
  else if (key !== 'button') bindKey(control, key, pressed);
  return loser === control ? undefined : loser;
}

/** The keys or the buttons of the device in use. Pressing one waits for what should take its place. */
export function Controls({ context }: { context: Context }): VNode {
  const device = context.device.value;
  const [waiting, setWaiting] = useState<Slot>();
  const [changed, setChanged] = useState<Control>();
  useLayoutEffect(() => {
    if (waiting === undefined) return;
    context.captureKeys((pressed) => {
      const isAccepted = accepts(waiting, pressed);
      const loser = isAccepted ? rebind(waiting, pressed) : undefined;
      const isLeftBare = loser !== undefined && context.key(loser) === '';
      if (isAccepted) setChanged(loser);
      setWaiting(isLeftBare ? { control: loser, key: waiting.key === 'button' ? 'button' : 0 } : undefined);
      return isAccepted;
    });
    return () => context.captureKeys(undefined);
  }, [waiting]);

  if (device === 'touch')
    return (
      <p>
        Drag on the left to walk, and on the right to dig or strike. With a torch or wall in hand, aim on the right and
        let go to place it, or tap to place it ahead.
      </p>
    );

  const slotButton = ({ control, key }: Slot, label: string): VNode => (
    <button
      type="button"
      key={key}
      data-repeats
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
      {changed && (
        <p class="rebound" role="status">
          That was the key for “{CONTROLS[changed].name}”, which now has {context.key(changed) || 'none'}.
          {waiting?.control === changed && ' Press one for it.'}
        </p>
      )}
      <Confirm
        label="Reset the controls"
        question="Every key and button that you chose is forgotten."
        onYes={resetBindings}
      />
    </>
  );
}
