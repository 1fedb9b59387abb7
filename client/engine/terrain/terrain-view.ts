import { type Object3D, Vector3 } from 'three';
import { CAMP_HAVEN } from '../../../shared/features/travel/havens.ts';
import { flameAt } from '../../../shared/features/wick/light.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import type { GameView } from '../../../shared/game/view.ts';
import type { Chunk } from '../../../shared/hex/chunk.ts';
import { centreOf, distanceToTile, lerp, type Point } from '../../../shared/hex/plane.ts';
import { isSurface, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import type { TerrainWatcher } from '../../../shared/terrain/terrain.ts';
import { lookOfBand } from '../art/bands.ts';
import { channelsOf } from '../art/colour.ts';
import { ChunkWorld } from './chunk-world.ts';
import { glowingTiles } from './lamps.ts';
import { gameLandscape, type Landscape } from './landscape.ts';
import { LanternWaves } from './lantern-waves.ts';
import { LightField, type LightSource } from './light-field.ts';
import { MovingRock } from './moving-rock.ts';
import { tilesInView } from './space.ts';
import { TerrainMaterial } from './terrain-material.ts';

const REBUILD_BUDGET_MS = 2.5;

/** What the features say of the light on the terrain. */
export interface TerrainLights {
  /** Whether the fixture on a tile is seen to burn. */
  showsFlame(tile: Tile): boolean;
  /** The glow that shows through the rock around a place, if any. */
  glowNear(place: Point): (Point & { radius: number; colour: number }) | undefined;
}

/** Draws a game's ground and rock, and lights them. */
export class TerrainView implements TerrainWatcher {
  readonly light = new LightField();
  readonly material = new TerrainMaterial(this.light);
  readonly chunks: ChunkWorld;
  /** Counts changes of which tiles are open or lit, and moves of the focus to another tile. */
  version = 0;
  waves!: LanternWaves;
  movingRock!: MovingRock;
  private view!: GameView;
  private landscape!: Landscape;
  private focusTile: Tile = 0;
  private surveyed = -1;
  private watched = '';
  private seconds = 0;

  constructor(
    scene: Object3D,
    private readonly sources: TerrainLights,
  ) {
    this.chunks = new ChunkWorld(scene, this.material);
  }

  show(view: GameView): void {
    this.view = view;
    this.waves = new LanternWaves(view);
    this.movingRock = new MovingRock(view.terrain, (tile) => this.chunks.markTile(tile));
    this.landscape = gameLandscape(view.terrain, view.catalog.content, () => view.lanterns, this.movingRock.rising);
    this.chunks.populate(this.landscape);
    this.version++;
    view.terrain.watchers.add(this);
  }

  tileChanged(tile: Tile): void {
    this.chunks.markTile(tile);
    if (this.view.terrain.crackStageAt(tile) === 0 || isSurface(tile)) this.version++;
  }

  chunkChanged(chunk: Chunk): void {
    this.chunks.markChunk(chunk);
    this.version++;
  }

  regenerated(): void {
    this.chunks.markChunk();
  }

  update(focus: Point, extent: Point, lights: readonly LightSource[], seconds: number): void {
    const { waves, movingRock } = this;
    const hasJumped = distanceToTile(focus, this.focusTile) > 8 * TILE_SIZE;
    const elapsed = seconds - this.seconds;
    const easing = (rate: number): number => (hasJumped ? 1 : 1 - Math.exp(-elapsed * rate));
    this.seconds = seconds;
    this.focusTile = tileUnder(focus.x, focus.y);
    waves.update(elapsed);
    this.survey(focus, extent);
    movingRock.update(elapsed);
    this.chunks.stream(focus, extent);
    // After a jump there is nothing on the screen to keep smooth, and holes would show.
    this.chunks.rebuild(focus, hasJumped ? 100 : REBUILD_BUDGET_MS);
    this.light.update(lights, easing(12));
    this.setAtmosphere(focus, easing);
  }

  dispose(): void {
    for (const part of [this.chunks, this.material, this.light]) part.dispose();
  }

  /** `easing` gives how far a value moves toward its aim in this frame, at a rate for each second. */
  private setAtmosphere(focus: Point, easing: (rate: number) => number): void {
    const { view } = this;
    const { air, crest, sight, cavern, cavernGlow } = this.material.uniforms;
    const band = lookOfBand(view.terrain.generator.bandAt(this.focusTile));
    const sightRadius = statsOf(view.catalog, view.me).sightTiles * TILE_SIZE;
    const glow = this.sources.glowNear(focus) ?? { x: 0, y: 0, radius: 0, colour: 0 };
    air.value.lerp(new Vector3(...channelsOf(band.air)), easing(1));
    crest.value.fromArray(this.waves.crest);
    sight.value.lerp(new Vector3(view.me.x, view.me.y, sightRadius), easing(8));
    // Another cavern's glow swells from nothing, and does not snap on.
    const shown = cavern.value.x === glow.x && cavern.value.y === glow.y ? cavern.value.z : 0;
    cavern.value.set(glow.x, glow.y, lerp(shown, glow.radius, easing(1.5)));
    cavernGlow.value.fromArray(channelsOf(glow.colour));
  }

  private survey(focus: Point, extent: Point): void {
    const { view, waves } = this;
    const glowing = glowingTiles(view);
    const torches = [...view.fixtures.keys()].filter(this.sources.showsFlame);
    const watched = `${this.focusTile} ${waves.version} ${torches} ${glowing}`;
    if (watched !== this.watched) this.version++;
    this.watched = watched;
    if (this.surveyed === this.version) return;
    this.surveyed = this.version;
    this.movingRock.survey(tilesInView(focus, extent));
    this.light.survey(focus, {
      isRock: this.landscape.isRock,
      torches,
      glowing,
      flameAt(tile) {
        const haven = flameAt(view, tile);
        return haven === undefined ? 0 : haven === CAMP_HAVEN ? 1 : waves.arrivedAt(haven, centreOf(tile));
      },
    });
  }
}
