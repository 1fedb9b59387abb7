import { expect, test } from 'vitest';
import { surplusBackups } from '../../../server/admin/retention.ts';

const [MINUTE, DAY, NOW_MS] = [60_000, 86_400_000, 2e12];

/** One each quarter of an hour, the newest first. */
const series = (world, count, reason = 'scheduled', untilMs = NOW_MS) =>
  Array.from({ length: count }, (_, age) => untilMs - age * 15 * MINUTE).map((atMs) => ({
    world,
    id: atMs,
    atMs,
    reason,
    bytes: 10,
  }));

function survivors(backups, maxBytes = Infinity) {
  const surplus = new Set(surplusBackups(backups, new Set(['a', 'b']), maxBytes));
  return backups.filter((backup) => !surplus.has(backup));
}
const worldsOf = (backups) => backups.map(({ world }) => world).join(' ');

test('the recent backups all stay, and the older are thinned as new ones come', () => {
  let year = [];
  for (const backup of series('a', 365 * 96).reverse()) year = survivors([backup, ...year]);
  expect(year.slice(0, 12)).toEqual(series('a', 12));
  expect(year.length).toBeGreaterThan(60);
  expect(year.length).toBeLessThan(90);
  expect(NOW_MS - year.at(-1).atMs).toBeGreaterThan(300 * DAY);
});

test.each([400, -400])('a backup from a clock that is %i days off thins no more than one on time', (days) => {
  const history = survivors([...series('a', 200), ...series('a', 9, 'manual', NOW_MS - 3 * DAY)]);
  const after = survivors([...series('a', 1, 'scheduled', NOW_MS + days * DAY), ...history]);
  expect(after.length).toBeGreaterThanOrEqual(history.length);
});

test('no number of acts of moderation costs an earlier backup', () => {
  const earlier = [...series('a', 3, 'access', NOW_MS - 5 * DAY), ...series('a', 12, 'scheduled', NOW_MS - 6 * DAY)];
  expect(survivors([...series('a', 400, 'access'), ...earlier]).slice(400)).toEqual(earlier);
});

test('over the cap, a flood of backups of access gives way before the history does', () => {
  const history = series('a', 12, 'scheduled', NOW_MS - 6 * DAY);
  expect(survivors([...series('a', 400, 'access'), ...history], 1000).slice(-12)).toEqual(history);
});

test('over the cap the world with the most gives way, then the last of a deleted one, and never the last of a living one', () => {
  const deleted = series('gone', 1, 'deletion');
  expect(worldsOf(survivors([...series('a', 50, 'reset'), ...series('b', 3)], 100))).toBe('a a a a a a a b b b');
  expect(worldsOf(survivors([...series('a', 5), { ...deleted[0], bytes: 100 }], 120))).toBe('a a gone');
  expect(survivors([...series('a', 5), ...deleted], 1)).toEqual(series('a', 1));
});
