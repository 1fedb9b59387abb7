import { afterAll, expect, test } from 'vitest';
import { newSecret } from '../../../shared/protocol/links.ts';
import { codeOf } from '../../support/outcomes.ts';
import { cleanUp, startServer, until } from '../../support/server.ts';

afterAll(cleanUp);

test('a reset takes only a curse that a win has opened, and neither a reset nor a rollback closes one', async () => {
  const server = await startServer();
  const world = await server.createWorld({ seed: 1 });
  const bot = await world.join();
  const reset = (more) => codeOf(server.api('owner/reset', { ...world.owner, ...more }));
  const cursesAt = async (seed) => {
    await until(() => bot.view.terrain.generator.genesis.seed === seed);
    const { curse, cursesOpen } = bot.view.status;
    return { curse, cursesOpen };
  };
  expect(await reset({ curse: 'draught' })).toBe('bad-request');
  await reset({ seed: 2 });
  await cursesAt(2);
  const [beforeTheWin] = (await server.api('owner/backups', world.owner)).backups;
  await world.stage({ type: 'hub', hub: bot.view.terrain.generator.level.heart, lit: true });

  expect(await reset({ curse: 'waking' })).toBe('bad-request');
  await reset({ seed: 3, curse: 'draught' });
  expect(await cursesAt(3)).toEqual({ curse: 'draught', cursesOpen: 1 });
  await reset({ seed: 4 });
  expect(await cursesAt(4)).toEqual({ curse: '', cursesOpen: 1 });
  await server.api('owner/rollback', { ...world.owner, backup: beforeTheWin.id });
  expect(await cursesAt(1)).toEqual({ curse: '', cursesOpen: 1 });
});

test("a shared run's curse must be one that the server has", async () => {
  const server = await startServer({ args: ['--open-creation'] });
  const create = (curse) => server.api('create', { key: newSecret(), name: 'Dare', playerName: 'Ana', seed: 5, curse });
  expect(await codeOf(create('no_such_curse'))).toBe('bad-request');
  expect(await create('waking')).toHaveProperty('world');
});
