import { Group } from 'three';
import type { Material } from '../../../shared/content/terrain-schema.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, distance, distanceToTile, lerp, type Point } from '../../../shared/hex/plane.ts';
import {
  isInWorld,
  isSurface,
  NEIGHBOURS,
  offsetsWithin,
  rowOf,
  TILE_SIZE,
  type Tile,
} from '../../../shared/hex/tile.ts';
import type { Terrain } from '../../../shared/terrain/terrain.ts';
import { CAMP, CAMP_RADIUS } from '../../../shared/worldgen/camp.ts';
import { NO_HOLLOW, RIM } from '../../../shared/worldgen/generator.ts';
import { roll } from '../../../shared/worldgen/random.ts';
import { type Countryside, ROAD_HALF_WIDTH } from '../../../shared/worldgen/surface.ts';
import { lookOfBand } from '../../engine/art/bands.ts';
import { colourOf, dimmed } from '../../engine/art/colour.ts';
import { Decals } from '../../engine/drawing/decals.ts';
import { Figures } from '../../engine/drawing/figures.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { Model } from '../../engine/models/model.ts';
import { CHIP } from '../../engine/models/particle-models.ts';
import { tilesInView, WALL_HEIGHT } from '../../engine/terrain/space.ts';
import type { TerrainView } from '../../engine/terrain/terrain-view.ts';
import { lookOfFind } from '../discoveries/finds.ts';
import { RIB_END, RIB_SHAFT } from '../twists/models.ts';
import { GROWTH, SPIRE } from './growth-models.ts';
import { drawMotes } from './motes.ts';
import { BOULDER, FLOWER, OAK, PEBBLES, PINE, STUMP, TUFT } from './scenery-models.ts';

const LEAVES = [0x3f8a48, 0x4f9a3f, 0x67a83c, 0x357a52, 0x8fae3a];
const PETALS = [0xfff4d6, 0xffd23f, 0xf08ab4, 0xa9b8ff];
/** The share of open tiles on which something grows or lies. */
const GROWTH_SHARE = 0.22;
/** How bright and how large growth is before a lantern wakes it. */
const ASLEEP = { brightness: 0.4, scale: 0.75 };
const ON_ROCK = WALL_HEIGHT - 2;

const rollFor = (tile: Tile, salt: number): number => roll(0, 70 + salt, tile);
const oneOf = (colours: number[], tile: Tile): number => colours[Math.floor(rollFor(tile, 1) * colours.length)];

export function placeTree(figures: Figures, countryside: Countryside, tile: Tile, lean = 0): void {
  const model = rollFor(tile, 2) < 0.2 + 0.7 * countryside.forestAt(tile) ? PINE : OAK;
  figures.place(model, centreOf(tile), {
    tint: oneOf(LEAVES, tile),
    yaw: rollFor(tile, 3) * 6,
    scale: 0.9 + 0.35 * rollFor(tile, 4),
    lean,
  });
}

/** The scenery that depends only on the tiles: trees, ribs, finds and growth. It is laid out anew only on a change. */
export class Scenery extends Group {
  private readonly figures: Figures;
  private readonly shadows = new Decals(false, 1024);
  private laidOut = '';
  private hasDetail = false;
  private finds: { at: Point; material: Material }[] = [];

  constructor(private readonly land: TerrainView) {
    super();
    this.figures = new Figures(land.light);
    this.add(this.figures, this.shadows);
  }

  /** Without detail, the air is clear, caverns have half their growth, and nothing small grows outside them. */
  layOut(view: GameView, focus: Point, extent: Point, hasDetail: boolean): void {
    const key = `${this.land.version} ${extent.x} ${extent.y} ${hasDetail}`;
    if (key === this.laidOut) return;
    this.laidOut = key;
    this.hasDetail = hasDetail;
    const { terrain } = view;
    this.figures.begin();
    this.shadows.empty();
    this.finds = [];
    for (const tile of tilesInView(focus, extent)) {
      if (!terrain.isOpen(tile)) this.placeSolid(terrain, tile);
      else if (isSurface(tile)) this.placeOnMeadow(terrain, tile, hasDetail);
      else if (rollFor(tile, 0) < GROWTH_SHARE) this.placeGrowth(terrain, tile, hasDetail);
    }
    this.figures.end();
    this.shadows.upload();
  }

  /** What changes with each frame: the finds in sight, the air, and the rubble of rock that rises. */
  draw(frame: Frame, extent: Point, isCalm: boolean): void {
    const { view, figures, overlay, lights, seconds } = frame;
    const sight = statsOf(view.catalog, view.me).sightTiles * TILE_SIZE;
    for (const { at, material } of this.finds) {
      const seen = Math.min(1, (sight + TILE_SIZE - distance(at, view.me)) / TILE_SIZE);
      if (seen <= 0) continue;
      const tint = colourOf(material.colour);
      figures.place(lookOfFind(view.catalog, material).model, at, {
        height: ON_ROCK,
        yaw: 1.2,
        tint,
        scale: 1.3 * seen,
      });
      lights.push({ ...at, radius: 2.2 * TILE_SIZE, colour: 0xffffff, strength: 0.7 * seen });
      const alpha = seen * (0.3 + 0.12 * Math.sin(seconds * 2.5));
      overlay.draw('glow', at, { colour: tint, alpha, radius: 40, height: ON_ROCK + 8 });
    }
    for (const [tile, share] of this.land.movingRock.rising) {
      const { x, y } = centreOf(tile);
      for (let chip = 0; chip < 3; chip++) {
        const at = { x: x + Math.cos(chip * 2.1 + tile) * 20 * share, y: y + Math.sin(chip * 2.1 + tile) * 20 * share };
        const height = 30 * Math.sin(share * 2.6);
        figures.place(CHIP, at, { height, scale: 9 * (1 - share), tint: rockColour(view.terrain, tile), flash: 0.2 });
      }
    }
    if (!isCalm && this.hasDetail) drawMotes(frame, extent);
  }

