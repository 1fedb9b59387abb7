import { crc32 } from 'node:zlib';
import { RECORD_KINDS, type RecordChange, type WorldRecord } from '../records.ts';
import type { World } from '../world/world.ts';

const keyOf = ({ kind, id }: Pick<WorldRecord, 'kind' | 'id'>): number =>
  id * RECORD_KINDS.length + RECORD_KINDS.indexOf(kind);

/**
 * A World's records, and a hash of all of them. Both follow from what each save copies anyway, so their cost goes by what
 * has changed and not by the size of the World.
 */
export class StateHash {
  private readonly byKey = new Map<number, { record: WorldRecord; hash: number }>();
  private sum = 0;

  constructor(records: readonly WorldRecord[]) {
    this.update(records);
  }

  get records(): WorldRecord[] {
    return Array.from(this.byKey.values(), ({ record }) => record);
  }

  update(changes: readonly RecordChange[]): void {
    for (const change of changes) {
      const key = keyOf(change);
      const hash = change.data === null ? 0 : crc32(change.data, key >>> 0);
      this.sum = (this.sum - this.hashAt(key) + hash) >>> 0;
      if (change.data === null) this.byKey.delete(key);
      else this.byKey.set(key, { record: change as WorldRecord, hash });
    }
  }

  /**
   * The hash of the World. Online players are in the core record, so their own records, which may be stale, are left
   * out.
   */
  of({ crew }: World): number {
    let { sum } = this;
    for (const id of crew.keys()) sum -= this.hashAt(keyOf({ kind: 'player', id }));
    return sum >>> 0;
  }

  private hashAt(key: number): number {
    return this.byKey.get(key)?.hash ?? 0;
  }
}
