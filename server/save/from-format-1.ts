import { z } from 'zod';
import { Stance } from '../../shared/features/enemies/state.ts';
import { jsonBytes, parseRecord, recordOf, type WorldRecord } from '../records.ts';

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

/* The parts whose shape differs. All else in format 1 is read as it is, with defaults for the fields that it lacks. */
const oldGenesis = z.looseObject({ secret: z.int() });
const oldPlayer = z.looseObject({ picks: z.array(z.tuple([z.string(), z.number()])) });
const oldCore = z.looseObject({
  tick: z.int(),
  random: z.int(),
  status: z.looseObject({ wonAtTick: z.int() }),
  mined: z.unknown(),
  spent: z.unknown(),
  placed: z.unknown(),
  crew: z.array(oldPlayer),
  enemies: z.array(z.array(z.unknown())),
});

function convertEnemy(row: unknown[]): object {
  const enemy = Object.fromEntries(ENEMY_COLUMNS.map((column, at) => [column, row[at]]));
  // Format 1 does not say which attack was being signalled, so the enemy drops its windup.
  return { ...enemy, stance: enemy.stance === Stance.windup ? Stance.recover : enemy.stance };
}

export function fromFormat1(records: readonly WorldRecord[]): WorldRecord[] {
  const genesis = parseRecord(oldGenesis, recordOf(records, 'genesis'));
  const { mined, spent, placed, enemies, horde: _, ...core } = parseRecord(oldCore, recordOf(records, 'core'));
  const offline = records.filter(({ kind }) => kind === 'player').map((record) => parseRecord(oldPlayer, record));
  // Any pick that someone had is now the crew's. A vote of format 1 names no rows, so it is dropped; nothing was paid
  // for it yet.
  const picks = new Set([...core.crew, ...offline].flatMap((player) => player.picks.map(([id]) => id)));
  const status = { ...core.status, picks: [...picks], vote: null, cursesOpen: Number(core.status.wonAtTick > 0) };
  const converted: Partial<Record<WorldRecord['kind'], object>> = {
    // A secret of format 1 is short enough to search for, so the new one adds the random state, which no client has
    // seen.
    genesis: { ...genesis, secret: `${genesis.secret}-${core.random}-${core.tick}` },
    core: { ...core, status, ledger: { mined, spent, placed }, enemies: enemies.map(convertEnemy) },
  };
  return records.map((record) => {
    const value = converted[record.kind];
    return value === undefined ? record : { kind: record.kind, id: 0, data: jsonBytes(value) };
  });
}
