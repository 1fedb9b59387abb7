import { signal } from '@preact/signals';
import { distance, type Point } from '../../../shared/hex/plane.ts';
import { wakeAudio } from '../audio/synth.ts';
import { ignoreRestOfPress, lastPressPlace } from '../ui/press-guard.ts';
import { bindingOf, controlOfButton, controlOfKey, learnKeyCap } from './bindings.ts';
import { type AnyPress, type Device, type Hold, isHold, type MenuPress } from './controls.ts';
import type { Intent } from './intent.ts';
import { WheelSteps } from './wheel.ts';

const MENU_BUTTONS: Record<number, MenuPress> = {
  0: 'confirm',
  1: 'back',
  9: 'back',
  12: 'up',
  13: 'down',
  14: 'left',
  15: 'right',
};
/** For each `MouseEvent.button`, its bit in `buttons`. */
const MOUSE_BITS = [1, 4, 2, 8, 16];
export const DEAD_ZONE = 0.3;
/** A tap uses the tool for about one swing. */
const TAP_USE_MS = 300;
const TAPPED = 'Tap';
const MOUSE_NUDGE_PIXELS = 12;
/** Whoever starts to walk after the mouse has rested this long is taken to play by the keyboard alone. */
const MOUSE_REST_MS = 5000;

