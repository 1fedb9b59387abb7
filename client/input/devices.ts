import { signal } from '@preact/signals';
import type { Point } from '../../shared/hex/plane.ts';
import { wakeAudio } from '../audio/synth.ts';
import { BINDINGS, type Command, type Device, keyCaps, type MenuCommand } from './commands.ts';

const WALK_KEYS: Record<string, [number, number]> = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};
const MENU_BUTTONS: Record<number, MenuCommand> = {
  0: 'confirm',
  1: 'back',
  9: 'back',
  12: 'up',
  13: 'down',
  14: 'left',
  15: 'right',
};
const [LEFT_TRIGGER, RIGHT_TRIGGER] = [6, 7];
const DEAD_ZONE = 0.3;

const COMMANDS = Object.entries(BINDINGS) as [Command, { keys?: readonly string[]; button?: number }][];

/** What the player's hands are doing, whichever device they are on. Vectors are on the screen. */
export interface Intent {
  walk: Point;
  /** A stick's direction, or zero. */
  aim: Point;
  /** In CSS pixels, while the mouse is what aims. */
  pointer: Point | undefined;
  isUsing: boolean;
  isShooting: boolean;
}

function stick(x: number, y: number): Point {
  return Math.hypot(x, y) < DEAD_ZONE ? { x: 0, y: 0 } : { x, y };
}

/** Keyboard, mouse, gamepad and the touch screen's sticks, as one. */
export class Devices {
  readonly device = signal<Device>(matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard');
  /** The touch screen's sticks write these. */
  readonly touch = { walk: { x: 0, y: 0 }, aim: { x: 0, y: 0 } };
  /** While a menu or the chat has the keys. */
  isSuspended = false;
  private readonly keys = new Set<string>();
  private readonly listening = new AbortController();
  private pointer?: Point;
  private buttons = 0;
  /** A click that is over before the next frame still counts. */
  private clicked = 0;
  private padButtons: boolean[] = [];

  constructor(
    canvas: HTMLCanvasElement,
    private readonly onCommand: (command: Command) => void,
  ) {
    const options = { signal: this.listening.signal };
    addEventListener('keydown', (event) => this.onKey(event), options);
    addEventListener('keyup', ({ code }) => this.keys.delete(code), options);
    addEventListener('blur', () => this.release(), options);
    document.addEventListener('visibilitychange', () => this.release(), options);
    for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const)
      addEventListener(type, (event) => this.onPointer(event, canvas), options);
    canvas.addEventListener('contextmenu', (event) => event.preventDefault(), options);
    canvas.addEventListener('wheel', ({ deltaY }) => onCommand(deltaY > 0 ? 'nextSlot' : 'previousSlot'), {
      ...options,
      passive: true,
    });
    // Where the browser tells, prompts show the letters that this keyboard has on those keys from the start.
    const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
    keyboard?.getLayoutMap().then(
      (layout) => layout.forEach((key, code) => void learnKeyCap(code, key)),
      () => {},
    );
  }

  read(): Intent {
    const pad = this.readPad();
    const walk = stick(this.touch.walk.x + (pad?.axes[0] ?? 0), this.touch.walk.y + (pad?.axes[1] ?? 0));
    const aim = stick(this.touch.aim.x + (pad?.axes[2] ?? 0), this.touch.aim.y + (pad?.axes[3] ?? 0));
    const buttons = this.buttons | this.clicked;
    this.clicked = 0;
    if (this.isSuspended)
      return { walk: { x: 0, y: 0 }, aim: { x: 0, y: 0 }, pointer: undefined, isUsing: false, isShooting: false };
    for (const code of this.keys) {
      walk.x += WALK_KEYS[code]?.[0] ?? 0;
      walk.y += WALK_KEYS[code]?.[1] ?? 0;
    }
    const isTouchAiming = this.device.value === 'touch' && (aim.x !== 0 || aim.y !== 0);
    return {
      walk,
      aim,
      pointer: this.device.value === 'keyboard' && !this.keys.has('Space') ? this.pointer : undefined,
      isUsing:
        (buttons & 1) !== 0 || this.keys.has('Space') || this.padButtons[RIGHT_TRIGGER] === true || isTouchAiming,
      isShooting: (buttons & 2) !== 0 || this.padButtons[LEFT_TRIGGER] === true,
    };
  }

  release(): void {
    this.keys.clear();
    this.buttons = 0;
  }

  stop(): void {
    this.listening.abort();
  }

  private onKey(event: KeyboardEvent): void {
    wakeAudio();
    const { code, key, target } = event;
    const isTyping =
      target instanceof HTMLElement && target.matches('input:not([type=range], [type=checkbox]), select');
    const isPressingButton = target instanceof HTMLButtonElement && /Enter|Space/.test(code);
    if (isTyping || isPressingButton || event.ctrlKey || event.metaKey || event.altKey) return;
    this.device.value = 'keyboard';
    learnKeyCap(code, key);
    const [command] = COMMANDS.find(([, { keys }]) => keys?.includes(code)) ?? [];
    const isHeldKey = !this.isSuspended && (code in WALK_KEYS || code === 'Space');
    if (isHeldKey) this.keys.add(code);
    if (isHeldKey || command !== undefined) event.preventDefault();
    if (command !== undefined && !event.repeat) this.onCommand(command);
  }

  private onPointer(event: PointerEvent, canvas: HTMLCanvasElement): void {
    if (event.type === (event.pointerType === 'touch' ? 'pointerup' : 'pointerdown')) wakeAudio();
    this.device.value = event.pointerType === 'touch' ? 'touch' : 'keyboard';
    if (event.pointerType === 'touch') return;
    this.pointer = { x: event.clientX, y: event.clientY };
    const isPressOnGame = event.type === 'pointerdown' && event.target === canvas;
    if (isPressOnGame) this.clicked = event.buttons;
    if (isPressOnGame || this.buttons !== 0) this.buttons = event.buttons;
  }

  private readPad(): Gamepad | undefined {
    // Some browsers keep gamepads from a page that is not served over HTTPS.
    const pad = navigator.getGamepads?.().find((each) => each?.mapping === 'standard') ?? undefined;
    const before = this.padButtons;
    this.padButtons = pad?.buttons.map(({ pressed }) => pressed) ?? [];
    if (this.padButtons.includes(true) || pad?.axes.some((axis) => Math.abs(axis) > DEAD_ZONE))
      this.device.value = 'gamepad';
    this.padButtons.forEach((isDown, button) => {
      if (!isDown || before[button]) return;
      const command =
        (this.isSuspended ? MENU_BUTTONS[button] : undefined) ??
        COMMANDS.find(([, binding]) => binding.button === button)?.[0];
      if (command !== undefined) this.onCommand(command);
    });
    return pad;
  }
}

function learnKeyCap(code: string, key: string): void {
  if (!code.startsWith('Key') || key.length !== 1 || keyCaps.value.get(code) === key.toUpperCase()) return;
  keyCaps.value = new Map(keyCaps.value).set(code, key.toUpperCase());
}
