import type { Action } from '../../shared/protocol/actions.ts';
import type { Refusal } from '../../shared/protocol/events.ts';
import { craft, eat, repairPick, useStash } from '../features/crafting/crafting.ts';
import { aimExcavator, emptyHopper, fuelExcavator } from '../features/excavator/excavator.ts';
import { giveUp, revive } from '../features/falling/falling.ts';
import { kindle } from '../features/lanterns/lanterns.ts';
import { castVote, proposeRitual } from '../features/ritual/ritual.ts';
import { toggleRecall, travel } from '../features/travel/travel.ts';
import { bindWall, repairWall, unbindWall } from '../features/walls/walls.ts';
import { place, remove } from './building.ts';
import { announce, type Player, tell, type World } from './world.ts';

type Handlers = {
  [Type in Action['type']]: (
    world: World,
    player: Player,
    action: Extract<Action, { type: Type }>,
  ) => Refusal | undefined;
};

const HANDLERS: Handlers = {
  craft,
  repairPick,
  eat,
  store: useStash,
  storeAll: useStash,
  take: useStash,
  place,
  remove,
  repairWall,
  bind: bindWall,
  unbind: unbindWall,
  aimExcavator,
  fuelExcavator,
  emptyHopper,
  kindle,
  revive,
  giveUp: (_, player) => giveUp(player),
  travel,
  recall: toggleRecall,
  proposeRitual,
  vote: castVote,
  chat: (world, { id, name }, { text }) => void announce(world, { type: 'chat', player: id, name, text }),
  ping: (world, { id }, { tile }) => void announce(world, { type: 'ping', player: id, tile }),
};

const WHILE_DOWN: readonly Action['type'][] = ['giveUp', 'vote', 'chat', 'ping'];

export function applyAction(world: World, player: Player, action: Action): void {
  const handle = HANDLERS[action.type] as (world: World, player: Player, action: Action) => Refusal | undefined;
  const isAble = player.hp > 0 || WHILE_DOWN.includes(action.type);
  const refusal = isAble ? handle(world, player, action) : ({ reason: 'down' } as const);
  if (refusal !== undefined) tell(world, player, { type: 'refused', ...refusal });
}
