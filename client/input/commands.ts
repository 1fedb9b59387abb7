import { signal } from '@preact/signals';

/** What the player last played with. */
export type Device = 'keyboard' | 'gamepad' | 'touch';

interface Binding {
  /** Physical keys, as `KeyboardEvent.code`. The first is the one that labels show. */
  keys?: readonly string[];
  /** A button of the standard gamepad. */
  button?: number;
}

/** What is pressed once, as opposed to held. */
export const BINDINGS = {
  interact: { keys: ['KeyE'], button: 0 },
  collect: { keys: ['KeyF'], button: 10 },
  remove: { keys: ['KeyX'], button: 1 },
  eat: { keys: ['KeyQ'], button: 2 },
  bag: { keys: ['KeyB', 'KeyI'], button: 3 },
  map: { keys: ['KeyM'], button: 8 },
  menu: { keys: ['Escape'], button: 9 },
  crew: { keys: ['KeyC'], button: 15 },
  chat: { keys: ['Enter', 'KeyT', 'NumpadEnter'] },
  ping: { keys: ['KeyG'], button: 12 },
  recall: { keys: ['KeyH'], button: 13 },
  rotate: { keys: ['KeyR'], button: 14 },
  debug: { keys: ['F3'] },
  previousSlot: { button: 4 },
  nextSlot: { button: 5 },
  slot1: { keys: ['Digit1'] },
  slot2: { keys: ['Digit2'] },
  slot3: { keys: ['Digit3'] },
  slot4: { keys: ['Digit4'] },
  slot5: { keys: ['Digit5'] },
  slot6: { keys: ['Digit6'] },
} as const satisfies Record<string, Binding>;

/** A gamepad gives these while game input is suspended, so that it can work the menus. */
export type MenuCommand = 'up' | 'down' | 'left' | 'right' | 'confirm' | 'back';
export type Command = keyof typeof BINDINGS | MenuCommand;

/** What is held, as opposed to pressed once. */
export type Hold = 'walk' | 'dig' | 'shoot';

const BUTTON_LABELS = 'A B X Y LB RB LT RT Back Start L3 R3 D-pad↑ D-pad↓ D-pad← D-pad→'.split(' ');

/** The letters that this keyboard prints on its physical keys, as far as they are known. */
export const keyCaps = signal<ReadonlyMap<string, string>>(new Map());

function keyLabel(code: string): string {
  return keyCaps.value.get(code) ?? code.replace(/^(Key|Digit)/, '').replace('Escape', 'Esc');
}

/** What to press, for a prompt: '' where the device has no key for it. It is reactive inside a component. */
export function labelOf(control: keyof typeof BINDINGS | Hold, device: Device): string {
  if (device === 'touch') return '';
  const isPad = device === 'gamepad';
  if (control === 'walk') return isPad ? 'Left stick' : ['KeyW', 'KeyA', 'KeyS', 'KeyD'].map(keyLabel).join('');
  if (control === 'dig') return isPad ? 'RT' : 'Left mouse';
  if (control === 'shoot') return isPad ? 'LT' : 'Right mouse';
  const { keys, button }: Binding = BINDINGS[control];
  if (isPad) return button === undefined ? '' : BUTTON_LABELS[button];
  return keys === undefined ? '' : keyLabel(keys[0]);
}
