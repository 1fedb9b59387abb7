import { familyOf } from '../../../shared/features/charms/draft.ts';
import { sceneOf } from '../../../shared/features/lanterns/terms.ts';
import { lerp, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { blended, colourOf, dimmed } from '../../engine/art/colour.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import { SPARK } from '../../engine/models/particle-models.ts';
import { glowColourOf, HEART_COLOUR } from './glow.ts';
import { BOWL_HEIGHT, FAMILY_SIGNS, FIRE, HEART, HEART_CRADLE, LANTERN } from './models.ts';

const FIRE_COLOURS = { roaring: 0xffa22e, failing: 0x4f7dff };
const FIRELIGHT = 0xffd27a;
const HEART_HEIGHT = 150;
/** A flame starts to turn blue and to gutter below this share. */
const FAILING_BELOW = 0.5;

/** Draws what rises from a fire: sparks while it is strong, and smoke as it fails. */
function drawDraught({ figures, overlay, seconds }: Frame, at: Point, top: number, flame: number): void {
  for (let index = 0; index < 6; index++) {
    const age = (seconds * 0.55 + index / 6) % 1;
    const spot = { x: at.x + Math.sin(index * 5 + age * 5) * (6 + 18 * age), y: at.y };
    const height = top + 90 * age;
    if (index / 6 < flame) figures.place(SPARK, spot, { height, scale: 7 * (1 - age), tint: FIRELIGHT });
    else overlay.draw('shadow', spot, { colour: 0x8a90a4, alpha: 0.5 * (1 - age), radius: 5 + 10 * age, height });
  }
}

/** Draws a lantern, whose fire shows the stand's flame: it fills the cage at 1, and shrinks to a blue bead toward 0. */
function drawLantern(frame: Frame, at: Point, flame: number): void {
  const { figures, overlay, seconds } = frame;
  const failing = Math.min(1, Math.max(0, (FAILING_BELOW - flame) / 0.06));
  const tint = blended(FIRE_COLOURS.roaring, FIRE_COLOURS.failing, failing);
  const gutter = 1 + (0.03 + 0.12 * failing) * Math.sin(seconds * 13) * Math.sin(seconds * 7.3);
  const scale = lerp(0.22, 1.15, flame) * gutter;
  figures.place(LANTERN, at, { tint });
  figures.place(FIRE, at, { height: BOWL_HEIGHT, scale, tint });
  overlay.draw('glow', at, { colour: tint, alpha: 0.4, radius: 24 + 50 * scale, height: BOWL_HEIGHT + 30 * scale });
  drawDraught(frame, at, BOWL_HEIGHT + 60 * scale, flame);
}

/** The Heart beats faster as its flame fails, and shrinks and turns cold. Unkindled, it is dull and barely stirs. */
function drawHeart(frame: Frame, at: Point, flame: number | undefined): void {
  const { figures, overlay, seconds } = frame;
  const life = flame ?? 0;
  const beats = seconds * (flame === undefined ? 0.4 : flame < FAILING_BELOW ? 2 : 1);
  const beat = Math.exp(-6 * (beats % 1)) + 0.6 * Math.exp(-8 * ((beats + 0.72) % 1));
  const tint = blended(
    flame === undefined ? 0x70407c : FIRE_COLOURS.failing,
    colourOf(HEART_COLOUR),
    Math.min(1, life / 0.7 + 0.15 * beat),
  );
  const scale = (flame === undefined ? 1 : lerp(0.45, 1.15, life)) * (1 + 0.08 * beat);
  const height = HEART_HEIGHT + 4 * Math.sin(seconds * 1.2);
  figures.place(HEART_CRADLE, at, { tint });
  figures.place(HEART, at, { height, scale, tint, yaw: Math.PI / 2 + 0.08 * Math.sin(seconds * 0.7), lean: 0.6 });
  overlay.draw('glow', at, { colour: tint, alpha: 0.25 + 0.2 * beat, radius: 110 * scale, height });
  for (let shard = 0; shard < 10; shard++) {
    const angle = seconds * (0.2 + life) + shard * 0.628;
    const spot = { x: at.x + Math.cos(angle) * 76, y: at.y + Math.sin(angle) * 34 };
    figures.place(SPARK, spot, {
      height: height - 26 + 20 * Math.cos(angle),
      scale: 9,
      yaw: angle * 3,
      tint,
      flash: 0.4,
    });
  }
  if (flame === undefined) return;
  figures.place(FIRE, at, { height: 18, scale: 0.2 + 0.6 * life, tint: FIRE_COLOURS.roaring });
  drawDraught(frame, at, height + 50, flame);
}

/** Draws a dark lantern. The sign of its charm family floats in its cage, or over the rock that seals it. */
function drawDark(frame: Frame, index: number): void {
  const { view, figures, overlay, seconds } = frame;
  const { hubs, heart } = view.terrain.generator.level;
  const hub = hubs[index];
  const colour = colourOf(glowColourOf(view, index));
  const isOpen = view.terrain.isOpen(hub.tile);
  const height = (isOpen ? 86 : 44) + 3 * Math.sin(seconds * 1.4);
  if (isOpen && index === heart) drawHeart(frame, hub, undefined);
  else if (isOpen) figures.place(LANTERN, hub, { tint: dimmed(colour, 0.6) });
  if (isOpen) frame.lights.push({ x: hub.x, y: hub.y, radius: 4 * TILE_SIZE, colour, strength: 0.5 });
  if (index !== heart && sceneOf(view, index) === 'stand')
    figures.place(FAMILY_SIGNS[familyOf(view.terrain, index)], hub, { height, tint: colour, scale: 1.3 });
  overlay.draw('glow', hub, { colour, alpha: 0.25, radius: 50, height });
}

export function drawLanterns(frame: Frame): void {
  const { view, lights, isOnScreen } = frame;
  const { hubs, heart } = view.terrain.generator.level;
  hubs.forEach((hub, index) => {
    if (!isOnScreen(hub, hub.r)) return;
    if (view.lanterns[index] < Lantern.kindling) {
      drawDark(frame, index);
      return;
    }
    const flame = view.stands.get(index)?.flame ?? 1;
    (index === heart ? drawHeart : drawLantern)(frame, hub, flame);
    const colour = blended(FIRE_COLOURS.failing, FIRELIGHT, Math.min(1, flame / FAILING_BELOW));
    lights.push({
      x: hub.x,
      y: hub.y,
      radius: lerp(4, 11, flame) * TILE_SIZE,
      colour,
      strength: lerp(0.6, 1.2, flame),
    });
  });
}
