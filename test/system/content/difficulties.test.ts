import { afterAll, expect, test } from 'vitest';
import { loadContent } from '../../../server/content/load-content.ts';
import { difficultyOf } from '../../../shared/game/difficulty.ts';
import { modWith } from '../../support/mods.ts';
import { cleanUp, cli, startServer } from '../../support/server.ts';
import { content, newWorld } from '../../support/world.ts';

afterAll(cleanUp);

const BRUTAL = { pressure: 2, damage: 3 };
const modOf = (difficulty) => modWith({ 'balance.json': { difficulty } });

test("a mod's difficulty is offered and played, and one that nobody defined is refused", async () => {
  const server = await startServer({ args: ['--content', modOf({ brutal: BRUTAL })] });
  expect((await server.api('info', {})).difficulties).toEqual(['peaceful', 'gentle', 'normal', 'hard', 'brutal']);
  const world = await server.createWorld({ difficulty: 'brutal' });
  expect(difficultyOf((await server.joinBot(world.owner)).view)).toMatchObject(BRUTAL);
  await expect(server.api('owner/options', { ...world.owner, options: { difficulty: 'brutl' } })).rejects.toThrow(
    /did you mean "brutal"/,
  );
  await expect(server.createWorld({ difficulty: 'constructor' })).rejects.toThrow(/there is no difficulty/);
});

test('"simulate" names the difficulties when it is given another', async () => {
  const { code, stderr } = await cli(['simulate', '--difficulty', 'brutal']);
  expect(code).toBe(1);
  expect(stderr).toMatch(/there is no difficulty "brutal".*gentle/);
});

test.each([
  [{ 'Very Hard': BRUTAL }, /lower-case/],
  [{ brutal: { damage: 2 } }, /brutal.pressure/],
])('a mod with the difficulties %j is refused', (difficulty, cause) => {
  expect(() => loadContent([modOf(difficulty)])).toThrow(cause);
});

test('a world whose difficulty is gone plays on normal', () => {
  expect(difficultyOf(newWorld({ difficulty: 'brutal' }))).toEqual(content.balance.difficulty.normal);
});
