import { afterAll, expect, test } from 'vitest';
import { writeInJournal } from '../../../server/features/journal/journal.ts';
import { loadWorld } from '../../../server/save/load.ts';
import { saveWorld, takeUnsaved } from '../../../server/save/save.ts';
import { MAX_JOURNAL_ENTRIES, MAX_JOURNALS } from '../../../shared/features/journal/state.ts';
import { ritualTerms } from '../../../shared/features/ritual/terms.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { codeOf } from '../../support/outcomes.ts';
import { cleanUp, startServer, until } from '../../support/server.ts';
import { act, carve, give, newWorld, quietContent, refusalOf, wait } from '../../support/world.ts';

afterAll(cleanUp);

const linesOf = (world, player) =>
  world.journals.get(player)?.entries.map(({ act, item, count }) => `${act} ${count} ${item}`.trim());

test('the journal notes what a player really took, took up and proposed, and nothing that was refused', () => {
  const world = newWorld({ players: 3, difficulty: 'peaceful' });
  give(world, undefined, { wood: 5 });
  for (const count of [2, 100, 1]) act(world, 1, { type: 'take', item: 'wood', count });
  act(world, 3, { type: 'take', item: 'wood', count: 1 });
  expect(refusalOf(world, 3, { type: 'proposeRitual', bias: 0 })).toBe('missing');
  give(world, 2, ritualTerms(world, 0).cost);
  act(world, 2, { type: 'proposeRitual', bias: 0 });
  const { t: tile } = carve(world, '1 t');
  give(world, 1, { torch: 1 });
  act(world, 1, { type: 'place', item: 'torch', tile, side: 0 });
  act(world, 1, { type: 'remove', tile });
  expect({ first: linesOf(world, 1), second: linesOf(world, 2), third: linesOf(world, 3) }).toEqual({
    first: ['took 5 wood', 'tookUp 1 torch'],
    second: ['proposedRitual 1'],
    third: undefined,
  });
});

test("it is bounded for each player and in all, and no player's flood pushes out another's entry", () => {
  const world = newWorld();
  const write = (id, item) => writeInJournal(world, { id, name: 'P' }, 'took', item);
  write(1, 'wood');
  for (let at = 0; at < 1000; at++) write(2, `item${at}`);
  expect(linesOf(world, 1)).toEqual(['took 1 wood']);
  expect(linesOf(world, 2)).toHaveLength(MAX_JOURNAL_ENTRIES);
  wait(world, 1);
  for (let id = 2; id <= MAX_JOURNALS + 1; id++) write(id, 'wood');
  expect({ size: world.journals.size, hasStalest: world.journals.has(1) }).toEqual({
    size: MAX_JOURNALS,
    hasStalest: false,
  });
});

test('a save writes only the journal that changed, and a load gives them all back', () => {
  const world = newWorld({ players: 2 });
  const savedIds = () => runToEnd(takeUnsaved(world)).flatMap(({ kind, id }) => (kind === 'journal' ? [id] : []));
  for (const player of world.crew.values()) writeInJournal(world, player, 'took', 'wood');
  savedIds();
  writeInJournal(world, world.crew.get(2), 'tookUp', 'torch');
  expect({ after: savedIds(), next: savedIds() }).toEqual({ after: [2], next: [] });
  expect(runToEnd(loadWorld(quietContent, saveWorld(world))).journals).toEqual(world.journals);
});

test('the owner and moderators can read it, and guests cannot', async () => {
  const server = await startServer();
  const world = await server.createWorld();
  const troll = await world.join({ name: 'Troll' });
  await world.stage({ type: 'give', items: { wood: 9 } });
  troll.session.act({ type: 'take', item: 'wood', count: 9 });
  const journal = await until(async () => (await server.api('owner/journal', world.owner)).journals[0]);
  expect(journal).toMatchObject({ name: 'Troll', entries: [{ act: 'took', item: 'wood', count: 9 }] });
  const asTroll = () => server.api('owner/journal', { world: world.id, key: troll.key });
  expect(await codeOf(asTroll())).toBe('owner-only');
  await server.api('owner/role', { ...world.owner, player: 2, role: 'moderator' });
  expect((await asTroll()).journals).toEqual([journal]);
});
