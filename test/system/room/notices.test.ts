import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { newSecret } from '../../../shared/protocol/links.ts';
import { badNetwork } from '../../support/bad-network.ts';
import { listenTo } from '../../support/listening.ts';
import { cleanUp, startServer, until } from '../../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(cleanUp);

async function withGuest() {
  const world = await server.createWorld();
  const guest = listenTo(await world.join({ name: 'Guest' }));
  await until(() => guest.session.rewind === null);
  const asOwner = (route, request) => server.api(`owner/${route}`, { ...world.owner, ...request });
  return { world, guest, asOwner, player: guest.view.me.id };
}

describe.concurrent('a guest is told', () => {
  test('of new options, a new name, a new role and a renewed invite', async () => {
    const { guest, asOwner, player } = await withGuest();
    await asOwner('options', { options: { difficulty: 'hard', maxPlayers: guest.view.status.options.maxPlayers } });
    expect((await guest.notice('optionsChanged')).options).toEqual({ difficulty: 'hard' });
    await asOwner('rename', { name: 'The Pit' });
    expect(await guest.notice('worldRenamed')).toMatchObject({ name: 'The Pit' });
    await asOwner('role', { player, role: 'moderator' });
    expect(await guest.notice('roleChanged')).toMatchObject({ player, role: 'moderator' });
    const { invite } = await asOwner('renew-invite');
    await guest.notice('inviteRenewed');
    expect(guest.session.admission).toMatchObject({ invite, role: 'moderator', world: { name: 'The Pit' } });
  });

  test('of a reset and of a rollback, also one whose connection was down meanwhile', async () => {
    const { world, guest, asOwner } = await withGuest();
    const network = await badNetwork(server);
    const absent = listenTo(await world.join({}, network));
    await until(() => absent.session.rewind === null);
    network.refuseNew(true);
    network.cut();
    await asOwner('reset');
    network.refuseNew(false);
    for (const bot of [guest, absent]) expect(await bot.notice('rewound')).toMatchObject({ by: 'reset' });
    const { backups } = await asOwner('backups');
    await asOwner('rollback', { backup: backups.find(({ reason }) => reason === 'reset').id });
    for (const bot of [guest, absent]) expect(await bot.notice('rewound')).toMatchObject({ by: 'rollback' });
  });

  test.each([
    ['kick', 'kicked'],
    ['ban', 'banned'],
    ['remove', 'removed'],
  ])('of their own %s by its name, and never of the invite that comes after', async (act, why) => {
    const { world, guest, asOwner, player } = await withGuest();
    await asOwner(act, { player });
    await until(() => guest.links.length > 0);
    expect(guest.links).toEqual([why]);
    expect(guest.session.admission.invite).toBe(world.invite);
  });

  test('that their key was replaced', async () => {
    const { world, guest } = await withGuest();
    await server.api('replace-key', { world: world.id, key: guest.key, newKey: newSecret() });
    expect(await until(() => guest.session.link.why)).toBe('signed-out');
  });

  test('that the world was deleted', async () => {
    const { guest, asOwner } = await withGuest();
    await asOwner('delete');
    await until(() => guest.session.link.state === 'closed');
    expect(guest.session.link.why).toBe('deleted');
  });
});
