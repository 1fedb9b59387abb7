import { describe, expect, test } from 'vitest';
import { draftOnOffer } from '../../shared/features/charms/draft.ts';
import { warningOf } from '../../shared/features/enemies/warnings.ts';
import { distanceToTile } from '../../shared/hex/plane.ts';
import { centreY, NEIGHBOURS, offsetsWithin, tileAtColumn } from '../../shared/hex/tile.ts';
import { Use } from '../../shared/protocol/input.ts';
import { LESSON_TILE } from '../../shared/worldgen/camp.ts';
import { grainSideAt } from '../../shared/worldgen/deposits.ts';
import { Generator } from '../../shared/worldgen/generator.ts';
import { createGenesis } from '../../shared/worldgen/genesis.ts';
import { memoryWorld, settled, until } from '../support/memory.ts';
import { byId } from '../support/mods.ts';
import { eventsOf } from '../support/rules.ts';
import { content } from '../support/world.ts';

const inStep = async (...bots) => {
  for (const { session } of bots) expect(await session.differences()).toEqual([]);
};

/** A digger on a slow line, with the best pick, and a friend who watches. */
async function crewAt(tile, stagings, options) {
  const world = memoryWorld(options);
  const digger = await world.join({ latencyMs: 150 });
  const friend = await world.join();
  const player = digger.view.me.id;
  await world.stage(
    ...stagings,
    ...[digger, friend].map(({ view }) => ({ type: 'teleport', player: view.me.id, tile })),
    { type: 'give', player, items: { ember_pick: 1 } },
  );
  await until(() => digger.view.me.tool === 'ember_pick' && distanceToTile(friend.view.me, tile) < 1);
  return { world, digger, friend, player };
}

function listenTo({ session }) {
  const heard = [];
  session.onEvent((event) => heard.push(event));
  return heard;
}

/** Digs a tile, and gives what the digger saw in the very next tick, which is before the server can have answered. */
function digAndLook(bot, target, look) {
  return settled(
    new Promise((resolve) => {
      bot.behaviour = (view, { input }) => {
        if (!view.terrain.isOpen(target)) return Object.assign(input, { use: Use.swing, target });
        bot.behaviour = undefined;
        resolve(look(view));
      };
    }),
  );
}

