import { type EnemyFigure, type EnemyKind, figureOf } from '../../../shared/features/enemies/content.ts';
import type { Model } from '../../engine/models/model.ts';
import { BOAR, RAM, STAG } from './models/chargers.ts';
import { BEETLE, CENTIPEDE, GRUB, MOLE, SNAIL, SPIDER, TOAD, TORTOISE, WORM } from './models/crawlers.ts';
import { BAT, CRYSTAL, HOOD } from './models/fliers.ts';
import { HYDRA, PUFFER, TOADSTOOL } from './models/fungi.ts';
import { DRILL, GOLEM, MOTH } from './models/guardians.ts';

export interface FigureLook {
  model: Model;
  /** What animates the enemy's legs or wings: the distance walked, the time, or the time while it hovers. */
  gait: 'walks' | 'hops' | 'sways' | 'flies';
  /** How far the enemy lights the ground in its own colour. */
  lightTiles?: number;
}

const ENEMY_FIGURES: Record<EnemyFigure, FigureLook> = {
  beetle: { model: BEETLE, gait: 'walks' },
  spider: { model: SPIDER, gait: 'walks' },
  centipede: { model: CENTIPEDE, gait: 'walks' },
  grub: { model: GRUB, gait: 'walks' },
  toad: { model: TOAD, gait: 'hops' },
  snail: { model: SNAIL, gait: 'sways' },
  tortoise: { model: TORTOISE, gait: 'walks' },
  mole: { model: MOLE, gait: 'walks' },
  worm: { model: WORM, gait: 'sways' },
  ram: { model: RAM, gait: 'walks' },
  boar: { model: BOAR, gait: 'walks' },
  stag: { model: STAG, gait: 'walks' },
  toadstool: { model: TOADSTOOL, gait: 'walks' },
  hydra: { model: HYDRA, gait: 'sways' },
  puffer: { model: PUFFER, gait: 'hops' },
  crystal: { model: CRYSTAL, gait: 'flies' },
  hood: { model: HOOD, gait: 'flies' },
  bat: { model: BAT, gait: 'flies' },
  drill: { model: DRILL, gait: 'sways', lightTiles: 4 },
  moth: { model: MOTH, gait: 'flies' },
  golem: { model: GOLEM, gait: 'walks', lightTiles: 6 },
};

export function figureLook(kind: EnemyKind): FigureLook {
  return ENEMY_FIGURES[figureOf(kind)];
}
