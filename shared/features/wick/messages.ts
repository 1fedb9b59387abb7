import { z } from 'zod';
import type { Cost } from '../../game/costs.ts';
import type { Tile } from '../../hex/tile.ts';
import { action } from '../../protocol/action.ts';

/** Turns a player's laying of the wick on or off. */
export const WICK_ACTIONS = [action('layWick', { on: z.boolean() })] as const;

export type WickEnd = 'no-fuel' | 'flame-spent' | 'no-room';

export type WickEvent =
  /** The player walked out of the light, because no torch could be placed. */
  | { type: 'wickEnded'; why: WickEnd }
  /** The player came back into the light, and the ore that they carried went to the stash. */
  | { type: 'oreStashed'; items: Cost };
export type WickCrewEvent = { type: 'torchSnuffed' | 'torchRelit'; tile: Tile };
export type WickRefusal = { reason: 'no-flame' };
