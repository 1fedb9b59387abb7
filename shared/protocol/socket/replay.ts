import { z } from 'zod';
import { playerId, whole } from '../../state/codecs.ts';

/* What a page and `deepwick replay --watch` say to each other. A position is in ticks from the recording's start. */

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8] as const;

/** A POST to `api/replay`, with the link's `key` beside it. Its answer is the `PlaybackState`. */
export const playbackChangeSchema = z
  .object({ speed: z.literal(SPEEDS), isPaused: z.boolean(), position: whole, player: playerId })
  .partial();
export type PlaybackChange = z.output<typeof playbackChangeSchema>;

/** `player` is the one who is followed. */
export type PlaybackState = Required<PlaybackChange>;

export interface TimelineMark {
  position: number;
  kind: 'lantern' | 'down' | 'ritual' | 'reload' | 'fault';
  text: string;
  player?: number;
}

/** The answer of `api/timeline`. */
export interface Timeline {
  end: number;
  marks: TimelineMark[];
}
