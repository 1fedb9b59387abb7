import { setImmediate } from 'node:timers/promises';
import { type Clock, REAL_CLOCK } from '../shared/clock.ts';
import type { SlicedJob } from '../shared/sliced-job.ts';

const SLICE_MS = 2;

/** Runs a long job a few milliseconds at a time, with the other rooms' ticks and sockets in between. */
export async function inSlices<T>(work: SlicedJob<T>, clock: Clock = REAL_CLOCK): Promise<T> {
  for (let untilMs = clock.now() + SLICE_MS; ; ) {
    const state = work.next();
    if (state.done) return state.value;
    if (clock.now() < untilMs) continue;
    await setImmediate();
    untilMs = clock.now() + SLICE_MS;
  }
}
