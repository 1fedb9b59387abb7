import type { EnemyKind } from './content.ts';

/** Sent to a player whose hit did little or nothing. `why` is the enemy's armour, or the only thing that hurts it. */
export type EnemyEvent = { type: 'glanced'; enemy: number; why: 'armour' | Exclude<EnemyKind['hurtBy'], 'anything'> };

export type EnemyCrewEvent = { type: 'waveWarning' } | { type: 'guardianCame' | 'guardianSlain'; kind: string };
