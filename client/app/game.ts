import { signal } from '@preact/signals';
import { centreOf } from '../../shared/hex/plane.ts';
import { isSurface, NO_TILE } from '../../shared/hex/tile.ts';
import type { Session } from '../../shared/replica/session.ts';
import { BARRED_COLOUR } from '../engine/art/colour.ts';
import { startSoundscape } from '../engine/audio/soundscape.ts';
import type { Frame } from '../engine/drawing/frame.ts';
import { Controller } from '../engine/input/controller.ts';
import type { AnyPress } from '../engine/input/controls.ts';
import { Devices } from '../engine/input/devices.ts';
import { WALL_HEIGHT } from '../engine/terrain/space.ts';
import { rimFollowerOf } from '../features/cutting/rim-follower.ts';
import { drawDebug } from './debug/overlay.ts';
import { Picture } from './picture.ts';
import { inHandOf } from './tables/kinds.ts';

const PULSE_MS = 125;
/** Inputs are also sent from a timer, so that they stay even when frames are slow. */
const STEER_MS = 25;

/** The running game: it reads the controls, advances the session, and draws. The menus and the display lie over it. */
export class Game extends Picture {
  readonly devices: Devices;
  /**
   * Turns the controls into input. The page's test handle exposes it as `hands`, with its `rim`, so both names must
   * stay.
   */
  readonly hands: Controller;
  /** Counts up a few times a second. A component that reads it is drawn again each time. */
  readonly pulse = signal(0);
  readonly isDebugging = signal(false);
  /** The browser has dropped the WebGL context. Play goes on, and the picture comes back by itself. */
  readonly isContextLost = signal(false);
  /** The times of the last frame, and the count of frames. */
  readonly timing = { frameMs: 0, scriptMs: 0, frames: 0 };
  /** Whether the menu is open. A world with no other player pauses meanwhile. */
  isInMenu = false;
  private readonly endings: (() => void)[];
  private frameAtMs = performance.now();
  private steeredAtMs = 0;
  private pulseAtMs = 0;
  private request = 0;

  constructor(
    session: Session,
    canvas: HTMLCanvasElement,
    labelLayer: HTMLElement,
    onPress: (press: AnyPress) => void,
  ) {
    super(session, canvas, labelLayer);
    this.devices = new Devices(canvas, onPress);
    const rim = rimFollowerOf(session);
    this.hands = Object.assign(new Controller(session, inHandOf, rim), { rim });
    for (const type of ['webglcontextlost', 'webglcontextrestored']) {
      canvas.addEventListener(type, () => {
        this.isContextLost.value = type === 'webglcontextlost';
      });
    }
    const timer = setInterval(
      () => performance.now() - this.steeredAtMs > STEER_MS && this.steer(performance.now()),
      STEER_MS,
    );
    this.endings = [() => clearInterval(timer), () => cancelAnimationFrame(this.request), startSoundscape(session)];
    this.frame();
  }

  override stop(): void {
    for (const end of this.endings) end();
    this.devices.stop();
    super.stop();
  }

  private steer(nowMs: number): void {
    const intent = this.devices.read();
    this.steeredAtMs = nowMs;
    if (this.session.isWatching) this.hands.held.value = this.session.view.me.held;
    else
      this.hands.apply(
        intent,
        intent.pointer && this.viewport.floorUnder(intent.pointer),
        this.devices.device.value === 'touch',
      );
    // The second frame is asked for once the first is on the screen.
    const isSeen = this.timing.frames > 1 && !document.hidden && !this.isContextLost.peek();
    this.session.attention = isSeen ? (this.isInMenu ? 'inMenu' : 'playing') : 'away';
    this.session.advance(nowMs);
  }

  private frame(): void {
    const { viewport, timing } = this;
    const nowMs = performance.now();
    this.request = requestAnimationFrame(() => this.frame());
    timing.frameMs = nowMs - this.frameAtMs;
    this.frameAtMs = nowMs;
    viewport.judgeSpeed(timing.frameMs);
    this.steer(nowMs);
    this.draw(nowMs / 1000, Math.min(0.1, timing.frameMs / 1000), this.hands.aim, (frame) => {
      this.drawAim(frame);
      if (this.isDebugging.value) drawDebug(frame, viewport.extent, this.terrain.chunks);
    });
    if (nowMs - this.pulseAtMs > PULSE_MS) {
      this.pulseAtMs = nowMs;
      this.pulse.value++;
    }
    timing.scriptMs = performance.now() - nowMs;
    timing.frames++;
  }

  private drawAim({ view, overlay, figures }: Frame): void {
    const { tile, verdict, side } = this.hands.aim;
    const inHand = inHandOf(view.catalog, this.hands.held.value);
    if (tile === NO_TILE || view.me.hp === 0 || this.devices.isSuspended || view.terrain.loose.has(tile)) return;
    const at = centreOf(tile);
    const height = verdict === undefined || isSurface(tile) ? 0 : WALL_HEIGHT - 1;
    overlay.draw('hex', at, {
      colour: verdict?.ok === false ? BARRED_COLOUR : 0xfff3d0,
      alpha: 0.85,
      radius: 19.5,
      height,
    });
    if (inHand?.does === 'place')
      figures.place(inHand.preview, at, { flash: 0.45, scale: 0.85, yaw: (side * Math.PI) / 3 });
  }
}
