// Composes the music beat by beat, from the depth, the danger and the number of lit lanterns.

import { bell, noise, note, type Sound, tone, type Voice } from './voice.ts';

/**
 * Every mode is the white keys from another first note, so the tuned effects fit them all. A pitch here is a degree: a
 * count of white keys above middle C. A progression is the roots of a phrase's four chords.
 */
const MODES = {
  major: {
    tonic: 0,
    progressions: [
      [0, 3, 5, 4],
      [0, 5, 3, 0],
      [3, 0, 1, 4],
      [5, 3, 0, 4],
    ],
  },
  minor: {
    tonic: -2,
    progressions: [
      [5, 3, 0, 4],
      [5, 1, 3, 2],
      [5, 4, 3, 5],
      [3, 4, 5, 5],
    ],
  },
  dorian: {
    tonic: 1,
    progressions: [
      [1, 4, 1, 0],
      [1, 3, 4, 1],
      [1, 5, 0, 4],
      [3, 0, 4, 1],
    ],
  },
  lydian: {
    tonic: 3,
    progressions: [
      [3, 4, 3, 0],
      [3, 5, 4, 3],
      [3, 0, 1, 4],
      [1, 5, 4, 3],
    ],
  },
  phrygian: {
    tonic: 2,
    progressions: [
      [2, 3, 2, 1],
      [2, 5, 3, 2],
      [2, 0, 1, 2],
      [5, 1, 3, 2],
    ],
  },
};
export type Mode = keyof typeof MODES;

const BEATS_PER_MINUTE = { calm: 72, wave: 96, stand: 112, guardian: 132 };
export type Danger = keyof typeof BEATS_PER_MINUTE;

export interface Mood {
  mode: Mode;
  danger: Danger;
  litLanterns: number;
}

const CHORD_BEATS = 8;
export const PHRASE_BEATS = 4 * CHORD_BEATS;

/** What a part needs to know to play one beat. */
interface Beat {
  /** The beat's place in its chord, from 0 to 7. */
  index: number;
  /** The chord's place in its phrase, from 0 to 3. */
  chord: number;
  phrase: number;
  seconds: number;
  root: number;
  tonic: number;
}

type Part = (beat: Beat) => Sound;

const WHITE_KEYS = [0, 2, 4, 5, 7, 9, 11];

function semitonesOf(degree: number): number {
  const octaves = Math.floor(degree / 7);
  return 12 * octaves + WHITE_KEYS[degree - 7 * octaves];
}

/** The root, third, fifth, octave and so on of the beat's chord. */
function chordNote({ root }: Beat, place: number): number {
  return semitonesOf(root + 7 * Math.floor(place / 3) + 2 * (place % 3));
}

/** A choice that is the same whenever it is asked with the same numbers, so that a motif can come back. */
function choose<T>(choices: readonly T[], ...keys: number[]): T {
  const hash = keys.reduce((sum, key) => {
    const mixed = Math.imul(sum ^ key, 0x9e3779b1);
    return mixed ^ (mixed >>> 15);
  }, 0x51ed27);
  return choices[(hash >>> 0) % choices.length];
}

/** For each half beat of a chord, a step of the scale from the motif's first note, or a rest. */
const MOTIFS = [
  '0 . . 1 2 . . . 4 . 3 . 2 . . .',
  '4 . 2 . . . 1 2 0 . . . . . . .',
  '0 . 2 . 4 . . 5 4 . . . 2 . . .',
  '2 . . . 1 . 0 . 2 . . 4 . . . .',
  '. . 0 1 2 . 4 . 2 . . . . . 1 .',
  '4 . . 3 2 . . 1 2 . . . 0 . . .',
  '0 . . . 4 . . . 5 . 4 . 2 . . .',
  '. . 4 . 5 . 4 2 4 . . . . . . .',
].map((motif) => motif.split(' '));
const CADENCES = ['2 . . 1 0 . . . . . . . . . . .', '4 . 2 . 1 . . . 0 . . . . . . .'].map((end) => end.split(' '));

