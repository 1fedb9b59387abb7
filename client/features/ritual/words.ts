import type { RitualTerms } from '../../../shared/features/ritual/terms.ts';
import { ROCK_ROWS } from '../../../shared/hex/tile.ts';

export function describeRows({ fromRow, toRow }: Pick<RitualTerms, 'fromRow' | 'toRow'>): string {
  return toRow === ROCK_ROWS - 1 ? `from depth ${fromRow} down` : `down to depth ${toRow}`;
}

export function describeGain(potency: number): string {
  return potency === 1 ? 'exotic lodes' : `${potency}× the exotic lodes`;
}
