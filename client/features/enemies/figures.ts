import { type EnemyFigure, type EnemyKind, figureOf } from '../../../shared/features/enemies/content.ts';
import type { Model } from '../../actors/model.ts';
import { noise } from '../../audio/sounds.ts';
import type { Voice } from '../../audio/synth.ts';
import { BEETLE, GOLEM, GRUB, RAM, TOADSTOOL } from './models.ts';

/** How an enemy looks and sounds. */
export interface FigureLook {
  model: Model;
  /** Heard as it winds up an attack. */
  voice: readonly Voice[];
  /** How far it lights the ground in its own colour. Zero for none. */
  lightTiles: number;
}

const HISS: Voice[] = [{ ...noise(1800, 4200, 0.35, 0.16), swell: 0.7 }];

const ENEMY_FIGURES: Record<EnemyFigure, FigureLook> = {
  beetle: { model: BEETLE, voice: HISS, lightTiles: 0 },
  ram: { model: RAM, voice: HISS, lightTiles: 0 },
  toadstool: { model: TOADSTOOL, voice: HISS, lightTiles: 0 },
  grub: { model: GRUB, voice: HISS, lightTiles: 0 },
  golem: { model: GOLEM, voice: HISS, lightTiles: 6 },
};

export function figureLook(kind: EnemyKind): FigureLook {
  return ENEMY_FIGURES[figureOf(kind)];
}