/** A phrase states a motif, moves it to the next chord, answers it and comes to rest. Every fourth is the theme. */
function melodyAt({ chord, phrase, root }: Beat, halfBeat: number): number | undefined {
  const isAnswer = chord === 2;
  const statement = phrase % 4 === 0 ? MOTIFS[Number(isAnswer)] : choose(MOTIFS, phrase, Number(isAnswer));
  const step = (chord === 3 ? choose(CADENCES, phrase) : statement)[halfBeat];
  return step === undefined || step === '.' ? undefined : semitonesOf(root + Number(step));
}

/** What `play` gives for each half of the beat, by that half's place in the chord. */
function onHalves(beat: Beat, play: (halfBeat: number, delay: number) => Sound): Sound {
  return [0, 1].flatMap((half) => play(2 * beat.index + half, (half * beat.seconds) / 2));
}

function bowed(semitones: number, seconds: number, gain: number, more?: Partial<Voice>): Voice {
  return note(semitones, seconds, gain, { isBowed: true, swell: 0.35, ...more });
}

const drum = (gain: number, delay = 0): Sound => [tone('triangle', 150, 48, 0.32, gain, { delay, swell: 0.01 })];

const harp: Part = (beat) => {
  const place = choose(['0.2.4...', '0..2.3..', '0.2..4.3', '0...2.4.'], beat.phrase, beat.chord % 2)[beat.index];
  return place === '.' ? [] : [note(chordNote(beat, Number(place)), 3.2, 0.13, { swell: 0.003 })];
};

const musicBox: Part = (beat) =>
  onHalves(beat, (half, delay) => {
    const semitones = melodyAt(beat, half);
    return semitones === undefined ? [] : bell(semitones + 12, 2, half % 4 === 0 ? 0.12 : 0.09, delay);
  });

const bass: Part = (beat) =>
  beat.index % 4 === 0 ? [bowed(chordNote(beat, 0) - 24, 4.2 * beat.seconds, 0.08, { swell: 0.03 })] : [];

const strings: Part = (beat) =>
  beat.index === 0
    ? [1, 2].map((place) =>
        bowed(chordNote(beat, place) - 12, 10 * beat.seconds, 0.026, { wave: 'sawtooth', cutoff: 750 }),
      )
    : [];

const lute: Part = (beat) => {
  const place = choose(['23432343', '34542432', '42324354'], beat.phrase)[beat.index];
  const pluck = { wave: 'sawtooth', cutoff: 1500, swell: 0.006, delay: beat.seconds / 2 } as const;
  return [note(chordNote(beat, Number(place)) - 12, 0.8, 0.05, pluck)];
};

const shaker: Part = (beat) =>
  onHalves(beat, (half, delay) => [
    noise(6500, 6500, 0.1, half % 4 === 2 ? 0.06 : 0.025, { delay, swell: 0.2, resonance: 2 }),
  ]);

const flute: Part = (beat) =>
  beat.index === 4
    ? [bowed(chordNote(beat, choose([2, 3, 4], beat.phrase, beat.chord)), 4.5 * beat.seconds, 0.04)]
    : [];

const heartbeat: Part = ({ index, seconds }) => (index % 4 === 0 ? [...drum(0.15), ...drum(0.09, seconds / 2)] : []);

const glints: Part = (beat) =>
  beat.index === 7
    ? [3, 2, 1, 0].map((place, at) =>
        note(chordNote(beat, place) + 24, 0.9, 0.025, { wave: 'sine', delay: (at * beat.seconds) / 4, swell: 0.005 }),
      )
    : [];

const cello: Part = (beat) =>
  beat.index % 4 === 2
    ? [bowed(chordNote(beat, beat.index === 2 ? 2 : 4) - 24, 3 * beat.seconds, 0.04, { wave: 'sawtooth', cutoff: 520 })]
    : [];

/** The melody again, an octave down and a beat and a half late. */
const canon: Part = (beat) =>
  onHalves(beat, (half, delay) => {
    const semitones = melodyAt(beat, half - 3);
    return semitones === undefined ? [] : [note(semitones, 1, 0.055, { delay, swell: 0.01 })];
  });

const choir: Part = (beat) =>
  beat.index === 0
    ? [3, 4].map((place) =>
        bowed(chordNote(beat, place), 10 * beat.seconds, 0.028, { wave: 'sine', flutter: 1.1 + place, swell: 0.5 }),
      )
    : [];

