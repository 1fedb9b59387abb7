import type { Player } from '../../../shared/game/player.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import { announce } from '../../world/changes.ts';
import type { World } from '../../world/world.ts';

export function chat(world: World, { id, name }: Player, { text }: ActionOf<'chat'>): undefined {
  announce(world, { type: 'chat', player: id, name, text });
}

export function ping(world: World, { id }: Player, { tile }: ActionOf<'ping'>): undefined {
  announce(world, { type: 'ping', player: id, tile });
}
