import { after, bell, noise, note, type Sound, scaleNote, tone } from '../../engine/audio/voice.ts';

/** Two octaves above middle C. Higher notes would be shrill. */
const TOP_NOTE = 24;
const MAX_ORE_NOTES = 10;

/**
 * The note of a ring's first tile, its second and so on. Past the top, each note fades into the same note an octave
 * down, so that a ring of any length goes on rising to the ear.
 */
export function ringNote(count: number): Sound {
  const semitones = scaleNote(Math.max(0, count - 1));
  if (semitones <= TOP_NOTE) return bell(semitones, 0.9, 0.3);
  const over = semitones % 12;
  const share = over / 12;
  return [...bell(TOP_NOTE + over, 0.9, 0.28 * (1 - share)), ...bell(TOP_NOTE + over - 12, 0.9, 0.02 + 0.28 * share)];
}

/** The sound of a piece coming loose: a crack, then a rising rush that lasts while it shudders. */
export function comingLoose(seconds = 0.8): Sound {
  const rising = { swell: 0.9 };
  return [
    noise(4200, 1500, 0.06, 0.8),
    noise(350, 3200, seconds, 0.5, { ...rising, resonance: 2.5, hushes: true }),
    noise(90, 170, seconds, 1.6, { swell: 0.7, flutter: 19 }),
    note(7, seconds, 0.07, rising),
    note(14, seconds, 0.06, { ...rising, flutter: 13 }),
  ];
}

/** The sound of a piece bursting: deeper and longer for more tiles, with one more note in its chord for each lode. */
export function shatter(tiles: number, lodes = 0): Sound {
  const size = Math.min(1, Math.sqrt(tiles / 61));
  const rubble = Array.from({ length: Math.round(2 + 5 * size) }, (_, stone) => {
    const hertz = 700 + ((stone * 1130) % 1900);
    return noise(hertz, hertz / 2, 0.1, 0.9 * 0.82 ** stone, { delay: 0.08 + 0.05 * stone ** 1.35, resonance: 2 });
  });
  const chord = [0, 12, 16, 19, 26, 28].slice(0, lodes === 0 ? 0 : 2 + lodes);
  return [
    noise(5200, 1400, 0.14, 0.7),
    noise(1500, 110, 0.4 + 1.3 * size, 0.7 + 0.9 * size, { swell: 0.005 }),
    tone('sine', 170 - 50 * size, 48 - 16 * size, 0.3 + 0.9 * size, 0.35 + 0.35 * size, { swell: 0.005 }),
    ...rubble,
    ...chord.map((semitones, index) => note(semitones, 1.2 + size, 0.12, { delay: index * 0.035, swell: 0.005 })),
  ];
}

/** A run of coins, which is longer for more ore. */
export function oreArriving(count: number): Sound {
  const notes = Math.min(MAX_ORE_NOTES, Math.ceil(1.5 * Math.sqrt(count)));
  return Array.from({ length: notes }, (_, index) =>
    note(scaleNote(8 + index), index === notes - 1 ? 0.7 : 0.2, 0.13, {
      wave: 'sine',
      delay: index * 0.05,
      swell: 0.01,
    }),
  );
}

export const CUT_SOUNDS = {
  /** The rock strains, and knocks twice against the tile that holds it. */
  held: [
    tone('sawtooth', 96, 78, 0.35, 0.22, { cutoff: 600, flutter: 26, swell: 0.3 }),
    ...after(0.22, [tone('triangle', 240, 170, 0.12, 0.45), noise(900, 500, 0.05, 0.6)]),
    ...after(0.38, [tone('triangle', 190, 120, 0.2, 0.45), noise(700, 400, 0.05, 0.6)]),
  ],
} satisfies Record<string, Sound>;
