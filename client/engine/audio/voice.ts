/** A wave or filtered noise that glides from one pitch to another as it dies away. A sound is a few of these. */
export interface Voice {
  wave: Exclude<OscillatorType, 'custom'> | 'noise';
  from: number;
  to?: number;
  seconds: number;
  gain: number;
  delay?: number;
  /** The share of the voice's duration that it takes to reach full loudness. */
  swell?: number;
  /** How narrow the band of a noise is: about 1 for a rush, 10 for a whistle. */
  resonance?: number;
  /** The frequency above which a wave is muffled. */
  cutoff?: number;
  /** How many times a second its loudness flutters, which makes a rattle, a growl or wings. */
  flutter?: number;
  /** A note of the scale is never detuned by chance. */
  isNote?: boolean;
  /** The voice fades evenly, like a bowed note, instead of dying away like a struck one. */
  isBowed?: boolean;
  /** The music and the drone fall silent while this voice lasts. */
  hushes?: boolean;
}

export type Sound = readonly Voice[];

export function noise(from: number, to: number, seconds: number, gain: number, more?: Partial<Voice>): Voice {
  return { wave: 'noise', from, to, seconds, gain, ...more };
}

export function tone(
  wave: Voice['wave'],
  from: number,
  to: number,
  seconds: number,
  gain: number,
  more?: Partial<Voice>,
): Voice {
  return { wave, from, to, seconds, gain, ...more };
}

/** Notes are counted in semitones above middle C. */
export function hertzOf(semitones: number): number {
  return 261.63 * 2 ** (semitones / 12);
}

export function note(semitones: number, seconds: number, gain: number, more?: Partial<Voice>): Voice {
  return { wave: 'triangle', from: hertzOf(semitones), seconds, gain, isNote: true, ...more };
}

const PENTATONIC = [0, 2, 4, 7, 9];

/** The note that lies so many steps up C's pentatonic scale. The music keeps to the same key, so none clashes. */
export function scaleNote(steps: number): number {
  const octaves = Math.floor(steps / PENTATONIC.length);
  return 12 * octaves + PENTATONIC[steps - octaves * PENTATONIC.length];
}

/** A struck bar: a pure note, and an overtone that dies sooner. */
export function bell(semitones: number, seconds: number, gain: number, delay = 0): Voice[] {
  return [
    note(semitones, seconds, gain, { wave: 'sine', delay, swell: 0.004 / seconds }),
    note(semitones + 19, seconds * 0.3, gain * 0.25, { wave: 'sine', delay, swell: 0.01 / seconds }),
  ];
}

/** Notes one after another. */
export function tune(notes: number[], step: number, seconds: number, gain: number): Voice[] {
  return notes.map((semitones, index) => note(semitones, seconds, gain, { delay: index * step }));
}

export function after(seconds: number, sound: Sound): Voice[] {
  return sound.map((voice) => ({ ...voice, delay: seconds + (voice.delay ?? 0) }));
}
