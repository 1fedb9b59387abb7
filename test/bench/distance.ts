import { playsWith } from '../../server/bots/brain.ts';
import { HABITS } from '../../server/bots/habits.ts';
import { gameAtDepth } from '../../server/simulator/scenes.ts';
import { badNetwork } from '../support/bad-network.ts';
import { onCleanup, startServer, until } from '../support/server.ts';
import { content } from '../support/world.ts';
import { show } from './report.ts';

const GRANITE = 3;
const ROUNDS = 5;
const LINES = [
  { name: 'no delay' },
  { name: '150 ms', delayMs: 75, atMost: 1.5 },
  { name: '300 ms', delayMs: 150, atMost: 1.5 },
  { name: '150 ms, with a 2 s stall every 20 s', delayMs: 75, stallMs: 2000, atMost: 2.5 },
];

/** Four careful bots hold one stand, each through a relay of its own. */
async function holdStand(server, { delayMs, stallMs }, round) {
  const world = await server.createWorld({ difficulty: 'normal' });
  const bots = [];
  for (let index = 0; index < 4; index++) {
    const network = await badNetwork(server, { delayMs });
    bots.push(await world.join({}, { ...server.admin, url: network.url }));
    if (stallMs === undefined) continue;
    const timer = setInterval(() => network.stall(stallMs), 20_000 + 700 * index);
    onCleanup(() => clearInterval(timer));
  }
  const players = bots.map(({ view }) => view.me.id);
  const stagings = gameAtDepth(content, bots[0].view.terrain.generator.level, GRANITE, players);
  const meals = players.map((player) => ({ type: 'give', player, items: { stew: 3, stone: 200 } }));
  await world.stage(...stagings, ...meals, { type: 'give', items: { coal: 200 } });
  const tally = { harm: 0, downs: 0 };
  for (const bot of bots) {
    const { id } = bot.view.me;
    bot.behaviour = playsWith(HABITS.careful, 10 * round + id);
    bot.session.onEvent((event) => {
      if (event.type === 'playerHurt' && event.player === id) tally.harm += event.damage;
      if (event.type === 'down' && event.player === id) tally.downs++;
    });
  }
  await until(() => bots[0].view.stands.size > 0, 'the stand begins', 180_000);
  await until(() => bots[0].view.stands.size === 0, 'the stand ends', 600_000);
  await Promise.all(bots.map((bot) => bot.leave()));
  return tally;
}

/** All lines play at once, so that a noisy machine wrongs all alike. */
export async function distance() {
  const server = await startServer();
  const rounds = Array.from({ length: ROUNDS }, (_, round) => round);
  const rows = await Promise.all(
    LINES.map((line) => Promise.all(rounds.map((round) => holdStand(server, line, round)))),
  );
  const total = (tallies, name) => tallies.reduce((sum, tally) => sum + tally[name], 0);
  for (const [at, { name, atMost }] of LINES.entries()) {
    show(`${name}: mean harm in a granite stand`, total(rows[at], 'harm') / ROUNDS);
    show(`${name}: downs in ${ROUNDS} stands`, total(rows[at], 'downs'));
    if (atMost)
      show(`${name}: harm over that with no delay`, total(rows[at], 'harm') / total(rows[0], 'harm'), 'x', { atMost });
  }
}
