import { SCENARIOS } from '../../server/loadtest/scenarios/built-in.ts';
import { loadWorld } from '../../server/save/load.ts';
import { openStore } from '../../server/store/store.ts';
import { readSnapshot } from '../../server/store/worlds.ts';
import { rowOf } from '../../shared/hex/tile.ts';
import { runToEnd } from '../../shared/sliced-job.ts';
import { content } from './world.ts';

/** Sets bots tunnelling. Gives the list to which each dig that the server confirms is added, with its time. */
export async function setDigging(world, bots) {
  const digs = [];
  await world.stage(...SCENARIOS.dig.stage({ players: bots.map(({ view }) => view.me.id), view: bots[0].view }));
  for (const bot of bots) {
    bot.behaviour = SCENARIOS.dig.behaviour(bot.view.me.id);
    bot.session.onEvent(
      ({ type, tile }) => type === 'mined' && rowOf(tile) >= 0 && digs.push({ tile, atMs: performance.now() }),
    );
  }
  return digs;
}

/** A world as it is on disk. */
export async function storedWorld(where, id) {
  const store = await openStore({ data: where.data, databaseUrl: where.databaseUrl, role: 'reader' });
  const snapshot = await readSnapshot(store, id).finally(() => store.close());
  return runToEnd(loadWorld(content, snapshot.records));
}
