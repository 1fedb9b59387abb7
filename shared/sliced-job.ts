/** A long job that pauses every millisecond or so, so that its caller can let other rooms run. */
export type SlicedJob<T> = Generator<void, T, void>;

/** Tiles to handle between two pauses. */
export const SLICE = 8192;

/** Runs a job without pausing. */
export function runToEnd<T>(job: SlicedJob<T>): T {
  let state = job.next();
  while (!state.done) state = job.next();
  return state.value;
}

export function* findInSlices<T>(things: Iterable<T>, isWanted: (thing: T) => boolean): SlicedJob<T | undefined> {
  let seen = 0;
  for (const thing of things) {
    if (isWanted(thing)) return thing;
    if (++seen % SLICE === 0) yield;
  }
}
