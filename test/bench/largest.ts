import { setTimeout as sleep } from 'node:timers/promises';
import { Bot } from '../../server/bots/bot.ts';
import { readServer, serverFiguresOf, useBetween } from '../../server/loadtest/figures/server-figures.ts';
import { MAX_GRAVESTONES_PER_PLAYER } from '../../shared/features/falling/state.ts';
import { MAX_FIXTURES, MAX_MEMBERS } from '../../shared/protocol/limits.ts';
import { denseWorld, importWorld } from '../support/largest-world.ts';
import { startServer, tempFolder } from '../support/server.ts';
import { show } from './report.ts';

export const LARGEST = { tiles: 1_000_000, fixtures: MAX_FIXTURES, graves: MAX_MEMBERS * MAX_GRAVESTONES_PER_PLAYER };
const IDS = { id: 'largestworld', invite: 'invite-of-the-largest-world', key: 'key-of-the-largest-worlds-owner' };
const OTHER_ROOMS = 4;

/** What four ordinary rooms feel while a world at every limit is loaded, saved, backed up and rolled back. */
export async function largest() {
  const data = tempFolder();
  await importWorld(data, denseWorld(LARGEST), IDS);
  const server = await startServer({ data });
  const others = await Promise.all(Array.from({ length: OTHER_ROOMS }, () => server.createWorld()));
  await Promise.all(others.map((world) => world.join()));
  const owner = { world: IDS.id, key: IDS.key };
  async function during(what, job) {
    await sleep(2000);
    const before = await readServer(server.admin);
    await job();
    const after = await readServer(server.admin);
    show(what, 1000 * useBetween(before, after).seconds, 'ms');
    const { p99 } = serverFiguresOf(useBetween(before, after)).tickMs;
    show("  rooms' tick p99 meanwhile", p99, 'ms', { atMost: 25 });
  }

  let bot;
  await during('Loading it', async () => {
    bot = await Bot.join({ url: server.url }, owner);
  });
  await during('A collapse: a save, a backup, the fill and its save', async () => {
    await server.api('owner/new-generation', owner);
    await sleep(1000);
  });
  await bot.leave();
  const { backups } = await server.api('owner/backups', owner);
  await during('A rollback: a check, a backup and the swap', () =>
    server.api('owner/rollback', { ...owner, backup: backups[0].id }),
  );
}
