import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { unmountedAbove } from '../../../server/cli/mounts.ts';
import { builtPath } from '../../../server/paths.ts';
import { openStore } from '../../../server/store/store.ts';
import { exportName } from '../../../shared/wording.ts';
import first from '../../fixtures/format-1/expected.json';
import second from '../../fixtures/format-2/expected.json';
import { cleanUp, cli, tempFolder } from '../../support/server.ts';

afterAll(cleanUp);

const EXPORTS = ['test/fixtures/format-1/late-game.deepwick', 'test/fixtures/format-2/descent.deepwick'];
const BOTH = [first.id, second.id].sort();
const world = (data, ...words) => cli(['world', ...words, '--data', data]);
const piped = (input, ...words) => execFileSync(process.execPath, [builtPath('cli.js'), 'world', ...words], { input });
const idsIn = (json) =>
  JSON.parse(json)
    .map(({ id }) => id)
    .sort();
const refusal = (cause) => ({ code: 1, stdout: '', stderr: expect.stringMatching(`^deepwick: .*${cause}.*\n$`) });

function fileWith(bytes) {
  const file = join(tempFolder(), 'all worlds');
  writeFileSync(file, bytes);
  return file;
}

let data;
let tar;
beforeAll(async () => {
  data = tempFolder();
  expect(idsIn((await world(data, 'import', ...EXPORTS, '--json')).stdout)).toEqual(BOTH);
  tar = piped('', 'export', '--all', '-', '--data', data);
});

test('the archive of all worlds is one that tar reads, and is imported from a pipe or a zipped file', async () => {
  expect(
    execFileSync('tar', ['-t'], { input: tar })
      .toString()
      .match(/\.deepwick/g),
  ).toHaveLength(2);
  expect(idsIn(piped(tar, 'import', '-', '--json', '--data', tempFolder()))).toEqual(BOTH);
  expect(idsIn((await world(tempFolder(), 'import', fileWith(gzipSync(tar)), '--json')).stdout)).toEqual(BOTH);
});

test('an archive that was cut short, even between its files, or is empty, is refused', async () => {
  for (const bytes of [tar.subarray(0, 2000), tar.subarray(0, -1024), Buffer.alloc(1024)])
    expect(await world(tempFolder(), 'import', fileWith(bytes))).toEqual(refusal('all worlds'));
});

test('a folder of nightly exports gives the newest of each world, and a bad file stops no other', async () => {
  const folder = join(tempFolder(), 'nightly');
  await world(data, 'export', '--all', folder);
  for (const name of [exportName(first.id, 1e12), 'notes.txt', '._twin.deepwick', 'bad.deepwick'])
    writeFileSync(join(folder, name), 'not an export');
  const { code, stdout, stderr } = await world(tempFolder(), 'import', folder, '--json');
  expect(idsIn(stdout)).toEqual(BOTH);
  expect(code).toBe(1);
  expect(stderr).toMatch(/^deepwick: cannot use \S+bad.deepwick: [^;]*\n$/);
});

test('an export of no worlds, or into a path that is missing, fails and writes nothing', async () => {
  const [empty, target] = [tempFolder(), tempFolder()];
  await (await openStore({ data: empty, role: 'writer' })).close();
  expect(await world(empty, 'export', '--all', '-')).toEqual(refusal('no worlds'));
  expect(await world(empty, 'export', '--all', join(target, 'worlds'))).toEqual(refusal('no worlds'));
  expect(await world(data, 'export', '--all', join(target, 'usb', 'worlds'))).toEqual(refusal('mounted'));
  expect(readdirSync(target)).toEqual([]);
});

test('a mount point with no disk on it is told from one that has its disk', () => {
  const root = realpathSync(tempFolder());
  const point = join(root, 'my disk');
  mkdirSync(point);
  const line = `UUID=1 ${point.replace(' ', '\\040')}/ ext4 nofail 0 2\n`;
  const expected = fileWith(`# disks\n/dev/a / ext4 defaults 0 1\n${line}`);
  const [without, withDisk] = ['', line].map((more) => ({
    expected,
    mounted: fileWith(`/dev/a / ext4 rw 0 0\n${more}`),
  }));
  expect({
    unmounted: unmountedAbove(join(point, 'worlds'), without),
    mounted: unmountedAbove(join(point, 'worlds'), withDisk),
    beside: unmountedAbove(`${point} 2`, without),
  }).toEqual({ unmounted: point, mounted: undefined, beside: undefined });
});