describe('over a line', () => {
  test('a cut is predicted for its cutter, seen by a friend, and paid once', async () => {
    const [first, last] = [NEIGHBOURS[1] + NEIGHBOURS[2], 2 * NEIGHBOURS[1]].map((offset) => LESSON_TILE + offset);
    const { digger, friend } = await crewAt(first - 1, []);
    await digAndLook(digger, first, () => {});
    const [own, seen] = [digger, friend].map(listenTo);
    const piece = offsetsWithin(1).map((offset) => LESSON_TILE + offset);
    const atOnce = await digAndLook(digger, last, ({ terrain, pieces }) => ({
      loose: terrain.loose.size,
      sent: pieces.size,
    }));
    expect(atOnce).toEqual({ loose: 7, sent: 0 });
    await until(
      () => [own, seen].every((heard) => eventsOf(heard, 'pieceShattered').length > 0) && friend.view.stash.has('coal'),
    );
    expect(eventsOf(own, 'pieceLoosened')).toMatchObject([{ own: true }]);
    expect(eventsOf(seen, 'pieceLoosened')).toMatchObject([{ own: false }]);
    expect(eventsOf(seen, 'pieceShattered')).toMatchObject([
      { tiles: expect.arrayContaining(piece), materials: Array(7).fill(friend.view.terrain.generator.lesson) },
    ]);
    await inStep(digger, friend);
    expect(eventsOf(own, 'cut')).toMatchObject([{ items: { coal: friend.view.stash.get('coal') } }]);
  });

  test('a split along the grain is predicted whole', async () => {
    const start = tileAtColumn(500, 204);
    const { twist, material } = byId(content.layers, 'slate');
    const step = NEIGHBOURS[grainSideAt(1, start)];
    const line = Array.from({ length: 1 + twist.runTiles }, (_, at) => start + (at + 1) * step);
    const { digger, friend } = await crewAt(start, [
      { type: 'cave', tile: start, radius: 0 },
      ...line.map((tile) => ({ type: 'rock', tile, material })),
    ]);
    const openIn = ({ terrain }) => line.filter((tile) => terrain.isOpen(tile));
    expect(await digAndLook(digger, line[0], openIn)).toEqual(line);
    await until(() => openIn(friend.view).length === line.length && digger.session.prediction.pending === 0);
    await inStep(digger, friend);
    expect(digger.session.prediction.corrections).toBe(0);
  });

  test('the wick that one lays burns for both, and goes dark beyond a torch that is taken up', async () => {
    const at = (row) => tileAtColumn(500, row);
    const { world, digger, friend, player } = await crewAt(at(2), [
      { type: 'cave', tile: at(10), radius: 9 },
      { type: 'give', items: { coal: 9 } },
    ]);
    const torchesOf = ({ view }) => [...view.fixtures].sort(([a], [b]) => a - b);
    digger.behaviour = ({ me }, { input }) => {
      if (me.y < centreY(at(14))) input.move = 16;
    };
    await until(() => digger.view.me.y >= centreY(at(14)) && torchesOf(friend).length === 2);
    digger.behaviour = undefined;
    expect(torchesOf(friend).map(([, torch]) => torch)).toMatchObject([{ burning: true }, { burning: true }]);
    await inStep(digger, friend);
    friend.session.act({ type: 'layWick', on: false });
    const [[upper], [lower]] = torchesOf(friend);
    await world.stage({ type: 'teleport', player: friend.view.me.id, tile: upper });
    friend.session.act({ type: 'remove', tile: upper });
    await until(() => digger.view.me.light === 'lamp' && friend.view.crew.get(player).light === 'lamp');
    expect(digger.view.fixtures.get(lower).burning).toBe(false);
    await inStep(digger, friend);
  });

  test("an excavator's hopper, a damaged wall and a gravestone reach those who watch and one who comes later", async () => {
    const start = tileAtColumn(500, 30);
    const { world, digger, friend, player } = await crewAt(
      start,
      [0, -1, -2].map((offset) => ({ type: 'cave', tile: start + offset, radius: 0 })),
      { difficulty: 'normal' },
    );
    const fixtureOf = ({ view }, kind) => [...view.fixtures.values()].find((fixture) => fixture.kind === kind);
    const fullHp = byId(content.items, 'wall').use.hp;
    await world.stage({ type: 'give', player, items: { excavator: 1, wall: 1, coal: 2, wood: 1 } });
    digger.session.act({ type: 'place', item: 'wall', tile: start - 1, side: 0 });
    digger.session.act({ type: 'place', item: 'excavator', tile: start, side: 0 });
    digger.session.act({ type: 'fuelExcavator', tile: start });
    await until(() => fixtureOf(friend, 'excavator')?.hopper.size > 0);
    await world.stage({ type: 'enemy', kind: 'mite', tile: start - 2 });
    await until(() => fixtureOf(friend, 'wall').hp < fullHp);
    await world.stage(
      { type: 'teleport', player: friend.view.me.id, tile: start + 3 },
      { type: 'health', player, hp: 0 },
    );
    digger.session.act({ type: 'giveUp' });
    await until(() => friend.view.graves.size === 1);
    const newcomer = await world.join();
    await world.stage({ type: 'teleport', player: newcomer.view.me.id, tile: start + 3 });
    await until(() => fixtureOf(newcomer, 'excavator')?.hopper.size > 0);
    await inStep(digger, friend, newcomer);
  });

  test('a drafted charm, a stand with its braziers, and the warning of a boss are the same for all', async () => {
    const { level } = new Generator(createGenesis(content, 1));
    const { heart, hubs } = level;
    const firsts = [...new Set(hubs.map(({ band }) => hubs.findIndex((hub) => hub.band === band)))];
    const { digger, friend, player } = await crewAt(
      hubs[heart].tile,
      [
        ...firsts.filter((hub) => hub !== heart).map((hub) => ({ type: 'hub', hub, lit: true })),
        { type: 'wick', hub: heart },
        { type: 'give', items: content.lanterns.heart.fuel },
      ],
      { difficulty: 'normal' },
    );
    const [{ id: charm }] = draftOnOffer(digger.view, digger.view.me).charms;
    digger.session.act({ type: 'draft', charm });
    digger.session.act({ type: 'kindle', hub: heart });
    const isWarned = ({ view }) =>
      [...view.enemies.values()].some((enemy) => enemy.kind.id === 'warden' && warningOf(enemy));
    await until(() => isWarned(friend));
    await inStep(friend, digger);
    expect(friend.view.crew.get(player).worn).toEqual([charm]);
    expect(friend.view.stands.get(heart).braziers).toHaveLength(3);
  });
});
