import type { Object3D } from 'three';
import type { GameView } from '../../shared/game/view.ts';
import type { Chunk } from '../../shared/hex/chunk.ts';
import { distance, distanceToTile, type Point } from '../../shared/hex/plane.ts';
import { centreX, centreY, isSurface, TILE_SIZE, type Tile, tileUnder } from '../../shared/hex/tile.ts';
import type { TerrainWatcher } from '../../shared/terrain/terrain.ts';
import { Lantern, WILDS } from '../../shared/zones/zone-grid.ts';
import { ChunkWorld } from './chunk-world.ts';
import { gameLandscape, type Landscape } from './landscape.ts';
import { LightField, type LightSource } from './light-field.ts';
import { TerrainMaterial } from './terrain-material.ts';

const REBUILD_BUDGET_MS = 2.5;
/** A newly lit lantern's flood runs outward this many units a second, for this long. */
const FLOOD_SPEED = 11 * TILE_SIZE;
const FLOOD_SECONDS = 8;

/** Draws a game's ground and rock, and lights them. */
export class TerrainView implements TerrainWatcher {
  readonly light = new LightField();
  readonly material = new TerrainMaterial(this.light);
  readonly chunks: ChunkWorld;
  /** Counts changes of which tiles are open, and moves of the focus to another tile. */
  version = 0;
  private view!: GameView;
  private landscape!: Landscape;
  private focusTile: Tile = 0;
  private surveyed = -1;
  private lanterns: number[] = [];
  private litAt: number[] = [];
  private seconds = 0;

  constructor(scene: Object3D) {
    this.chunks = new ChunkWorld(scene, this.material);
  }

  show(view: GameView): void {
    this.view = view;
    this.landscape = gameLandscape(view.terrain, view.catalog.content, () => view.lanterns);
    this.lanterns = Array.from(view.lanterns);
    this.litAt = this.lanterns.map(() => -Infinity);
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
    const hasJumped = distanceToTile(focus, this.focusTile) > 8 * TILE_SIZE;
    const ease = hasJumped ? 1 : 1 - Math.exp((this.seconds - seconds) * 14);
    this.seconds = seconds;
    if (tileUnder(focus.x, focus.y) !== this.focusTile) this.version++;
    this.focusTile = tileUnder(focus.x, focus.y);
    this.watchLanterns();
    this.chunks.stream(focus, extent);
    // After a jump there is nothing on the screen to keep smooth, and holes would show.
    this.chunks.rebuild(focus, hasJumped ? 100 : REBUILD_BUDGET_MS);
    if (this.surveyed !== this.version || this.litAt.some((at) => seconds - at < FLOOD_SECONDS + 1)) {
      this.surveyed = this.version;
      this.light.survey(focus, { isRock: this.landscape.isRock, floodAt: (tile) => this.floodAt(tile) });
    }
    this.light.update(lights, ease);
  }

  dispose(): void {
    for (const part of [this.chunks, this.material, this.light]) part.dispose();
  }

  private watchLanterns(): void {
    this.lanterns.forEach((before, hub) => {
      const now = this.view.lanterns[hub];
      if (now === before) return;
      this.lanterns[hub] = now;
      if (now === Lantern.lit) this.litAt[hub] = this.seconds;
      this.version++;
    });
  }

  private floodAt(tile: Tile): number {
    const { zones, level } = this.view.terrain.generator;
    const at = { x: centreX(tile), y: centreY(tile) };
    const structure = isSurface(tile) ? WILDS : zones.structureAt(at.x, at.y);
    if (structure === WILDS) return 0;
    const spoke = level.spokes[structure - level.hubs.length];
    const fromHub = (hub: number): number => {
      if (this.lanterns[hub] !== Lantern.lit) return 0;
      const gap = distance(at, level.hubs[hub]);
      const age = this.seconds - this.litAt[hub];
      const arrived = age > FLOOD_SECONDS ? 1 : Math.min(1, Math.max(0, (age * FLOOD_SPEED - gap) / (3 * TILE_SIZE)));
      return arrived * Math.max(0.55, 1.1 - (0.4 * gap) / level.hubs[hub].r);
    };
    return spoke === undefined ? fromHub(structure) : Math.max(fromHub(spoke.from), fromHub(spoke.to));
  }
}
