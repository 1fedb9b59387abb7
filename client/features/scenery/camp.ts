import { CAMP } from '../../../shared/worldgen/camp.ts';
import type { FigurePose } from '../../engine/drawing/figures.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { Model } from '../../engine/models/model.ts';
import { FIRELIGHT } from '../../engine/models/model-kit.ts';
import { SPARK } from '../../engine/models/particle-models.ts';
import { ANVIL, BENCH, CAMP_TORCH, CAMPFIRE, STASH, TENT } from './camp-models.ts';

/** The camp's props, each with its offset from the fire and the radius of its shadow, in world units. */
const PROPS: [model: Model, x: number, y: number, shadow: number, pose: FigurePose][] = [
  [CAMPFIRE, 0, 0, 20, {}],
  [TENT, -92, -62, 42, { yaw: 0.8, tint: 0xe8d6ae }],
  [TENT, -14, -104, 42, { yaw: 1.35, tint: 0xd98f5f, scale: 0.9 }],
  [STASH, 56, -104, 20, { yaw: 1.9 }],
  [ANVIL, 66, -14, 20, { yaw: 0.3 }],
  [BENCH, -42, -2, 20, { yaw: 0.2 }],
  [BENCH, 8, -38, 20, { yaw: 1.4 }],
  [CAMP_TORCH, -120, 88, 7, {}],
  [CAMP_TORCH, 120, 88, 7, {}],
];

export function drawCamp({ figures, ground, overlay, seconds, isOnScreen }: Frame): void {
  if (!isOnScreen(CAMP, 200)) return;
  for (const [model, x, y, shadow, pose] of PROPS) {
    const at = { x: CAMP.x + x, y: CAMP.y + y };
    figures.place(model, at, pose);
    ground.draw('shadow', at, { colour: 0, alpha: 0.25, radius: shadow });
  }
  overlay.draw('glow', CAMP, { colour: FIRELIGHT, alpha: 0.5, radius: 46, height: 14 });
  for (let index = 0; index < 4; index++) {
    const age = (seconds * 0.6 + index / 4) % 1;
    const at = { x: CAMP.x + Math.sin(index * 5 + age * 6) * 6, y: CAMP.y };
    figures.place(SPARK, at, { height: 22 + age * 40, scale: 3.5 * (1 - age), tint: FIRELIGHT });
  }
}
