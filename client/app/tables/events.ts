import type { GameView } from '../../../shared/game/view.ts';
import type { GameEvent } from '../../../shared/protocol/events.ts';
import type { Cue } from '../../../shared/replica/cues.ts';
import { SOUNDS } from '../../engine/audio/sounds.ts';
import type { Voice } from '../../engine/audio/synth.ts';
import type { News } from '../../engine/feed.ts';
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
import type { Shell } from '../shell.ts';
import { explainRefusal } from './refusals.ts';

type EventType = (GameEvent | Cue)['type'];
export type EventOf<Type extends EventType> = (GameEvent | Cue) & { type: Type };

/** What the player reads, hears and sees of a type of event. Null says that there is nothing of that sort. */
export interface Reaction<Type extends EventType> {
  line: ((view: GameView, event: EventOf<Type>) => News | undefined) | null;
  /** Heard equally everywhere. A sound that comes from a place is part of the effect. */
  sound: readonly Voice[] | null;
  effect: ((shell: Shell, event: EventOf<Type>) => void) | null;
}

export type Reactions<Types extends EventType> = { [Type in Types]: Reaction<Type> };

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
