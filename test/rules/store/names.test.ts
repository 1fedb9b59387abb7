import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DistinctNames } from '../../../server/store/members/distinct-names.ts';
import { MAX_NAME_LENGTH } from '../../../shared/protocol/limits.ts';
import { nameProblem } from '../../../shared/protocol/names.ts';

const problemOf = (name) => nameProblem(name, MAX_NAME_LENGTH);

test.each([
  'Owner',
  'owner',
  'Owner\u200b',
  'Ow\u00adner',
  'O w n e r',
  'Ｏｗｎｅｒ',
  '\u041ewn\u0435r',
  '0wner',
  'Owner\u3164',
])('%j is a twin of Owner, and gets a number', (name) =>
  expect(new DistinctNames(['Owner']).take(name)).toBe(`${name} 2`),
);

test.each(['\u200b', ' \u200d\ufeff', '\u3164', '\u2800', '\u0301', '\ufe0f', 'a\tb', 'a\u202eb'])(
  '%j is no name',
  (name) => expect(problemOf(name)).toMatch(/^A name /),
);

test('names in any script, and emoji, are welcome and stay as they are', () => {
  const wanted = [
    'Zoë',
    'Zoe',
    'Аня',
    'Σοφία',
    '李雷',
    'さくら',
    '민준',
    'می‌خواهم',
    'नमस्ते',
    'สมชาย',
    '👩‍👩‍👧',
    '❤️',
    '🇳🇴',
    '👍🏽',
    '👍',
    '...',
  ];
  const names = new DistinctNames();
  expect(wanted.filter(problemOf)).toEqual([]);
  expect(wanted.map((name) => names.take(name))).toEqual(wanted);
});

test('a twin of full length is shortened between emoji', () => {
  const name = '👩‍👩‍👧'.repeat(3);
  expect(new DistinctNames([name]).take(name)).toBe('👩‍👩‍👧👩‍👩‍👧 2');
});

test('whatever names are wanted, those given are allowed, differ, and are given again unchanged', () => {
  const wantedName = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 12 }),
    fc.constantFrom('Bot', 'bot 2', 'x'.repeat(24)),
  );
  fc.assert(
    fc.property(fc.array(wantedName, { maxLength: 40 }), (wanted) => {
      const [first, again] = [new DistinctNames(), new DistinctNames()];
      const given = wanted.filter((name) => !problemOf(name)).map((name) => first.take(name.trim()));
      expect(given.filter(problemOf)).toEqual([]);
      expect(new Set(given.map((name) => name.toLowerCase())).size).toBe(given.length);
      expect(given.map((name) => again.take(name))).toEqual(given);
    }),
  );
});
