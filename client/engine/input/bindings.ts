import { signal } from '@preact/signals';
import { remembered } from '../remembered.ts';
import { type Binding, CONTROL_IDS, CONTROLS, type Control, type Device } from './controls.ts';

const BUTTON_LABELS = 'A B X Y LB RB LT RT Back Start L3 R3 D-pad↑ D-pad↓ D-pad← D-pad→'.split(' ');
const KEY_LABELS: Record<string, string> = {
  Escape: 'Esc',
  Mouse0: 'Left mouse',
  Mouse1: 'Middle mouse',
  Mouse2: 'Right mouse',
  ControlLeft: 'Ctrl',
  ControlRight: 'Right Ctrl',
  AltLeft: 'Alt',
  AltRight: 'Right Alt',
  ShiftLeft: 'Shift',
  ShiftRight: 'Right Shift',
  Mouse3: 'Mouse back',
  Mouse4: 'Mouse forward',
  ArrowUp: '↑',
  ArrowLeft: '←',
  ArrowDown: '↓',
  ArrowRight: '→',
};

function isBinding(value: Partial<Binding> | null): boolean {
  return Array.isArray(value?.keys) && value.keys.every((code) => typeof code === 'string');
}

/** Only the controls that the player has changed. */
const chosen = remembered<Partial<Record<Control, Binding>>>(
  'bindings',
  {},
  (value) => typeof value === 'object' && value !== null && Object.values(value).every(isBinding),
);

/** The letters that this keyboard prints on its physical keys, as far as they are known. */
const keyCaps = signal<ReadonlyMap<string, string>>(new Map());

export function bindingOf(control: Control): Binding {
  const { keys, button } = chosen.value[control] ?? CONTROLS[control];
  return { keys, button };
}

export function controlOfKey(code: string): Control | undefined {
  return CONTROL_IDS.find((control) => bindingOf(control).keys.includes(code));
}

export function controlOfButton(button: number): Control | undefined {
  return CONTROL_IDS.find((control) => bindingOf(control).button === button);
}

function change(control: Control, part: Partial<Binding>): void {
  chosen.value = { ...chosen.value, [control]: { ...bindingOf(control), ...part } };
}

/** Sets one of a control's keys. Whatever had that key gets the replaced one, so no key does two things. */
export function bindKey(control: Control, index: number, code: string): void {
  const { keys } = bindingOf(control);
  const displaced = controlOfKey(code);
  if (displaced !== undefined)
    change(displaced, {
      keys: bindingOf(displaced).keys.flatMap((held) => (held === code ? (keys[index] ?? []) : held)),
    });
  change(control, { keys: bindingOf(control).keys.toSpliced(index, 1, code) });
}

/** Sets a control's gamepad button. Whatever had that button gets the replaced one. */
export function bindButton(control: Control, button: number): void {
  const displaced = controlOfButton(button);
  if (displaced !== undefined) change(displaced, { button: bindingOf(control).button });
  change(control, { button });
}

export function resetBindings(): void {
  chosen.value = {};
}

export function learnKeyCap(code: string, key: string): void {
  if (!code.startsWith('Key') || key.length !== 1 || keyCaps.value.get(code) === key.toUpperCase()) return;
  keyCaps.value = new Map(keyCaps.value).set(code, key.toUpperCase());
}

export function keyLabel(code: string | undefined): string {
  if (code === undefined) return '';
  return keyCaps.value.get(code) ?? KEY_LABELS[code] ?? code.replace(/^(Key|Digit)/, '').replace('Numpad', 'Num ');
}

/** What to press, for a prompt: '' where the device has no key for it. It is reactive inside a component. */
export function labelOf(control: Control | 'walk', device: Device): string {
  if (device === 'touch') return '';
  if (control === 'walk') {
    const keys = (['walkUp', 'walkLeft', 'walkDown', 'walkRight'] as const).map((way) => labelOf(way, 'keyboard'));
    return device === 'gamepad' ? 'Left stick' : keys.join(keys.every(({ length }) => length === 1) ? '' : ', ');
  }
  const { keys, button } = bindingOf(control);
  if (device === 'keyboard') return keyLabel(keys[0]);
  return button === undefined ? '' : (BUTTON_LABELS[button] ?? `Button ${button}`);
}
