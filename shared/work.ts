/** A long job that pauses every millisecond or so, so that its caller can let other rooms run. */
export type Work<T> = Generator<void, T, void>;

/** Tiles to handle between two pauses. */
export const SLICE = 8192;

export function finish<T>(work: Work<T>): T {
  let state = work.next();
  while (!state.done) state = work.next();
  return state.value;
}

export function* findInSlices<T>(things: Iterable<T>, isWanted: (thing: T) => boolean): Work<T | undefined> {
  let seen = 0;
  for (const thing of things) {
    if (isWanted(thing)) return thing;
    if (++seen % SLICE === 0) yield;
  }
}
