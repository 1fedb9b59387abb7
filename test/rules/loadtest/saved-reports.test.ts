import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readBaseline } from '../../../server/loadtest/verdict/baseline.ts';
import { readPart } from '../../../server/loadtest/verdict/merge.ts';
import { resultWith } from './made-up.ts';

const folder = mkdtempSync(join(tmpdir(), 'deepwick-reports-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(bytes) {
  writeFileSync(join(folder, 'report.json'), bytes);
  return join(folder, 'report.json');
}

const json = `${JSON.stringify(resultWith({ scenario: 'höhle.js' }))}\r\n`;

test.each([
  ['UTF-8 with a byte-order mark', Buffer.from(`\ufeff${json}`)],
  ['UTF-16, as PowerShell writes it', Buffer.from(`\ufeff${json}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${json}`, 'utf16le').swap16()],
])('a report in %s reads as a plain one does', (_, bytes) => {
  for (const read of [readBaseline, readPart]) expect(read(saved(bytes))).toEqual(read(saved(json)));
});

test('a file that is no report, or a ramp to merge, is refused with the cause', () => {
  expect(() => readBaseline(saved('{}'))).toThrow(/--baseline .* is not the output of loadtest --json \(scenario/);
  expect(() => readPart(saved(JSON.stringify(resultWith({ steps: [] }))))).toThrow('a ramp cannot be merged');
});
