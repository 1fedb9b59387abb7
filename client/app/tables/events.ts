import { SOUNDS } from '../../engine/audio/sounds.ts';
import type { EventType, Reaction, Reactions } from '../../engine/reactions.ts';
import { charmEvents } from '../../features/charms/events.ts';
import { craftingEvents } from '../../features/crafting/events.ts';
import { cuttingEvents } from '../../features/cutting/events.ts';
import { diggingEvents } from '../../features/digging/events.ts';
import { enemyEvents } from '../../features/enemies/events.ts';
import { fallingEvents } from '../../features/falling/events.ts';
import { guardianEvents } from '../../features/guardians/guardians.tsx';
import { healthEvents } from '../../features/health/events.ts';
import { lanternEvents } from '../../features/lanterns/events.ts';
import { ritualEvents } from '../../features/ritual/events.ts';
import { talkEvents } from '../../features/talk/events.ts';
import { travelEvents } from '../../features/travel/events.ts';
import { wickEvents } from '../../features/wick/events.ts';
import { explainRefusal } from './refusals.ts';

const REACTIONS: Reactions<EventType> = {
  ...charmEvents,
  ...craftingEvents,
  ...cuttingEvents,
  ...diggingEvents,
  ...enemyEvents,
  ...fallingEvents,
  ...guardianEvents,
  ...healthEvents,
  ...lanternEvents,
  ...ritualEvents,
  ...talkEvents,
  ...travelEvents,
  ...wickEvents,
  refused: {
    line: (view, refusal) => ({ text: explainRefusal(view, refusal), tone: 'bad' }),
    sound: SOUNDS.refuse,
    effect: null,
  },
};

export function reactionTo<Type extends EventType>({ type }: { type: Type }): Reaction<Type> {
  return REACTIONS[type];
}
