import { attackOf, GNAW } from '../../../shared/features/enemies/attacks.ts';
import { type Enemy, Stance } from '../../../shared/features/enemies/state.ts';
import type { Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE, tileUnder } from '../../../shared/hex/tile.ts';
import { colourOf } from '../../engine/art/colour.ts';
import type { FigurePose } from '../../engine/drawing/figures.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { Model } from '../../engine/models/model.ts';
import { withoutOutline } from '../../engine/models/model-kit.ts';
import { WALL_HEIGHT } from '../../engine/terrain/space.ts';
import { isShadowed } from '../guardians/rules.ts';
import { type FigureLook, figureLook } from './figures.ts';
import { advanceLook, type Look } from './looks.ts';
import { CRACKS, DOTS, MOUND } from './models/signs.ts';
import { drawWarning } from './warnings.ts';

/** The scale and the height of a figure of size 1. */
export const FIGURE_SCALE = 1.15;
const FIGURE_HEIGHT = 32;
/** A hit pales a figure only so far, so that it keeps its colour and its shape under a whole crew's blows. */
const HIT_PALLOR = 0.35;
const HEALTH_COLOUR = 0xe8dcc0;
const SHADOWED_TINT = 0x4a4868;

const GAITS: Record<FigureLook['gait'], (step: number, clock: number) => FigurePose & { height: number }> = {
  walks: (step) => ({ stride: Math.sin(step), height: Math.abs(Math.sin(step)) }),
  hops: (step) => ({ stride: Math.sin(step / 2), height: 5 * Math.abs(Math.sin(step / 2)) }),
  sways: (_, clock) => ({ stride: Math.sin(clock * 4), height: 0 }),
  flies: (_, clock) => ({ stride: Math.sin(clock * 13), height: 6 + 2 * Math.sin(clock * 4) }),
};

const plainModels = new Map<Model, Model>();

function plainModel(model: Model): Model {
  const plain = plainModels.get(model) ?? withoutOutline([...model]);
  plainModels.set(model, plain);
  return plain;
}

export function drawEnemies(frame: Frame): void {
  for (const enemy of frame.view.enemies.values()) {
    const look = advanceLook(frame, enemy);
    const share = Math.min(1, Math.max(0, (frame.tick - enemy.since) / (enemy.until - enemy.since)));
    // Draw the warning even for an enemy off the screen, since its blow can land on it.
    drawWarning(frame, enemy, share);
    if (!frame.isOnScreen(look, (1 + enemy.kind.size) * TILE_SIZE)) continue;
    if (look.risen < 1) drawTunnelling(frame, enemy, look);
    if (enemy.isBuried && enemy.kind.hurtBy === 'cuts') drawInLair(frame, enemy, look, share);
    else if (look.risen > 0) drawAboveGround(frame, enemy, look, share);
    const { lightTiles } = figureLook(enemy.kind);
    if (lightTiles !== undefined) {
      const colour = colourOf(enemy.kind.colour);
      frame.lights.push({ x: look.x, y: look.y, radius: lightTiles * TILE_SIZE, colour, strength: 0.8 });
    }
  }
}

function groundHeight({ view }: Frame, { x, y }: Point): number {
  return view.terrain.isOpen(tileUnder(x, y)) ? 0 : WALL_HEIGHT;
}

/** A buried enemy is a mound on the floor or on the rock, with cracks that show in the dark. */
function drawTunnelling(frame: Frame, { kind, to, id }: Enemy, look: Look): void {
  const { view, figures, seconds } = frame;
  const { material } = view.terrain.generator.bandAt(to);
  const rock = view.catalog.content.materials.find((each) => each.id === material);
  const tint = colourOf(rock?.colour ?? '#8a7a68');
  const scale = (0.5 + 0.5 * kind.size) * (1 - look.risen ** 2);
  const height = groundHeight(frame, look);
  figures.place(MOUND, look, { scale, tint, height, yaw: look.yaw, stride: Math.sin(seconds * 24 + id) });
  figures.place(CRACKS, look, { scale, height, yaw: Math.floor(look.walked / 12) + id, tint: colourOf(kind.colour) });
  look.trail.forEach((at, age) => {
    figures.place(MOUND, at, { scale: scale * (0.7 - 0.17 * age), tint, height: groundHeight(frame, at), yaw: at.x });
  });
}

