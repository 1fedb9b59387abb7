import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { loadContent } from '../../../server/content/load-content.ts';
import { builtPath } from '../../../server/paths.ts';
import { attackOf } from '../../../shared/features/enemies/attacks.ts';
import { Stance } from '../../../shared/features/enemies/state.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { outcomeOf } from '../../support/mods.ts';
import { FULL, runUntil, summon } from '../../support/rules.ts';
import { cleanUp, cli, onCleanup, tempFolder, until } from '../../support/server.ts';
import { arena, newWorld, stage } from '../../support/world.ts';

const page = readFileSync('docs/modding.md', 'utf8');
const blocks = [...page.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(([, language, text]) => ({ language, text }));
const commands = blocks
  .filter(({ language }) => language === 'sh')
  .flatMap(({ text }) => text.trim().split('\n'))
  .map((line) => line.replace(/\s+#.*/, ''));
const folder = tempFolder();

beforeAll(() => {
  cpSync('examples', join(folder, 'examples'), { recursive: true });
  const examples = blocks.filter(({ language }) => language !== 'sh');
  for (const text of examples.flatMap((block) => block.text.split(/^(?=\/\/ )/m))) {
    const [, file] = /^\/\/ (\S+)\n/.exec(text);
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
});
afterAll(cleanUp);

/** Runs a command that serves until it prints a link, and then presses Ctrl-C. */
async function serveAndStop(args) {
  const env = { PATH: process.env.PATH, DEEPWICK_PORT: '0', DEEPWICK_DATA: tempFolder() };
  const child = spawn(process.execPath, [builtPath('cli.js'), ...args], { cwd: folder, env });
  onCleanup(() => child.kill());
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (text) => {
      output[name] += text;
    });
  }
  const closed = once(child, 'close');
  await until(() => output.stdout.includes('http://') || child.exitCode !== null);
  child.kill('SIGINT');
  return { code: (await closed)[0], ...output };
}

test.each(commands)('the modding page runs as written: %s', async (command) => {
  const [program, ...args] = command.split(/ +/);
  expect(program).toBe('deepwick');
  const isServer = args[0] === 'serve' || args[1] === 'try';
  const result = await (isServer ? serveAndStop(args) : cli(args, {}, folder));
  expect(result).toMatchObject({ code: 0, stderr: '' });
  if (args[0] === 'simulate') expect(result.stdout).toMatch(/^won +true$/m);
});

test("each entry in the page's table of changes loads", () => {
  const entries = [...page.matchAll(/`(\{ "id": .*\})`/g)].map(([, text]) => JSON.parse(text));
  const fileOf = ({ cost, materials }) => (cost ? 'recipes.json' : materials ? 'tools.json' : 'enemies.json');
  const jade = { 'materials.json': [{ id: 'jade', from: 'coal' }] };
  expect(entries).toHaveLength(6);
  for (const entry of entries) expect(outcomeOf(jade, { [fileOf(entry)]: [entry] }).errors).toEqual([]);
});

test("the page's charm and attack do what it says of them", () => {
  const world = newWorld({ with: loadContent([join(folder, 'lore')]) });
  const me = world.crew.get(1);
  const puffball = summon(world, 'puffball', arena(world, 6) + 4);
  stage(world, { type: 'charms', player: 1, charms: ['moles_paw'] });
  expect(statsOf(world.catalog, me)).toMatchObject({ digSpeed: 1.5, maxHp: FULL - 20 });
  runUntil(world, () => puffball.stance === Stance.windup);
  expect(attackOf(puffball).effect).toBe('strike');
  puffball.hp = puffball.kind.hp / 2;
  runUntil(world, () => world.shots.size > 0);
  expect(world.shots.size).toBe(6);
});
