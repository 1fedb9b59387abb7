// What each process says of its own stop, for the `stop` command to read. A failure to write one is a verdict too.
import { randomUUID } from 'node:crypto';
import type { Store } from './database.ts';

export interface StopVerdict {
  /** The worlds whose latest play was not saved. */
  unsaved: string[];
}

const KEPT_FOR_MS = 24 * 3600 * 1000;

/** A stop's id begins with the time, by which old verdicts are found. */
export function newStopId(): string {
  return `${Date.now()}-${randomUUID()}`;
}

export async function recordStopVerdict({ main }: Store, stopIds: string[], verdict: StopVerdict): Promise<void> {
  if (stopIds.length === 0) return;
  await main.query
    .deleteFrom('settings')
    .where('name', 'like', 'stop:%')
    .where('name', '<', `stop:${Date.now() - KEPT_FOR_MS}`)
    .execute();
  const rows = stopIds.map((id) => ({ name: `stop:${id}:${randomUUID()}`, value: JSON.stringify(verdict) }));
  await main.query.insertInto('settings').values(rows).execute();
}

export async function readStopVerdicts({ main }: Store, stopId: string): Promise<StopVerdict[]> {
  const rows = await main.query
    .selectFrom('settings')
    .select('value')
    .where('name', 'like', `stop:${stopId}:%`)
    .execute();
  return rows.map(({ value }) => JSON.parse(value));
}
