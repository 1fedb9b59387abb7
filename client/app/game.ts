import { signal } from '@preact/signals';
import type { GameView } from '../../shared/game/view.ts';
import { centreOf, distance, type Point } from '../../shared/hex/plane.ts';
import { isSurface, NO_TILE, TILE_SIZE } from '../../shared/hex/tile.ts';
import type { Session } from '../../shared/replica/session.ts';
import { startSoundscape } from '../engine/audio/soundscape.ts';
import { CameraLead } from '../engine/drawing/camera-lead.ts';
import { Decals } from '../engine/drawing/decals.ts';
import { Effects } from '../engine/drawing/effects.ts';
import { Figures } from '../engine/drawing/figures.ts';
import type { Frame } from '../engine/drawing/frame.ts';
import { Labels } from '../engine/drawing/labels.ts';
import { Viewport } from '../engine/drawing/viewport.ts';
import { Controller } from '../engine/input/controller.ts';
import type { AnyPress } from '../engine/input/controls.ts';
import { Devices } from '../engine/input/devices.ts';
import { qualityInUse, settings } from '../engine/settings.ts';
import { WALL_HEIGHT } from '../engine/terrain/space.ts';
import { TerrainView } from '../engine/terrain/terrain-view.ts';
import { rimFollowerOf } from '../features/cutting/rim-follower.ts';
import { drawDiggers } from '../features/diggers/diggers.ts';
import { nearestGlow } from '../features/lanterns/glow.ts';
import { drawCamp } from '../features/scenery/camp.ts';
import { Scenery } from '../features/scenery/scenery.ts';
import { showsFlame } from '../features/torches/flames.ts';
import { drawDebug } from './debug/overlay.ts';
import { FEATURES } from './tables/features.ts';
import { inHandOf } from './tables/kinds.ts';

const MAX_LIGHTS = 28;
const PULSE_MS = 125;
/** Inputs are also sent from a timer, so that they stay even when frames are slow. */
const STEER_MS = 25;

/** The running game: it reads the controls, advances the session, and draws. The menus and the display lie over it. */
export class Game {
  readonly viewport: Viewport;
  readonly devices: Devices;
  /** The page's test handle fixes this name, and `rim` in it. */
  readonly hands: Controller;
  readonly terrain: TerrainView;
  readonly effects: Effects;
  readonly labels: Labels;
  /** Beats a few times a second. A component that reads it shows the game as it then is. */
  readonly pulse = signal(0);
  readonly isDebugging = signal(false);
  /** The browser has taken the graphics away. Play goes on, and the picture comes back by itself. */
  readonly isContextLost = signal(false);
  /** The times of the last frame, and the count of frames. */
  readonly timing = { frameMs: 0, scriptMs: 0, frames: 0 };
  private readonly figures: Figures;
  private readonly scenery: Scenery;
  private readonly decals = { ground: new Decals(false), overlay: new Decals(true, 4096) };
  private readonly cameraLead = new CameraLead();
  private readonly endings: (() => void)[];
  private view?: GameView;
  private frameAtMs = performance.now();
  private steeredAtMs = 0;
  private pulseAtMs = 0;
  private request = 0;

