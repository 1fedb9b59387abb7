import type { GameView } from '../../shared/game/view.ts';
import type { GameEvent, Refusal } from '../../shared/protocol/events.ts';
import type { Cue } from '../../shared/replica/cues.ts';
import type { Voice } from './audio/synth.ts';
import type { Context } from './context.ts';
import type { FeedMessage } from './feed.ts';

export type EventType = (GameEvent | Cue)['type'];
export type EventOf<Type extends EventType> = (GameEvent | Cue) & { type: Type };

/** What the player reads, hears and sees of a type of event. Null says that there is nothing of that sort. */
export interface Reaction<Type extends EventType> {
  line: ((view: GameView, event: EventOf<Type>) => FeedMessage | undefined) | null;
  /** Heard equally everywhere. A sound that comes from a place is part of the effect. */
  sound: readonly Voice[] | null;
  effect: ((context: Context, event: EventOf<Type>) => void) | null;
}

export type Reactions<Types extends EventType> = { [Type in Types]: Reaction<Type> };

export type Reason = Refusal['reason'];
export type Wording<Given extends Reason> = string | ((view: GameView, refusal: Refusal & { reason: Given }) => string);

export type Wordings<Reasons extends Reason> = { [Given in Reasons]: Wording<Given> };
