import type { GameView } from '../../shared/game/view.ts';
import { distance, type Point } from '../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../shared/hex/tile.ts';
import type { Session } from '../../shared/replica/session.ts';
import { CameraLead } from '../engine/drawing/camera-lead.ts';
import { Decals } from '../engine/drawing/decals.ts';
import { Effects } from '../engine/drawing/effects.ts';
import { Figures } from '../engine/drawing/figures.ts';
import { Floaters } from '../engine/drawing/floaters.ts';
import type { Frame } from '../engine/drawing/frame.ts';
import { Labels } from '../engine/drawing/labels.ts';
import type { Layers } from '../engine/drawing/layers.ts';
import { Viewport } from '../engine/drawing/viewport.ts';
import type { Aim } from '../engine/input/controller.ts';
import { qualityInUse, settings } from '../engine/settings.ts';
import { TerrainView } from '../engine/terrain/terrain-view.ts';
import { drawDiggers } from '../features/diggers/diggers.ts';
import { nearestGlow } from '../features/lanterns/glow.ts';
import { drawCamp } from '../features/scenery/camp.ts';
import { Scenery } from '../features/scenery/scenery.ts';
import { showsFlame } from '../features/torches/flames.ts';
import { blazeBelow } from '../features/victory/finale.ts';
import { Cord } from '../features/wick/cord.ts';
import { FEATURES } from './tables/features.ts';

const MAX_LIGHTS = 28;
/** At the lowest quality, more enemies than this are drawn sparingly. */
const HORDE = 40;

/** Draws a session's view, in the order in which its parts must be drawn. It reads no controls. */
export class Picture {
  readonly viewport: Viewport;
  readonly terrain: TerrainView;
  readonly effects: Effects;
  readonly labels: Labels;
  private readonly figures: Pick<Layers, 'figures' | 'crew' | 'foreground'>;
  private readonly floaters: Floaters;
  private readonly cord: Cord;
  private readonly scenery: Scenery;
  private readonly decals = { ground: new Decals(false), overlay: new Decals(true, 8192) };
  private readonly cameraLead = new CameraLead();
  private view?: GameView;

  constructor(
    readonly session: Session,
    canvas: HTMLCanvasElement,
    labelLayer: HTMLElement,
  ) {
    this.viewport = new Viewport(canvas);
    this.terrain = new TerrainView(this.viewport.scene, {
      showsFlame: (tile) => showsFlame(session, tile),
      glowNear: (place) => nearestGlow(session.view, place),
    });
    const { light } = this.terrain;
    this.figures = {
      figures: new Figures(light, 'actors'),
      crew: new Figures(light, 'crew', 128),
      foreground: new Figures(light, 'foreground', 64),
    };
    this.scenery = new Scenery(this.terrain);
    this.labels = new Labels(labelLayer, this.viewport);
    this.floaters = new Floaters(labelLayer, this.viewport);
    this.cord = new Cord(light);
    this.effects = new Effects(session, this.floaters);
    this.viewport.scene.add(...Object.values(this.figures), this.cord, this.scenery, ...Object.values(this.decals));
  }

  stop(): void {
    for (const part of [
      this.terrain,
      ...Object.values(this.figures),
      this.cord,
      this.scenery,
      ...Object.values(this.decals),
      this.viewport.renderer,
    ])
      part.dispose();
  }

  /** `drawOver` adds what only a player sees, such as their aim. */
  draw(seconds: number, elapsed: number, aim: Aim, drawOver?: (frame: Frame) => void): void {
    const { viewport, figures, terrain, session } = this;
    const { view } = session;
    if (this.view !== view) terrain.show(view);
    this.view = view;
    const { ground, overlay } = this.decals;
    const isCalm = settings.reducedMotion.value;
    const hasDetail = qualityInUse.value !== 'low';
    const me = session.playerPosition(view.me.id, { x: 0, y: 0 });
    const shake = isCalm ? 0 : this.effects.shaking;
    const centre = isCalm ? me : this.cameraLead.follow(me, viewport.extent);
    viewport.drawBack = isCalm ? 1 : terrain.waves.drawBack;
    viewport.look({ x: centre.x + Math.sin(seconds * 71) * shake, y: centre.y - 10 + Math.cos(seconds * 83) * shake });
    const { focus, extent } = viewport;
    const isOnScreen = (at: Point, margin = 2 * TILE_SIZE): boolean =>
      Math.abs(at.x - focus.x) < extent.x + margin && Math.abs(at.y - focus.y) < extent.y + margin;
    const nowMs = performance.now();
    const frame: Frame = {
      session,
      view,
      seconds,
      elapsed,
      tick: session.renderTick,
      focus,
      isOnScreen,
      isSparing: !hasDetail && view.enemies.size > HORDE,
      diggers: [],
      flashOf: (subject) => this.effects.flashOf(subject, nowMs),
      shake: (units) => this.effects.shake(units),
      effects: this.effects,
      aim,
      figures: figures.figures,
      crew: figures.crew,
      foreground: figures.foreground,
      ground,
      overlay,
      lights: [],
    };

    for (const layer of Object.values(figures)) layer.begin();
    ground.empty();
    overlay.empty();
    drawDiggers(frame);
    drawCamp(frame);
    this.scenery.draw(frame, extent, isCalm);
    for (const feature of FEATURES) feature.draw?.(frame);
    this.effects.draw(frame);
    drawOver?.(frame);
    for (const layer of Object.values(figures)) layer.end();
    ground.upload();
    overlay.upload();

    if (frame.lights.length > MAX_LIGHTS)
      frame.lights.sort((a, b) => distance(a, me) - distance(b, me)).length = MAX_LIGHTS;
    terrain.material.setDetailed(hasDetail);
    terrain.light.animate(isCalm ? 0 : seconds);
    terrain.update(centre, { x: extent.x + TILE_SIZE / 2, y: extent.y + TILE_SIZE / 2 }, frame.lights, seconds);
    this.scenery.layOut(view, focus, extent, hasDetail);
    this.cord.update(frame, terrain.version, blazeBelow(frame));
    viewport.render();
    this.labels.draw(me);
    this.floaters.draw(elapsed);
  }
}