/** A buried enemy that only a cut can hurt is drawn sticking out of the rock. */
function drawInLair(frame: Frame, enemy: Enemy, look: Look, share: number): void {
  const { figures, overlay, seconds } = frame;
  const { kind, stance } = enemy;
  const tint = colourOf(kind.colour);
  const act = stance === Stance.windup ? share : 0;
  const height = groundHeight(frame, look);
  const sunk = stance === Stance.walk ? 27 * kind.size : 0;
  const pose = {
    scale: kind.size * 1.05,
    tint,
    act,
    flash: HIT_PALLOR * frame.flashOf(enemy),
    // It shows its profile, and turns toward the player's side.
    yaw: Math.PI / 2 + 1.25 * Math.tanh((look.x - frame.focus.x) / 12),
    stride: Math.sin(seconds * (3 + 20 * Math.ceil(act))),
  };
  figures.place(figureLook(kind).model, look, { ...pose, height: height - sunk });
  overlay.draw('glow', look, {
    colour: tint,
    height,
    radius: 30 * kind.size,
    alpha: 0.3 + 0.1 * Math.sin(seconds * 5),
  });
}

function drawAboveGround(frame: Frame, enemy: Enemy, look: Look, share: number): void {
  const { view, seconds, figures, ground, overlay } = frame;
  const { kind, stance } = enemy;
  const { model, gait } = figureLook(kind);
  const isRecovering = stance === Stance.recover;
  const blow = isRecovering && look.risen === 1 && enemy.attack !== GNAW ? Math.max(0, 1 - share * 4) : 0;
  const windup = stance === Stance.windup ? share : 0;
  const reel = stance === Stance.reel ? Math.sin(share * Math.PI) : 0;
  const flash = frame.flashOf(enemy);
  const lunge = blow * 12 - windup * 4 - flash * 5;
  const at = { x: look.x + Math.cos(look.yaw) * lunge, y: look.y + Math.sin(look.yaw) * lunge };
  const swelling = windup * (attackOf(enemy).effect === 'burst' ? 0.7 + 0.08 * Math.sin(seconds * 40) : 0.14);
  const scale = kind.size * FIGURE_SCALE * (1 + swelling + 0.15 * flash);
  const { stride, height } = GAITS[gait](look.walked / (4 * kind.size), seconds / Math.sqrt(kind.size) + enemy.id);
  const isOpen = isRecovering && kind.armour > 0;
  const tint = isShadowed(view, enemy) ? SHADOWED_TINT : colourOf(kind.colour);
  const lift = height * scale + reel * 9 - (1 - look.risen) ** 2 * FIGURE_HEIGHT * scale;
  const eye = model.find(({ isEye }) => isEye);
  const isPlain = frame.isSparing && !look.isGuardian;
  if (eye !== undefined && (!isPlain || windup > 0)) {
    const [ahead, up] = eye.at.map((length) => length * scale);
    const gaze = { x: at.x + Math.cos(look.yaw) * ahead, y: at.y + Math.sin(look.yaw) * ahead };
    const alpha = (0.5 + 0.5 * windup) * look.risen;
    overlay.draw('glow', gaze, { colour: eye.colour, alpha, radius: 5 + 6 * scale, height: lift + up });
  }
  figures.place(isPlain ? plainModel(model) : model, at, {
    yaw: look.yaw,
    scale,
    tint,
    stride,
    flash: HIT_PALLOR * flash,
    act: stance === Stance.charge || isOpen ? 1 : windup,
    lean: blow * 0.3 - reel * 0.7,
    height: lift,
  });
  if (!isPlain) ground.draw('shadow', at, { colour: 0, alpha: 0.5, radius: 15 * scale });
  if (isOpen) figures.place(DOTS, at, { scale: 9 * scale, height: 26 * scale, yaw: seconds * 5, tint: 0xffe45c });
  if (enemy.hp < kind.hp && !look.isGuardian && !isPlain) {
    const size = { radius: 9 * kind.size, breadth: 2, height: 14 + FIGURE_HEIGHT * kind.size };
    overlay.draw('bar', look, { ...size, colour: HEALTH_COLOUR, fill: enemy.hp / kind.hp });
  }
}
