import type { MapSchema } from '@colyseus/schema';

/**
 * Keeps one map of plain things equal to several of the state's collections, such as the fixtures of each chunk in view.
 * It reads only the collections that a patch has touched, and in those only the entries that are new.
 */
export class CollectionMirror<Thing> {
  private readonly known = new Map<object, Map<object, number>>();
  /** How many collections hold each id. A gravestone can be both in a chunk and among its owner's. */
  private readonly referenceCounts = new Map<number, number>();

  constructor(
    private readonly readThing: (state: never) => Thing,
    readonly things = new Map<number, Thing>(),
  ) {}

  update<State extends object>(collection: MapSchema<State>, idOf: (key: string) => number = Number): void {
    const before = this.known.get(collection);
    const now = new Map<object, number>();
    collection.forEach((state, key) => {
      const id = idOf(key);
      now.set(state, id);
      if (before?.delete(state)) return;
      this.things.set(id, this.readThing(state as never));
      this.referenceCounts.set(id, (this.referenceCounts.get(id) ?? 0) + 1);
    });
    this.drop(collection);
    this.known.set(collection, now);
  }

  drop(collection: object): void {
    for (const id of this.known.get(collection)?.values() ?? []) {
      const left = (this.referenceCounts.get(id) ?? 1) - 1;
      if (left > 0) this.referenceCounts.set(id, left);
      else if (this.referenceCounts.delete(id)) this.things.delete(id);
    }
    this.known.delete(collection);
  }
}
