import { id } from '../../content/fields.ts';
import type { Tile } from '../../hex/tile.ts';
import { action } from '../../protocol/action.ts';
import { idOrNone } from '../../state/codecs.ts';
import type { BLAST_STEPS } from './auras.ts';

export const CHARM_ACTIONS = [
  /** Takes one of the charms on offer. */
  action('draft', { charm: id }),
  /** At a haven: puts on the charm `on` and takes off the charm `off`. Either may be ''. */
  action('swapCharm', { on: idOrNone, off: idOrNone }),
  /** Strengthens a charm. It needs a haven, and costs exotic ore. */
  action('strengthen', { charm: id }),
] as const;

export type CharmEvent =
  | { type: 'drafted' | 'strengthened'; player: number; name: string; charm: string }
  | { type: 'wallBurst'; tile: Tile }
  /** A set's power took effect on these tiles. */
  | { type: 'powerStruck'; stat: 'chainTiles' | keyof typeof BLAST_STEPS; tiles: Tile[] };
export type CharmRefusal = { reason: 'charms-full' };