const greatBell: Part = (beat) =>
  beat.index === 0 && beat.chord % 2 === 0
    ? [...bell(chordNote(beat, 0), 6, 0.09), ...bell(chordNote(beat, 2), 5, 0.04)]
    : [];

/** The first plays from the start, and each lit lantern adds the next. */
const LANTERN_PARTS = [
  harp,
  musicBox,
  bass,
  strings,
  lute,
  shaker,
  flute,
  heartbeat,
  glints,
  cello,
  canon,
  choir,
  greatBell,
];

const warDrums: Part = (beat) =>
  onHalves(beat, (half, delay) => ('x..x..x.x..x..xx'[half] === 'x' ? drum(half % 8 === 0 ? 0.42 : 0.27, delay) : []));

const pulse: Part = (beat) =>
  onHalves(beat, (half, delay) => [
    note(chordNote(beat, half % 4 === 3 ? 3 : 0) - 24, 0.4, 0.16, { wave: 'sawtooth', cutoff: 700, delay }),
  ]);

const snare: Part = ({ index, seconds }) => {
  const delays = index === 7 ? [0, 0.5, 0.75] : index % 2 === 1 ? [0] : [];
  return delays.map((delay) => noise(2400, 1400, 0.18, 0.42, { delay: delay * seconds }));
};

const runs: Part = (beat) =>
  [0, 1, 2, 3].map((quarter) => {
    const place = Number(choose(['02320242', '32023242', '01232124'], beat.phrase)[(4 * beat.index + quarter) % 8]);
    return note(chordNote(beat, place), 0.24, 0.06, {
      wave: 'square',
      cutoff: 1900,
      delay: (quarter * beat.seconds) / 4,
    });
  });

const horns: Part = (beat) =>
  onHalves(beat, (half, delay) => {
    const semitones = melodyAt(beat, half);
    const brass = { wave: 'sawtooth', cutoff: 1400, swell: 0.08, delay } as const;
    return semitones === undefined
      ? []
      : [0, -12].map((down) => bowed(semitones + down, 1.6 * beat.seconds, 0.09, brass));
  });

const gong: Part = ({ index, tonic }) =>
  index === 0 ? [noise(5000, 2200, 2.2, 0.16), note(semitonesOf(tonic) - 24, 3, 0.2, { swell: 0.005 })] : [];

const DANGER_PARTS: Record<Danger, Part[]> = {
  calm: [],
  wave: [warDrums, pulse],
  stand: [warDrums, pulse, snare, runs],
  guardian: [warDrums, pulse, snare, runs, horns, gong],
};

/**
 * The parts that play in a phrase. For variety, the older parts take turns to sit one out, and in a calm the harp plays
 * every sixth alone. The newest part, which is the crew's reward, always plays.
 */
function partsOf({ danger, litLanterns }: Mood, phrase: number): Part[] {
  if (danger === 'calm' && phrase % 6 === 5) return [harp];
  const earned = LANTERN_PARTS.slice(0, 1 + litLanterns);
  const isResting = (index: number): boolean =>
    index > 0 && index < earned.length - 1 && phrase % 4 !== 0 && choose([true, false, false], phrase, index, 1);
  return [...earned.filter((_, index) => !isResting(index)), ...DANGER_PARTS[danger]];
}

export function beatSecondsOf({ danger }: Mood): number {
  return 60 / BEATS_PER_MINUTE[danger];
}

/** What each part plays on a beat, counted from the start of the music. */
export function composeBeat(count: number, mood: Mood): Sound[] {
  const phrase = Math.floor(count / PHRASE_BEATS);
  const chord = Math.floor(count / CHORD_BEATS) % 4;
  const { tonic, progressions } = MODES[mood.mode];
  const root = (phrase % 4 === 0 ? progressions[0] : choose(progressions, phrase))[chord];
  // The chords on G and A are taken from below middle C, which keeps every part within an octave.
  const beat = {
    index: count % CHORD_BEATS,
    chord,
    phrase,
    seconds: beatSecondsOf(mood),
    tonic,
    root: root > 3 ? root - 7 : root,
  };
  return partsOf(mood, phrase).map((part) => part(beat));
}
