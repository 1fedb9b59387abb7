import { describe, expect, test } from 'vitest';
import { bandSoundsAt } from '../../../client/engine/audio/bands.ts';
import { moodOf } from '../../../client/engine/audio/mood.ts';
import { beatSecondsOf, composeBeat, PHRASE_BEATS } from '../../../client/engine/audio/music.ts';
import { ringNote } from '../../../client/features/cutting/sounds.ts';
import { enemySound } from '../../../client/features/enemies/sounds.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { content, newWorld } from '../../support/world.ts';
import { EVERY_SOUND, MOMENTS } from './sound-list.ts';

const range = (length) => Array.from({ length }, (_, index) => index);
const phraseOf = (mood, phrase = 0) =>
  range(PHRASE_BEATS).map((beat) => composeBeat(phrase * PHRASE_BEATS + beat, mood));
const calm = { mode: 'minor', danger: 'calm', litLanterns: 0 };

describe('effects', () => {
  test('each tile of a ring is a note higher, and a ring of any length is never shrill', () => {
    const semitones = range(200).map((index) => Math.round(12 * Math.log2(ringNote(index + 1)[0].from / 261.63)));
    expect(semitones.slice(0, 15)).toEqual([0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24, 26, 28, 31, 33]);
    expect(new Set(semitones.slice(1).map((each, index) => (each - semitones[index] + 12) % 12))).toEqual(
      new Set([2, 3]),
    );
    expect(Math.max(...semitones)).toBe(33);
  });

  test.each(MOMENTS)('any two kinds of enemy differ in throat, or by a semitone or more, at a %s', (moment) => {
    const pitchOf = (kind) => 12 * Math.log2(enemySound(kind, moment).at(-1).from);
    const alike = content.enemies.flatMap((kind, index) =>
      content.enemies
        .slice(0, index)
        .filter((other) => other.behaviour === kind.behaviour && Math.abs(pitchOf(kind) - pitchOf(other)) < 1)
        .map((other) => `${kind.id} and ${other.id}`),
    );
    expect(alike).toEqual([]);
  });

  test('every voice has a pitch that can be heard, and a loudness', () => {
    const isPlayable = ({ from, to = from, gain }) =>
      Math.min(from, to) >= 10 && Math.max(from, to) < 12_000 && gain > 0;
    expect(EVERY_SOUND.filter(([, sound]) => !sound.every(isPlayable)).map(([name]) => name)).toEqual([]);
  });
});

describe('bands', () => {
  const bands = content.layers;
  const soundAt = (row, layers = bands) => bandSoundsAt(layers, row)[0][0];

  test("each band has a drone and an echo of its own, and a mod's band has a plain one", () => {
    const sounds = [
      ...bands.map(({ firstRow }) => soundAt(firstRow)),
      soundAt(5, [{ ...bands[0], id: 'constructor' }]),
    ];
    expect(new Set(sounds.map(({ drone }) => JSON.stringify(drone))).size).toBe(bands.length + 1);
    expect(new Set(sounds.map(({ echo }) => JSON.stringify(echo))).size).toBe(bands.length + 1);
  });

  test('from the meadow to the bottom, no step changes the share of a sound by much', () => {
    const shares = range(4200).map((quarter) => new Map(bandSoundsAt(bands, quarter / 4 - 20)));
    const jumps = shares
      .slice(1)
      .flatMap((now, index) => [...now].map(([sound, share]) => share - (shares[index].get(sound) ?? 0)));
    expect(Math.max(...jumps)).toBeLessThan(0.1);
  });
});

describe('music', () => {
  test('each of the first twelve lanterns adds a part that plays', () => {
    const partsAt = (litLanterns) =>
      new Set(
        phraseOf({ ...calm, litLanterns }).flatMap((parts) =>
          parts.flatMap((sound, part) => (sound.length > 0 ? [part] : [])),
        ),
      ).size;
    expect(range(15).map(partsAt)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 13, 13]);
  });

  test('in an hour of it, few phrases come more than once but for the theme and the rests', () => {
    const phrases = range(135).filter((phrase) => phrase % 4 !== 0 && phrase % 6 !== 5);
    const distinct = new Set(phrases.map((phrase) => JSON.stringify(phraseOf({ ...calm, litLanterns: 4 }, phrase))));
    expect(distinct.size / phrases.length).toBeGreaterThan(0.9);
  });

  test.each(['major', 'minor', 'dorian', 'lydian', 'phrygian'])(
    'in %s it keeps to the key, and to 64 voices at its fullest',
    (mode) => {
      const mood = { mode, danger: 'guardian', litLanterns: 12 };
      const voices = range(8 * PHRASE_BEATS).flatMap((beat) =>
        composeBeat(beat, mood)
          .flat()
          .map((voice) => ({ ...voice, start: beat * beatSecondsOf(mood) + (voice.delay ?? 0) })),
      );
      // A bell's overtone is a twelfth above its note, which from B is off the white keys.
      const notes = voices.filter(({ isNote, wave }) => isNote && wave !== 'sine');
      const keys = new Set(notes.map(({ from }) => (Math.round(12 * Math.log2(from / 261.63)) + 120) % 12));
      expect(keys).toEqual(new Set([0, 2, 4, 5, 7, 9, 11]));
      const atOnce = voices.map(
        ({ start }) => voices.filter((other) => other.start <= start && start < other.start + other.seconds).length,
      );
      expect(Math.max(...atOnce)).toBeLessThanOrEqual(64);
    },
  );

  test("it follows the lit lanterns, a wave below daylight, and a stand that is the player's fight", () => {
    const world = newWorld();
    const { hubs, heart } = world.terrain.generator.level;
    const { catalog, terrain } = world;
    const lanterns = [Lantern.lit, Lantern.dark, Lantern.kindling, Lantern.lit];
    const moodAt = (me, phase, ...stands) =>
      moodOf(
        {
          catalog,
          terrain,
          lanterns,
          me,
          status: { ...world.status, phase },
          stands: new Map(stands.map((hub) => [hub, {}])),
        },
        'minor',
      );
    const camp = { x: 0, y: 0 };
    expect(moodAt(camp, 'rest').litLanterns).toBe(2);
    expect({
      building: moodAt(hubs[0], 'build').danger,
      wave: moodAt(hubs[heart], 'warning').danger,
      waveFromCamp: moodAt(camp, 'peak').danger,
      stand: moodAt(hubs[0], 'peak', 0).danger,
      farStand: moodAt(camp, 'rest', heart).danger,
      heart: moodAt(hubs[heart], 'rest', heart).danger,
    }).toEqual({
      building: 'calm',
      wave: 'wave',
      waveFromCamp: 'calm',
      stand: 'stand',
      farStand: 'calm',
      heart: 'guardian',
    });
  });
});
