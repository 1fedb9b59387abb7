import { describe, expect, test } from 'vitest';
import { loadtestCommand } from '../../../server/cli/loadtest-command.ts';
import { SCENARIO_NAMES } from '../../../server/loadtest/plan.ts';
import { actionSchema } from '../../../shared/protocol/actions.ts';
import { stagingSchema } from '../../../shared/protocol/staging.ts';
import { missingFrom, sectionOf } from './manual.ts';

describe('the manual', () => {
  test.each([
    ['Actions', actionSchema],
    ['Stagings', stagingSchema],
  ])('has a row for each of the %s, with its fields', (title, { options }) => {
    const rows = sectionOf(title).split('\n');
    const missing = options.flatMap(({ shape: { type, ...fields } }) => {
      const row = rows.find((each) => each.split('|')[1]?.includes(`\`${type.value}\``));
      return row === undefined ? [type.value] : missingFrom(row.split('|')[2], Object.keys(fields));
    });
    expect(missing).toEqual([]);
  });

  test('has each scenario and flag', () => {
    const flags = loadtestCommand().options.map(({ long }) => long);
    expect(missingFrom(sectionOf('Scenarios'), SCENARIO_NAMES)).toEqual([]);
    expect(missingFrom(sectionOf('Flags'), flags)).toEqual([]);
  });
});
