import { z } from 'zod';
import { Stance } from '../../shared/features/enemies/state.ts';
import { jsonBytes, parseRecord, type WorldRecord } from './records.ts';

const ENEMY_COLUMNS = [
  'id',
  'kind',
  'hp',
  'stance',
  'from',
  'to',
  'side',
  'since',
  'until',
  'stand',
  'aim',
  'chargeLeft',
];

/** The parts of a core record whose shape differs. All else in format 1 is read as it is, with defaults for new fields. */
const oldCore = z.looseObject({
  mined: z.unknown(),
  spent: z.unknown(),
  placed: z.unknown(),
  enemies: z.array(z.array(z.unknown())),
});

function convertEnemy(row: unknown[]): object {
  const enemy = Object.fromEntries(ENEMY_COLUMNS.map((column, at) => [column, row[at]]));
  // Format 1 does not say which attack was being signalled, so the enemy thinks again.
  return { ...enemy, attack: 'bite', stance: enemy.stance === Stance.windup ? Stance.recover : enemy.stance };
}

function convertCore(record: WorldRecord): WorldRecord {
  const { mined, spent, placed, enemies, horde: _, ...same } = parseRecord(oldCore, record);
  const core = { ...same, ledger: { mined, spent, placed }, enemies: enemies.map(convertEnemy) };
  return { kind: 'core', id: 0, data: jsonBytes(core) };
}

export function fromFormat1(records: readonly WorldRecord[]): WorldRecord[] {
  return records.map((record) => (record.kind === 'core' ? convertCore(record) : record));
}
