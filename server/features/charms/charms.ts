import { draftOnOffer, strengtheningCost } from '../../../shared/features/charms/draft.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import { pursesOf } from '../../../shared/game/costs.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { announce } from '../../world/changes.ts';
import { pay } from '../../world/items.ts';
import type { World } from '../../world/world.ts';

export function draft(world: World, player: Player, { charm }: ActionOf<'draft'>): Refusal | undefined {
  const offer = draftOnOffer(world, player);
  if (!offer?.charms.some(({ id }) => id === charm)) return { reason: 'unknown' };
  player.drafted = [...player.drafted, offer.hub];
  player.charms = [...player.charms, charm];
  if (player.worn.length < world.catalog.balance.charms.worn) player.worn = [...player.worn, charm];
  announce(world, { type: 'drafted', player: player.id, name: player.name, charm });
}

export function swapCharm(world: World, player: Player, { on, off }: ActionOf<'swapCharm'>): Refusal | undefined {
  if (havenAt(world, player) === undefined) return { reason: 'not-at-haven' };
  if (on !== '' && !player.charms.includes(on)) return { reason: 'unknown' };
  const worn = [...player.worn.filter((id) => id !== off && id !== on), ...(on === '' ? [] : [on])];
  if (on !== '' && worn.length > world.catalog.balance.charms.worn) return { reason: 'charms-full' };
  player.worn = worn;
  player.hp = Math.min(player.hp, statsOf(world.catalog, player).maxHp);
}

export function strengthen(world: World, player: Player, { charm }: ActionOf<'strengthen'>): Refusal | undefined {
  if (havenAt(world, player) === undefined) return { reason: 'not-at-haven' };
  if (!player.charms.includes(charm)) return { reason: 'unknown' };
  if (player.strengthened.includes(charm)) return { reason: 'not-needed' };
  const refusal = pay(world, player, strengtheningCost(world.catalog, pursesOf(world, player)));
  if (refusal !== undefined) return refusal;
  player.strengthened = [...player.strengthened, charm];
  announce(world, { type: 'strengthened', player: player.id, name: player.name, charm });
}
