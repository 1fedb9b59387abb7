import type { EnemyKind } from './content.ts';

/** To a player whose blow did little or nothing: `why` is the enemy's armour, or what alone hurts it. */
export type EnemyEvent = { type: 'glanced'; enemy: number; why: 'armour' | Exclude<EnemyKind['hurtBy'], 'anything'> };

export type EnemyCrewEvent = { type: 'waveWarning' } | { type: 'guardianCame' | 'guardianSlain'; kind: string };
