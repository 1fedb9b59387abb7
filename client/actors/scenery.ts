import type { GameView } from '../../shared/game/view.ts';
import { centreOf, distanceToTile, type Point } from '../../shared/hex/plane.ts';
import { isSurface, ROW_HEIGHT, rowOf, TILE_SIZE, type Tile, tileAtColumn } from '../../shared/hex/tile.ts';
import { CAMP, CAMP_RADIUS } from '../../shared/worldgen/camp.ts';
import { NO_HOLLOW } from '../../shared/worldgen/generator.ts';
import { roll } from '../../shared/worldgen/random.ts';
import { type Countryside, ROAD_HALF_WIDTH } from '../../shared/worldgen/surface.ts';
import { colourOf } from '../art/colour.ts';
import { WALL_HEIGHT } from '../terrain/space.ts';
import type { Decals } from './decals.ts';
import type { Figures } from './figures.ts';
import { BOULDER, CHEST, FLOWER, OAK, PEBBLES, PINE, STUMP, TOADSTOOLS, TUFT } from './scenery-models.ts';

const LEAVES = [0x3f8a48, 0x4f9a3f, 0x67a83c, 0x357a52, 0x8fae3a];
const PETALS = [0xfff4d6, 0xffd23f, 0xf08ab4, 0xa9b8ff];
const GLOWS = [0x2f8f8a, 0x3a6fa8, 0x7a4fa8];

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

/** What follows from the tiles alone: trees, boulders, chests and small growth. It is laid out anew only on a change. */
export function layOutScenery(
  view: GameView,
  focus: Point,
  extent: Point,
  figures: Figures,
  shadows: Decals,
  hasGrowth: boolean,
): void {
  figures.begin();
  shadows.empty();
  for (
    let row = Math.floor((focus.y - extent.y) / ROW_HEIGHT) - 2;
    row <= (focus.y + extent.y) / ROW_HEIGHT + 3;
    row++
  ) {
    for (
      let column = Math.floor((focus.x - extent.x) / TILE_SIZE) - 2;
      column <= (focus.x + extent.x) / TILE_SIZE + 2;
      column++
    ) {
      const tile = tileAtColumn(column, row);
      if (!view.terrain.isOpen(tile)) placeSolid(view, tile, figures, shadows);
      else if (isSurface(tile) && view.terrain.materials[view.terrain.generatedAt(tile)]?.kind === 'tree')
        figures.place(STUMP, centreOf(tile));
      else if (hasGrowth && rollFor(tile, 0) < 0.22) placeGrowth(view, tile, figures);
    }
  }
  figures.end();
  shadows.upload();
}

function placeSolid({ terrain }: GameView, tile: Tile, figures: Figures, shadows: Decals): void {
  const material = terrain.materialAt(tile);
  if (material === undefined || material.kind === 'rock' || material.kind === 'ore') return;
  const at = centreOf(tile);
  const damage = terrain.crackStageAt(tile);
  const height = isSurface(tile) ? 0 : WALL_HEIGHT - 2;
  if (material.kind === 'tree') placeTree(figures, terrain.generator.surface, tile, damage * 0.07);
  else if (material.kind === 'chest') figures.place(CHEST, at, { height, yaw: 1.2 });
  else
    figures.place(BOULDER, at, {
      height,
      tint: colourOf(material.colour),
      yaw: rollFor(tile, 3) * 6,
      scale: 1 - damage * 0.07,
    });
  if (height === 0) shadows.draw('shadow', { x: at.x + 6, y: at.y - 2 }, { colour: 0x0a2010, alpha: 0.35, radius: 23 });
}

function placeGrowth({ terrain }: GameView, tile: Tile, figures: Figures): void {
  const { generator } = terrain;
  const { x, y } = centreOf(tile);
  const at = { x: x + rollFor(tile, 5) * 16 - 8, y: y + rollFor(tile, 6) * 16 - 8 };
  const pose = { yaw: rollFor(tile, 3) * 6, height: -1 };
  const isRare = rollFor(tile, 2) < 0.25;
  if (!isSurface(tile)) {
    if (isRare && generator.hollowAt(tile) !== NO_HOLLOW)
      figures.place(TOADSTOOLS, at, { ...pose, tint: oneOf(GLOWS, tile) });
    else
      figures.place(PEBBLES, at, {
        ...pose,
        tint: colourOf(terrain.materials[generator.plainRockAt(tile)]?.colour ?? '#888888'),
      });
  } else if (
    rowOf(tile) < -2 &&
    distanceToTile(CAMP, tile) > 0.7 * CAMP_RADIUS &&
    generator.surface.distanceToRoad(tile) > 1.6 * ROAD_HALF_WIDTH
  ) {
    figures.place(isRare ? FLOWER : TUFT, at, { ...pose, tint: oneOf(PETALS, tile) });
  }
}
