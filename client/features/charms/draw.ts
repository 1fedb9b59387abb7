import { SCORCH_STEPS, strongestNear } from '../../../shared/features/charms/auras.ts';
import { isBurning } from '../../../shared/features/wick/light.ts';
import type { Crewmate } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { centreOf, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { colourOf } from '../../engine/art/colour.ts';
import { FAMILY_LOOKS } from '../../engine/art/families.ts';
import type { FigurePose, Figures } from '../../engine/drawing/figures.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { Model } from '../../engine/models/model.ts';
import { around } from '../../engine/models/model-kit.ts';
import { SPARK } from '../../engine/models/particle-models.ts';
import { glowing, limb, lump, own, plain } from '../../engine/models/sculpting.ts';
import { charmLook } from './looks.ts';

const THORNS: Model = around(6, (x, z) => limb('spike', own(), [x * 7, 12, z * 7], [x * 20, 17, z * 20], 4));
const KEG: Model = [
  lump('drum', plain(0x6e5030), [0, 33, 0], 9),
  lump('drum', glowing(own()), [0, 33, 0], [10, 2, 10]),
];
const [KEEPER, MASON, GLOAMER] = (['keeper', 'mason', 'gloamer'] as const).map((family) =>
  colourOf(FAMILY_LOOKS[family].colour),
);

/** Draws the charms on a player's figure. A strengthened charm gleams. */
export function drawWornCharms(
  { view, seconds }: Frame,
  figures: Figures,
  mate: Crewmate,
  at: Point,
  pose: FigurePose,
): void {
  for (const charm of mate.worn.flatMap((id) => view.catalog.charms.get(id) ?? [])) {
    const gleam = mate.strengthened.includes(charm.id) ? 0.3 + 0.3 * Math.sin(seconds * 5) : 0;
    figures.place(charmLook(charm).worn, at, {
      ...pose,
      flash: gleam,
      tint: colourOf(FAMILY_LOOKS[charm.family].colour),
    });
  }
}

export function drawCharmEffects(frame: Frame): void {
  for (const { mate, at } of frame.diggers) if (mate.hp > 0) drawOnDigger(frame, mate, at);
  if (![...frame.view.crew.values()].some(({ worn }) => worn.length > 0)) return;
  drawOnFixtures(frame);
}

/** Sparks that circle a place and rise. */
function drawMotes({ figures, seconds }: Frame, at: Point, tint: number, radius: number, count: number): void {
  for (let mote = 0; mote < count; mote++) {
    const age = (seconds * 0.8 + mote * 0.38) % 1;
    const angle = seconds * 0.7 + (mote * 2 * Math.PI) / count;
    const place = { x: at.x + Math.cos(angle) * radius, y: at.y + Math.sin(angle) * radius };
    figures.place(SPARK, place, { tint, height: 2 + 26 * age, scale: 7 * (1 - age) });
  }
}

function drawOnDigger(frame: Frame, mate: Crewmate, at: Point): void {
  const { view, ground } = frame;
  const isHurt = mate.hp < statsOf(view.catalog, mate).maxHp;
  if (isHurt && mate.light === 'lit' && strongestNear(view, at, 'hearthHealing') > 0)
    drawMotes(frame, at, KEEPER, 16, 4);
  const effects = mate.worn.flatMap((id) => view.catalog.charms.get(id)?.effects ?? []);
  if (mate.light === 'lit' || !effects.some(({ when }) => when === 'dark')) return;
  ground.draw('glow', at, { colour: GLOAMER, radius: 46 });
  drawMotes(frame, at, GLOAMER, 20, 5);
}

function drawOnFixtures(frame: Frame): void {
  const { view, figures, isOnScreen } = frame;
  for (const [tile, fixture] of view.fixtures) {
    const at = centreOf(tile);
    if (!isOnScreen(at)) continue;
    if (isBurning(fixture) && strongestNear(view, at, 'scorchBlows') > 0) {
      const radius = (SCORCH_STEPS + 0.4) * TILE_SIZE;
      drawMotes(frame, at, 0xffb347, radius * 0.92, 7);
    }
    if (fixture.kind === 'excavator' && strongestNear(view, at, 'machineSpeed') > 1) drawMotes(frame, at, MASON, 22, 6);
    const builder = fixture.kind === 'wall' ? view.crew.get(fixture.builder) : undefined;
    if (builder === undefined) continue;
    const { wallThornBlows, wallBurstBlows } = statsOf(view.catalog, builder);
    if (wallThornBlows > 0) figures.place(THORNS, at, { tint: MASON });
    if (wallBurstBlows > 0) figures.place(KEG, at, { tint: MASON });
  }
}
