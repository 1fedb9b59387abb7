import type { Player } from '../../../shared/game/player.ts';
import type { Action, ActionOf } from '../../../shared/protocol/actions.ts';
import type { World } from '../../world/world.ts';

/** All that a companion may ask for. So whatever its brain does, it never kindles, votes, crafts or takes from the stash. */
const COMPANIONS_MAY: readonly Action['type'][] = [
  'sayErrand',
  'catchUp',
  'revive',
  'eat',
  'storeAll',
  'repairPick',
  'draft',
  'swapCharm',
  'strengthen',
];

export function mayAskFor({ isCompanion }: Player, { type }: Action): boolean {
  return isCompanion ? COMPANIONS_MAY.includes(type) : type !== 'sayErrand';
}

export function sayErrand(_: World, player: Player, { errand }: ActionOf<'sayErrand'>): undefined {
  player.errand = errand;
}

export function wantCompanion(_: World, player: Player, { on }: ActionOf<'wantCompanion'>): undefined {
  player.wantsCompanion = on;
}
