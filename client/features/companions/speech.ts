import type { Errand } from '../../../shared/features/companions/state.ts';
import type { Crewmate } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import type { Context } from '../../engine/context.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import type { Feature } from '../../engine/feature.ts';
import { sessionState } from '../../engine/session-state.ts';
import { markerOver } from '../diggers/diggers.ts';

interface Speech {
  /** It says these in turn. */
  lines: string[];
  /** The errand takes it out of sight or is urgent, so the words stay for as long as it lasts, even in a fight. */
  stays?: boolean;
  /** It does this so often that it says so only this rarely. */
  pauseSeconds?: number;
}

const SPEECHES: Record<Errand, Speech> = {
  follow: { lines: [] },
  farSide: { lines: ["I'll take the far side", 'Meet you round the back', 'This side is mine'], pauseSeconds: 20 },
  yourCut: { lines: ['Your cut!', 'The last tile is yours'], pauseSeconds: 20 },
  fight: { lines: ['I have this one', 'Look out!'], pauseSeconds: 30 },
  relight: { lines: ["I'll get the torch"], stays: true },
  revive: { lines: ['Hold on, coming!'], stays: true },
  dig: { lines: ['Digging there'], stays: true },
  guard: { lines: ['On guard'], stays: true },
  cannot: { lines: ["I can't do that one"], stays: true },
  catchUp: { lines: ['Here I am'] },
};
const SPEECH_TICKS = ticksIn(2.5);
const SPEECH_COLOUR = '#e6dcff';

/** What each companion last said, and how often and when each errand was spoken of. */
const memory = sessionState(() => ({
  latest: new Map<number, { errand: Errand; words?: string; untilTick: number }>(),
  spoken: new Map<Errand, { times: number; tick: number }>(),
}));

function wordsOf({ session, view: { tick } }: Context, { id, errand }: Crewmate): string | undefined {
  const { latest, spoken } = memory(session);
  const { lines, stays, pauseSeconds = 0 } = SPEECHES[errand];
  const last = latest.get(id);
  if (last?.errand !== errand) {
    const { times, tick: lastTick } = spoken.get(errand) ?? { times: 0, tick: -Infinity };
    const speaks = lines.length > 0 && Math.abs(tick - lastTick) >= ticksIn(pauseSeconds);
    if (speaks) spoken.set(errand, { times: times + 1, tick });
    // With nothing new to say, the last words stay long enough to be read.
    const said = speaks ? { words: lines[times % lines.length], untilTick: tick + SPEECH_TICKS } : last;
    latest.set(id, { untilTick: 0, ...said, errand });
  }
  const { words, untilTick = 0 } = latest.get(id) ?? {};
  return stays || tick < untilTick ? words : undefined;
}

/** While a companion speaks, its words take the place of its name. */
function speechMarkers(context: Context): Marker[] {
  return [...context.view.crew.values()].flatMap((mate) => {
    if (!mate.isCompanion || mate.hp === 0) return [];
    const words = mate.isAway ? 'Zzz' : wordsOf(context, mate);
    if (words === undefined) return [];
    const marker = markerOver(context.session, mate, `${mate.name}: ${words}`);
    return [
      {
        ...marker,
        colour: SPEECH_COLOUR,
        style: 'tooltip' as const,
        pointsFromAfar: true,
        isVital: SPEECHES[mate.errand].stays,
      },
    ];
  });
}

/** It is apart from the offer, so that the words of one that leaves the screen get one of a phone's few arrows. */
export const companionSpeech: Feature = { markers: speechMarkers };