  constructor(
    readonly session: Session,
    canvas: HTMLCanvasElement,
    labelLayer: HTMLElement,
    onPress: (press: AnyPress) => void,
  ) {
    this.viewport = new Viewport(canvas);
    this.devices = new Devices(canvas, onPress);
    const rim = rimFollowerOf(session);
    this.hands = Object.assign(new Controller(session, inHandOf, rim), { rim });
    this.terrain = new TerrainView(this.viewport.scene, {
      showsFlame: (tile) => showsFlame(session, tile),
      glowNear: (place) => nearestGlow(session.view, place),
    });
    this.figures = new Figures(this.terrain.light);
    this.scenery = new Scenery(this.terrain);
    this.labels = new Labels(labelLayer, this.viewport);
    this.effects = new Effects(session, this.labels);
    this.viewport.scene.add(this.figures, this.scenery, ...Object.values(this.decals));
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

  stop(): void {
    for (const end of this.endings) end();
    this.devices.stop();
    for (const part of [
      this.terrain,
      this.figures,
      this.scenery,
      ...Object.values(this.decals),
      this.viewport.renderer,
    ])
      part.dispose();
  }

  private steer(nowMs: number): void {
    const intent = this.devices.read();
    this.steeredAtMs = nowMs;
    this.hands.apply(
      intent,
      intent.pointer && this.viewport.floorUnder(intent.pointer),
      this.devices.device.value === 'touch',
    );
    this.session.advance(nowMs);
  }

  private frame(): void {
    const { session, viewport, timing } = this;
    const nowMs = performance.now();
    this.request = requestAnimationFrame(() => this.frame());
    timing.frameMs = nowMs - this.frameAtMs;
    this.frameAtMs = nowMs;
    viewport.judgeSpeed(timing.frameMs);
    if (this.view !== session.view) this.terrain.show(session.view);
    this.view = session.view;
    this.steer(nowMs);
    this.draw(this.view, nowMs / 1000, Math.min(0.1, timing.frameMs / 1000));
    if (nowMs - this.pulseAtMs > PULSE_MS) {
      this.pulseAtMs = nowMs;
      this.pulse.value++;
    }
    timing.scriptMs = performance.now() - nowMs;
    timing.frames++;
  }

  private draw(view: GameView, seconds: number, elapsed: number): void {
    const { viewport, figures, terrain, session } = this;
    const { ground, overlay } = this.decals;
    const isCalm = settings.reducedMotion.value;
    const me = session.playerPosition(view.me.id, { x: 0, y: 0 });
    const shake = isCalm ? 0 : this.effects.shaking;
    const centre = isCalm ? me : this.cameraLead.follow(me, viewport.extent);
    viewport.drawBack = isCalm ? 1 : terrain.waves.drawBack;
    viewport.look({ x: centre.x + Math.sin(seconds * 71) * shake, y: centre.y - 10 + Math.cos(seconds * 83) * shake });
    const { focus, extent } = viewport;
    const isOnScreen = (at: Point, margin = 2 * TILE_SIZE): boolean =>
      Math.abs(at.x - focus.x) < extent.x + margin && Math.abs(at.y - focus.y) < extent.y + margin;
    const frame: Frame = {
      session,
      view,
      seconds,
      elapsed,
      tick: session.renderTick,
      focus,
      isOnScreen,
      diggers: [],
      flashOf: (subject) => this.effects.flashOf(subject),
      shake: (units) => this.effects.shake(units),
      effects: this.effects,
      aim: this.hands.aim,
      figures,
      ground,
      overlay,
      lights: [],
    };

    figures.begin();
    ground.empty();
    overlay.empty();
    drawDiggers(frame);
    drawCamp(frame);
    this.scenery.draw(frame, extent, isCalm);
    for (const feature of FEATURES) feature.draw?.(frame);
    this.effects.draw(frame);
    this.drawAim(frame);
    if (this.isDebugging.value) drawDebug(frame, extent, terrain.chunks);
    figures.end();
    ground.upload();
    overlay.upload();

    const hasDetail = qualityInUse.value !== 'low';
    if (frame.lights.length > MAX_LIGHTS)
      frame.lights.sort((a, b) => distance(a, me) - distance(b, me)).length = MAX_LIGHTS;
    terrain.material.setDetailed(hasDetail);
    terrain.light.uniforms.seconds.value = isCalm ? 0 : seconds % 3600;
    terrain.update(centre, { x: extent.x + TILE_SIZE / 2, y: extent.y + TILE_SIZE / 2 }, frame.lights, seconds);
    this.scenery.layOut(view, focus, extent, hasDetail);
    viewport.render();
    this.labels.draw(me, elapsed);
  }

  private drawAim({ view, overlay, figures }: Frame): void {
    const { tile, verdict, side } = this.hands.aim;
    const inHand = inHandOf(view.catalog, this.hands.held.value);
    if (tile === NO_TILE || view.me.hp === 0 || this.devices.isSuspended || view.terrain.loose.has(tile)) return;
    const at = centreOf(tile);
    const height = verdict === undefined || isSurface(tile) ? 0 : WALL_HEIGHT - 1;
    overlay.draw('hex', at, { colour: verdict?.ok === false ? 0xff5a4a : 0xfff3d0, alpha: 0.85, radius: 19.5, height });
    if (inHand?.does === 'place')
      figures.place(inHand.preview, at, { flash: 0.45, scale: 0.85, yaw: (side * Math.PI) / 3 });
  }
}
