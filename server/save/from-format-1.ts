import { z } from 'zod';
import { jsonBytes, parseRecord, type WorldRecord } from './records.ts';

export function fromFormat1(records: readonly WorldRecord[]): WorldRecord[] {
  return records.map((record) => {
    if (record.kind !== 'core') return record;
    const core = parseRecord(z.looseObject({}), record);
    return { kind: 'core', id: 0, data: jsonBytes({ ...core, horde: null }) };
  });
}
