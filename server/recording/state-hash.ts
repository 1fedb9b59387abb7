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
  private readonly byKey = new Map<number, WorldRecord>();
  private sum = 0;

  constructor(records: readonly WorldRecord[]) {
    this.update(records);
  }

  get records(): WorldRecord[] {
    return [...this.byKey.values()];
  }

  update(changes: readonly RecordChange[]): void {
    for (const change of changes) {
      const key = keyOf(change);
      this.sum = (this.sum - this.hashAt(key)) >>> 0;
      if (change.data === null) this.byKey.delete(key);
      else this.byKey.set(key, change as WorldRecord);
      this.sum = (this.sum + this.hashAt(key)) >>> 0;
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
    const record = this.byKey.get(key);
    return record === undefined ? 0 : crc32(record.data, key >>> 0);
  }
}
