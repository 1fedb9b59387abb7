import type { Cost } from '../game/costs.ts';
import type { Tile } from '../hex/tile.ts';

/** Why an action did nothing. */
export type Refusal =
  | { reason: 'missing'; items: Cost }
  | { reason: 'heart-locked'; bands: number[] }
  | {
      reason:
        | 'down'
        | 'unknown'
        | 'out-of-reach'
        | 'too-many-fixtures'
        | 'too-fast'
        | 'not-at-haven'
        | 'not-at-camp'
        | 'not-lit'
        | 'occupied'
        | 'nothing-there'
        | 'not-needed'
        | 'vote-under-way';
    };

/** Told to one player. */
export type PrivateEvent =
  /** A dig that they finished. `special` is the name of the discovery or chest behind it. */
  | { type: 'mined'; tile: Tile; items: Cost; special?: string }
  | { type: 'gained'; items: Cost; from: 'craft' | 'gravestone' | 'lantern' | 'enemy' | 'hopper' | 'gift' }
  | { type: 'pickWornOut'; tool: string }
  | { type: 'recallInterrupted' }
  | ({ type: 'refused' } & Refusal);

/** Told to the whole crew. */
export type CrewEvent =
  | { type: 'chat'; player: number; name: string; text: string }
  | { type: 'ping'; player: number; tile: Tile }
  | { type: 'joined' | 'left' | 'down' | 'revived' | 'fell'; player: number; name: string }
  | { type: 'graveCollected'; by: string; name: string }
  | { type: 'hollowOpened' | 'standBegun' | 'lanternLit'; hub: number }
  | { type: 'waveWarning' | 'won' | 'ritualHeld' | 'ritualDeclined' | 'collapsed' };

/** What happened that the state does not show. */
export type GameEvent = PrivateEvent | CrewEvent;
