/** What the player last played with. */
export type Device = 'keyboard' | 'gamepad' | 'touch';

export interface Binding {
  /** Physical keys as `KeyboardEvent.code`, and mouse buttons as `Mouse0` and so on. Labels show the first. */
  keys: readonly string[];
  /** A button of the standard gamepad. */
  button?: number;
}

/** Each control's name on the settings screen, and what it is bound to at first. */
type Controls = Record<string, Binding & { name: string }>;

/** The controls that act for as long as they are held. */
const HOLDS = {
  walkUp: { name: 'Walk up', keys: ['KeyW', 'ArrowUp'] },
  walkLeft: { name: 'Walk left', keys: ['KeyA', 'ArrowLeft'] },
  walkDown: { name: 'Walk down', keys: ['KeyS', 'ArrowDown'] },
  walkRight: { name: 'Walk right', keys: ['KeyD', 'ArrowRight'] },
  dig: { name: 'Dig, strike, place', keys: ['Mouse0', 'Space'], button: 7 },
  shoot: { name: 'Shoot a sling', keys: ['Mouse2'], button: 6 },
} satisfies Controls;

/** The controls that act once for each press. */
const PRESSES = {
  interact: { name: 'Use what is near', keys: ['KeyE'], button: 0 },
  collect: { name: 'Collect, next charm', keys: ['KeyF'], button: 10 },
  rotate: { name: 'Turn, bind, widen a ring', keys: ['KeyR'], button: 14 },
  remove: { name: 'Take up, give up', keys: ['KeyX'], button: 1 },
  eat: { name: 'Eat', keys: ['KeyQ'], button: 2 },
  wick: { name: 'Lay the wick, or stop', keys: ['KeyV'] },
  yes: { name: 'Vote yes, take a charm', keys: ['KeyY'], button: 11 },
  no: { name: 'Vote no, later', keys: ['KeyN'] },
  bag: { name: 'Bag and crafting', keys: ['KeyB', 'KeyI'], button: 3 },
  map: { name: 'Map and travel', keys: ['KeyM'], button: 8 },
  charms: { name: 'Charms', keys: ['KeyK'] },
  crew: { name: 'Crew and invite', keys: ['KeyC'], button: 15 },
  menu: { name: 'Menu', keys: ['Escape'], button: 9 },
  chat: { name: 'Chat', keys: ['Enter', 'KeyT', 'NumpadEnter'] },
  ping: { name: 'Ping', keys: ['KeyG'], button: 12 },
  recall: { name: 'Recall to camp', keys: ['KeyH'], button: 13 },
  previousSlot: { name: 'Previous slot', keys: [], button: 4 },
  nextSlot: { name: 'Next slot', keys: [], button: 5 },
  slot1: { name: 'Slot 1', keys: ['Digit1'] },
  slot2: { name: 'Slot 2', keys: ['Digit2'] },
  slot3: { name: 'Slot 3', keys: ['Digit3'] },
  slot4: { name: 'Slot 4', keys: ['Digit4'] },
  slot5: { name: 'Slot 5', keys: ['Digit5'] },
  slot6: { name: 'Slot 6', keys: ['Digit6'] },
  debug: { name: 'Debug overlay', keys: ['F3'] },
} satisfies Controls;

/** A gamepad gives these while game input is suspended, so that it can work the menus. */
const MENU_PRESSES = ['up', 'down', 'left', 'right', 'confirm', 'back'] as const;

export type Hold = keyof typeof HOLDS;
export type Press = keyof typeof PRESSES;
export type Control = Hold | Press;
export type MenuPress = (typeof MENU_PRESSES)[number];
export type AnyPress = Press | MenuPress;

export const CONTROLS: Record<Control, Controls[string]> = { ...HOLDS, ...PRESSES };
export const CONTROL_IDS = Object.keys(CONTROLS) as Control[];

export function isHold(control: Control): control is Hold {
  return control in HOLDS;
}

export function isMenuPress(press: AnyPress): press is MenuPress {
  return MENU_PRESSES.includes(press as MenuPress);
}
