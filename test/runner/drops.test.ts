import { describe, expect, test } from 'vitest';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import { tileAtColumn } from '../../shared/hex/tile.ts';
import { Outbox } from '../../shared/replica/outbox.ts';
import { memoryWorld, settled, until } from '../support/memory.ts';

const chat = (text) => ({ type: 'chat', text });

/** One player behind a network that can fail, and one beside the server. */
async function pair(options) {
  const world = memoryWorld(options);
  const bot = await world.join({ name: 'Far' });
  const witness = await world.join({ name: 'Near' });
  return { world, network: bot.line, bot, witness, player: bot.view.me.id };
}

describe('a player whose packets are lost', () => {
  test('for 17 s of a fight is safe within five, comes back with their bag, and is told what they missed', async () => {
    const { world, network, bot, witness, player } = await pair({ difficulty: 'normal' });
    const tile = tileAtColumn(60, 20);
    const { id: kind } = bot.view.catalog.content.enemies[0];
    await world.stage(
      { type: 'cave', tile, radius: 3 },
      { type: 'teleport', player, tile },
      { type: 'give', player, items: { gold: 5 } },
      { type: 'enemy', kind, tile: tile + 1 },
    );
    const fullHp = bot.view.me.hp;
    await until(() => bot.view.me.hp < fullHp);
    const tickOf = (type) =>
      new Promise((resolve) => witness.session.onEvent((event) => event.type === type && resolve(witness.view.tick)));
    const [spoken, left] = [tickOf('chat'), tickOf('left')];
    network.stall(17_000);
    witness.session.act(chat('Are you there?'));
    expect((await settled(left)) - (await spoken)).toBeLessThan(5 * TICKS_PER_SECOND);

    const { news } = await bot.notice('missed');
    expect(news).toMatchObject([{ event: { type: 'chat', text: 'Are you there?' } }]);
    expect(bot.view.me.hp).toBeGreaterThan(0);
    expect(bot.view.me.bag.get('gold')).toBe(5);
  });

  test('has their chat kept, in order, and is told that storing and crafting were not sent', async () => {
    const { world, network, bot, witness, player } = await pair();
    const [store, craft] = [{ type: 'storeAll' }, { type: 'craft', recipe: 'torch' }];
    await world.stage({ type: 'give', player, items: { tin: 5 } });
    bot.session.act(chat('before'));
    await until(() => bot.chat().length === 1);
    Object.assign(network.loses, { up: true, down: true });
    bot.session.act(chat('into the dark'));
    bot.session.act(store);
    network.isDown = true;
    network.cut();
    await until(() => bot.links.includes('dropped'));
    bot.session.act(chat('while waiting'));
    bot.session.act(craft);
    expect(await bot.notice('unsent')).toMatchObject({ actions: [craft], isCertain: true });
    expect(bot.session.waitingChat).toEqual(['into the dark', 'while waiting']);

    network.isDown = false;
    expect(await bot.notice('unsent')).toMatchObject({ actions: [store], isCertain: true });
    await until(() => witness.chat().includes('while waiting'));
    expect(witness.chat()).toEqual(['before', 'into the dark', 'while waiting']);
    expect(witness.view.stash.size).toBe(0);
  });

  test('only on the way back is not told that an action was lost, and says nothing twice', async () => {
    const { world, network, bot, witness, player } = await pair();
    await world.stage({ type: 'give', player, items: { tin: 5 } });
    network.loses.down = true;
    bot.session.act({ type: 'storeAll' });
    bot.session.act(chat('once'));
    await until(() => witness.chat().length === 1);
    network.cut();
    await bot.notice('missed');
    bot.session.act(chat('back'));
    await until(() => witness.chat().includes('back'));
    expect(witness.chat()).toEqual(['once', 'back']);
    expect(bot.notices.map(({ type }) => type)).not.toContain('unsent');
    expect(bot.view.stash.get('tin')).toBe(5);
  });
});

test('a player who only stands still is not taken for silent', async () => {
  const bot = await memoryWorld().join();
  const { tick } = bot.view;
  await until(() => bot.view.tick > tick + 6 * TICKS_PER_SECOND);
  expect(bot.links).toEqual([]);
});

test('when the room no longer knows what arrived, an action is reported as in doubt, and chat that was heard is not sent again', () => {
  const outbox = new Outbox();
  for (const action of [chat('acknowledged'), chat('heard'), { type: 'storeAll' }, chat('lost')])
    outbox.markSent(action);
  outbox.acknowledge(1);
  outbox.markDropped('session');
  expect(outbox.settle({ missed: [{ event: { ...chat('heard'), player: 2 } }] }, 2)).toEqual({
    resend: [chat('lost')],
    unsent: [{ type: 'unsent', actions: [{ type: 'storeAll' }], isCertain: false }],
  });
});
