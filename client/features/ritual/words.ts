import type { RitualTerms } from '../../../shared/features/ritual/terms.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { ROCK_ROWS, rowOf } from '../../../shared/hex/tile.ts';
import type { Terrain } from '../../../shared/terrain/terrain.ts';
import { MAX_EXOTIC_LODE_SHARE } from '../../../shared/worldgen/generator.ts';

export function describeRows({ fromRow, toRow }: Pick<RitualTerms, 'fromRow' | 'toRow'>): string {
  return toRow === ROCK_ROWS - 1 ? `from depth ${fromRow} down` : `down to depth ${toRow}`;
}

/** What the rock has in lodes or, in a world that has none, as scattered ore. */
function oreWord({ generator }: Terrain): 'lodes' | 'ore' {
  return generator.genesis.layers.some(({ lodes }) => lodes.length > 0) ? 'lodes' : 'ore';
}

/** What a ritual gives. Exotic ore wakes in all rock below some depth, and the tunnels that fill may lie above that. */
export function describeGain(
  { terrain, status }: GameView,
  { toRow, potency }: Pick<RitualTerms, 'toRow' | 'potency'>,
): string {
  const ore = oreWord(terrain);
  const waking = terrain.generator.genesis.exotics.filter(
    ({ chancePerRitual, maxChance, lodesPerRitual }) =>
      chancePerRitual * terrain.rituals < maxChance ||
      (ore === 'lodes' && lodesPerRitual > 0 && lodesPerRitual * terrain.rituals < MAX_EXOTIC_LODE_SHARE),
  );
  if (waking.length === 0) return `fresh ${ore}, and no more exotic ${ore}`;
  const depth = Math.min(...waking.map(({ fromRow }) => fromRow));
  return Math.min(toRow, rowOf(status.digFront)) < depth
    ? `fresh ${ore}, but nothing exotic there: that wakes only from depth ${depth} down`
    : `fresh ${ore}, and ${potency > 1 ? `${potency}× the ` : ''}exotic ${ore} from depth ${depth} down`;
}