  override dispose(): void {
    this.figures.dispose();
    this.shadows.dispose();
  }

  private placeSolid(terrain: Terrain, tile: Tile): void {
    const { figures } = this;
    const material = terrain.materialAt(tile);
    if (material === undefined) {
      if (isInWorld(tile)) this.placeRib(terrain, tile);
    } else if (material.kind === 'chest') this.finds.push({ at: centreOf(tile), material });
    else if (material.kind === 'tree' || material.kind === 'boulder') this.placeProp(terrain, tile, material);
    else if (isBarePillar(terrain, tile))
      figures.place(SPIRE, centreOf(tile), { height: ON_ROCK, tint: colourOf(material.colour), scale: 1.5 });
  }

  private placeRib(terrain: Terrain, tile: Tile): void {
    const joined = NEIGHBOURS.flatMap((step, side) => (terrain.indexAt(tile + step) === RIM ? side : []));
    const place = (model: Model, side: number): void =>
      this.figures.place(model, centreOf(tile), { height: ON_ROCK, yaw: (side * Math.PI) / 3 });
    for (const side of joined) place(RIB_SHAFT, side);
    if (joined.length < 2) place(RIB_END, joined[0] ?? 0);
  }

  private placeProp(terrain: Terrain, tile: Tile, { kind, colour }: Material): void {
    const at = centreOf(tile);
    const damage = terrain.crackStageAt(tile) * 0.07;
    const height = isSurface(tile) ? 0 : ON_ROCK;
    if (kind === 'tree') placeTree(this.figures, terrain.generator.surface, tile, damage);
    else
      this.figures.place(BOULDER, at, { height, tint: colourOf(colour), yaw: rollFor(tile, 3) * 6, scale: 1 - damage });
    if (height === 0)
      this.shadows.draw('shadow', { x: at.x + 6, y: at.y - 2 }, { colour: 0x0a2010, alpha: 0.35, radius: 23 });
  }

  private placeOnMeadow(terrain: Terrain, tile: Tile, hasDetail: boolean): void {
    if (terrain.materials[terrain.generatedAt(tile)]?.kind === 'tree') this.figures.place(STUMP, centreOf(tile));
    else if (
      hasDetail &&
      rollFor(tile, 0) < GROWTH_SHARE &&
      rowOf(tile) < -2 &&
      distanceToTile(CAMP, tile) > 0.7 * CAMP_RADIUS &&
      terrain.generator.surface.distanceToRoad(tile) > 1.6 * ROAD_HALF_WIDTH
    ) {
      const pose = { yaw: rollFor(tile, 3) * 6, height: -1, tint: oneOf(PETALS, tile) };
      this.figures.place(rollFor(tile, 2) < 0.25 ? FLOWER : TUFT, spotOn(tile), pose);
    }
  }

  /** Plants grow in hollows, mostly along the walls, where they do not hide a fight. */
  private placeGrowth(terrain: Terrain, tile: Tile, hasDetail: boolean): void {
    const { generator } = terrain;
    const at = spotOn(tile);
    const pose = { yaw: rollFor(tile, 3) * 6, height: -1 };
    const hollow = generator.hollowAt(tile);
    const isByWall = offsetsWithin(2).some((step) => generator.hollowAt(tile + step) === NO_HOLLOW);
    if (hollow === NO_HOLLOW || rollFor(tile, 2) > (isByWall ? 0.8 : 0.12) * (hasDetail ? 1 : 0.5)) {
      if (hasDetail) this.figures.place(PEBBLES, at, { ...pose, tint: rockColour(terrain, tile) });
      return;
    }
    const { growth, glow } = lookOfBand(generator.bandAt(tile));
    const woken = this.land.waves.arrivedAt(hollow, at);
    const spring = woken + 0.5 * Math.sin(woken * Math.PI);
    const scale = lerp(ASLEEP.scale, 1.05 + 0.7 * rollFor(tile, 4), spring);
    this.figures.place(GROWTH[growth], at, { ...pose, scale, tint: dimmed(glow, lerp(ASLEEP.brightness, 1, woken)) });
    if (woken > 0 && hasDetail) this.shadows.draw('glow', at, { colour: glow, alpha: 0.4 * woken, radius: 24 });
  }
}

/** Whether a tile is the centre of a pillar whose cavern has been opened. */
function isBarePillar(terrain: Terrain, tile: Tile): boolean {
  return (
    NEIGHBOURS.every((step) => terrain.generator.isPillar(tile + step)) &&
    NEIGHBOURS.some((step) => terrain.isOpen(tile + 2 * step))
  );
}

function rockColour(terrain: Terrain, tile: Tile): number {
  return colourOf(terrain.materials[terrain.generator.plainRockAt(tile)]?.colour ?? '#888888');
}

function spotOn(tile: Tile): Point {
  const { x, y } = centreOf(tile);
  return { x: x + rollFor(tile, 5) * 16 - 8, y: y + rollFor(tile, 6) * 16 - 8 };
}