/** Whether Ctrl or Alt is down and is bound to nothing, so that the key belongs to the browser. */
function isBrowserShortcut({ ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  const isBound = (name: string): boolean => ['Left', 'Right'].some((side) => controlOfKey(name + side) !== undefined);
  return metaKey || (ctrlKey && !isBound('Control')) || (altKey && !isBound('Alt'));
}

function stick(x: number, y: number): Point {
  return Math.hypot(x, y) < DEAD_ZONE ? { x: 0, y: 0 } : { x, y };
}

/** Keyboard, mouse, gamepad and the touch screen's sticks, as one. */
export class Devices {
  readonly device = signal<Device>(matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard');
  /** The touch screen's sticks write these. */
  readonly touch = { walk: { x: 0, y: 0 }, aim: { x: 0, y: 0 } };
  /** The panel, or the chat, that has the keys instead of the game. */
  openPanel?: string;
  /**
   * While set, this gets each key's code or gamepad button's number in place of the game. It returns whether it used
   * it.
   */
  capture?: (pressed: string | number) => boolean;
  /** The codes of the keys and mouse buttons that are down. */
  private readonly down = new Set<string>();
  /** A click that is over before the next frame still counts. */
  private clicked?: string;
  private readonly wheel = new WheelSteps();
  private readonly listening = new AbortController();
  private pointer?: Point;
  /** Where and when the mouse last moved over the game, by more than a nudge. */
  private mouseMove = { ...lastPressPlace(), atMs: -Infinity };
  private isMouseAiming = false;
  private useUntilMs = 0;
  private padButtons: boolean[] = [];

  constructor(
    canvas: HTMLCanvasElement,
    private readonly onPress: (press: AnyPress) => void,
  ) {
    const options = { signal: this.listening.signal };
    addEventListener('keydown', (event) => this.onKey(event), options);
    addEventListener('keyup', ({ code }) => this.down.delete(code), options);
    addEventListener('blur', () => this.release(), options);
    document.addEventListener('visibilitychange', () => this.release(), options);
    for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const)
      addEventListener(type, (event) => this.onPointer(event, canvas), options);
    // With Ctrl held to dig, W would close the tab, and a page can only ask to stay.
    addEventListener('beforeunload', (event) => this.isControlDown && event.preventDefault(), options);
    canvas.addEventListener('wheel', (event) => this.onWheel(event), { ...options, passive: true });
    // Where the browser tells, prompts show the letters that this keyboard has on those keys from the start.
    const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
    keyboard?.getLayoutMap().then(
      (layout) => layout.forEach((key, code) => void learnKeyCap(code, key)),
      () => {},
    );
  }

  get isSuspended(): boolean {
    return this.openPanel !== undefined;
  }

  private get isControlDown(): boolean {
    return this.down.has('ControlLeft') || this.down.has('ControlRight');
  }

  /** Uses what is in hand once, the way that the digger faces. */
  tap(): void {
    this.useUntilMs = performance.now() + TAP_USE_MS;
    this.clicked = TAPPED;
  }

  read(): Intent {
    const pad = this.readPad();
    const { clicked } = this;
    this.clicked = undefined;
    if (this.isSuspended)
      return { walk: { x: 0, y: 0 }, aim: { x: 0, y: 0 }, pointer: undefined, isUsing: false, isShooting: false };
    const isHeld = (hold: Hold): boolean => {
      const { keys, button = -1 } = bindingOf(hold);
      return keys.some((code) => this.down.has(code) || code === clicked) || this.padButtons[button] === true;
    };
    const walk = stick(this.touch.walk.x + (pad?.axes[0] ?? 0), this.touch.walk.y + (pad?.axes[1] ?? 0));
    const aim = stick(this.touch.aim.x + (pad?.axes[2] ?? 0), this.touch.aim.y + (pad?.axes[3] ?? 0));
    walk.x += Number(isHeld('walkRight')) - Number(isHeld('walkLeft'));
    walk.y += Number(isHeld('walkDown')) - Number(isHeld('walkUp'));
    const isTouchAiming = this.device.value === 'touch' && (aim.x !== 0 || aim.y !== 0);
    // Without a hand on the mouse, digging by a key goes the way that the player walks.
    const isDiggingByKey = bindingOf('dig').keys.some((code) => !code.startsWith('Mouse') && this.down.has(code));
    return {
      walk,
      aim,
      pointer: this.device.value === 'keyboard' && (this.isMouseAiming || !isDiggingByKey) ? this.pointer : undefined,
      isUsing: isHeld('dig') || isTouchAiming || clicked === TAPPED || performance.now() < this.useUntilMs,
      isShooting: isHeld('shoot'),
    };
  }

  release(): void {
    this.down.clear();
    for (const vector of Object.values(this.touch)) Object.assign(vector, { x: 0, y: 0 });
  }

  stop(): void {
    this.listening.abort();
  }

  private press(code: string, isRepeat = false): void {
    const control = controlOfKey(code);
    if (control === undefined) return;
    const hasMouseRested = performance.now() - this.mouseMove.atMs > MOUSE_REST_MS;
    if (control.startsWith('walk') && !isRepeat && hasMouseRested) this.isMouseAiming = false;
    if (isHold(control)) this.down.add(code);
    else if (!isRepeat) this.onPress(control);
  }

  private onKey(event: KeyboardEvent): void {
    wakeAudio();
    const { code, key, target } = event;
    // macOS reports no key as released while Command is down.
    if (event.metaKey) this.release();
    if (event.isComposing) return;
    if (this.capture !== undefined) {
      event.preventDefault();
      if (!event.repeat) this.capture(code);
      return;
    }
    if (isBrowserShortcut(event)) return;
    const isTyping =
      target instanceof HTMLElement && target.matches('input:not([type=range], [type=checkbox]), textarea, select');
    const isPressingButton = target instanceof HTMLButtonElement && /Enter|Space/.test(code);
    const control = controlOfKey(code);
    const isClosing = control !== undefined && control === this.openPanel;
    if (isTyping || (isPressingButton && !isClosing)) return;
    this.device.value = 'keyboard';
    learnKeyCap(code, key);
    // In a panel, the keys that move about a page keep doing so, unless one is what opened it.
    const isForPage = this.isSuspended && !isClosing && /^(Tab|Space|Arrow)/.test(code);
    if (control === undefined || isForPage || (this.isSuspended && isHold(control))) return;
    event.preventDefault();
    this.press(code, event.repeat);
  }

  private onPointer(event: PointerEvent, canvas: HTMLCanvasElement): void {
    if (event.type === (event.pointerType === 'touch' ? 'pointerup' : 'pointerdown')) wakeAudio();
    this.device.value = event.pointerType === 'touch' ? 'touch' : 'keyboard';
    if (event.pointerType === 'touch') return;
    this.pointer = { x: event.clientX, y: event.clientY };
    if (event.target === canvas && distance(this.mouseMove, this.pointer) > MOUSE_NUDGE_PIXELS) {
      this.isMouseAiming = true;
      this.mouseMove = { ...this.pointer, atMs: performance.now() };
    }
    MOUSE_BITS.forEach((bit, button) => {
      const code = `Mouse${button}`;
      if ((event.buttons & bit) === 0) this.down.delete(code);
      // A second button, pressed while the first is down, comes as a move.
      else if (event.button === button && this.capture !== undefined) {
        if (this.capture(code)) ignoreRestOfPress();
      } else if (event.button === button && event.target === canvas) {
        this.clicked = code;
        this.press(code);
      }
    });
  }

  private onWheel(event: WheelEvent): void {
    const step = this.wheel.take(event);
    if (step !== 0) this.onPress(step > 0 ? 'nextSlot' : 'previousSlot');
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
      const control = controlOfButton(button);
      if (this.capture !== undefined) this.capture(button);
      else if (this.isSuspended && button in MENU_BUTTONS) this.onPress(MENU_BUTTONS[button]);
      else if (control !== undefined && !isHold(control)) this.onPress(control);
    });
    return pad;
  }
}
