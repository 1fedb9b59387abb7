import type { Player } from '../../shared/game/player.ts';
import type { Action } from '../../shared/protocol/actions.ts';
import type { Refusal } from '../../shared/protocol/events.ts';
import { draft, strengthen, swapCharm } from '../features/charms/charms.ts';
import { mayAskFor, sayErrand, wantCompanion } from '../features/companions/companions.ts';
import { craft, repairPick, useStash } from '../features/crafting/crafting.ts';
import { giveUp, revive } from '../features/falling/falling.ts';
import { eat, halveHarm } from '../features/health/healing.ts';
import { kindle } from '../features/lanterns/kindling.ts';
import { castVote, proposeRitual } from '../features/ritual/ritual.ts';
import { chat, ping } from '../features/talk/talk.ts';
import { toggleRecall, travel } from '../features/travel/travel.ts';
import { catchUp, takeCharmSet } from '../features/welcome/welcome.ts';
import { layWick } from '../features/wick/laying.ts';
import { tell } from '../world/changes.ts';
import type { World } from '../world/world.ts';
import { place, remove } from './building.ts';
import { FIXTURE_HANDLERS } from './fixture-rules.ts';
import { hold } from './player-input.ts';

type Handlers = {
  [Type in Action['type']]: (
    world: World,
    player: Player,
    action: Extract<Action, { type: Type }>,
  ) => Refusal | undefined;
};

const HANDLERS: Handlers = {
  hold,
  craft,
  repairPick,
  eat,
  halveHarm,
  layWick,
  draft,
  swapCharm,
  strengthen,
  store: useStash,
  storeAll: useStash,
  take: useStash,
  place,
  remove,
  ...FIXTURE_HANDLERS,
  kindle,
  revive,
  giveUp: (_, player) => giveUp(player),
  travel,
  recall: toggleRecall,
  proposeRitual,
  vote: castVote,
  chat,
  ping,
  catchUp,
  takeCharmSet,
  sayErrand,
  wantCompanion,
};

const WHILE_DOWN: readonly Action['type'][] = [
  'hold',
  'layWick',
  'draft',
  'takeCharmSet',
  'halveHarm',
  'wantCompanion',
  'giveUp',
  'vote',
  'chat',
  'ping',
];

export function applyAction(world: World, player: Player, action: Action): void {
  const handle = HANDLERS[action.type] as (world: World, player: Player, action: Action) => Refusal | undefined;
  if (!mayAskFor(player, action)) {
    tell(world, player, { type: 'refused', reason: 'not-needed' });
    return;
  }
  player.actedTick = world.tick;
  const isAble = player.hp > 0 || WHILE_DOWN.includes(action.type);
  const refusal = isAble ? handle(world, player, action) : ({ reason: 'down' } as const);
  if (refusal !== undefined) tell(world, player, { type: 'refused', ...refusal });
}
