// The ambient sound of each band, which is one layer of the world's rock.

import type { Band } from '../../../shared/content/terrain-schema.ts';
import type { Echo } from './mixer.ts';
import type { Mode } from './music.ts';
import { bell, hertzOf, noise, type Sound, tone, type Voice } from './voice.ts';

/** One endless layer of a drone, which swells and ebbs once in `swaySeconds`. */
export interface DroneLayer extends Pick<Voice, 'wave' | 'gain' | 'resonance' | 'cutoff'> {
  hertz: number;
  swaySeconds: number;
}

/** A band's ambient sound. */
export interface BandSound {
  drone: readonly DroneLayer[];
  echo: Echo;
  /** One of these sounds plays now and then, from a random direction. */
  occasionalSounds: readonly Sound[];
  /** The musical mode here. The drone holds its first note. */
  mode: Mode;
}

function air(hertz: number, resonance: number, gain: number, swaySeconds: number): DroneLayer {
  return { wave: 'noise', hertz, resonance, gain, swaySeconds };
}

/** A low hum, whose overtones make it audible on a speaker that is too small for the note itself. */
function hum(semitones: number, cutoff: number, gain: number, swaySeconds: number): DroneLayer {
  return { wave: 'sawtooth', hertz: hertzOf(semitones), cutoff, gain, swaySeconds };
}

function glass(semitones: number, gain: number, swaySeconds: number): DroneLayer {
  return { wave: 'sine', hertz: hertzOf(semitones), gain, swaySeconds };
}

const bird = (hertz: number, chirps: number): Sound =>
  Array.from({ length: chirps }, (_, chirp) =>
    tone('sine', hertz, hertz * (chirp % 2 ? 0.8 : 1.3), 0.09, 0.025, { delay: chirp * 0.13, swell: 0.3 }),
  );
const drip = (hertz: number): Sound => [tone('sine', hertz, hertz * 2.1, 0.07, 0.06)];
const TRICKLE = [noise(1900, 900, 0.9, 0.06, { flutter: 21, swell: 0.3 })];
const PEBBLE = [0, 0.22, 0.37, 0.46].map((delay) => noise(1700, 1300, 0.04, 0.3 - delay / 2, { delay, resonance: 6 }));
const CREAK = [tone('sawtooth', 190, 260, 0.9, 0.025, { cutoff: 1300, flutter: 31, swell: 0.5 })];
const GROAN = [tone('sawtooth', 66, 49, 3, 0.06, { cutoff: 320, flutter: 9, swell: 0.4 })];
const VENT = [noise(2600, 5200, 2.2, 0.05, { swell: 0.3 })];
const BUBBLES = [110, 150, 95].map((hertz, at) => tone('sine', hertz, hertz * 2.4, 0.16, 0.09, { delay: at * 0.23 }));
const HEARTBEAT = [0, 0.3, 1.2, 1.5].map((delay) => tone('triangle', 85, 45, 0.3, 0.16, { delay }));

const PLAIN_ROCK: BandSound = {
  drone: [hum(-27, 260, 0.018, 17), air(320, 1.5, 0.07, 11)],
  echo: { seconds: 0.2, repeat: 0.2, tail: 0.6, cutoff: 2600 },
  occasionalSounds: [drip(900), PEBBLE],
  mode: 'minor',
};

const BAND_SOUNDS = new Map<string, BandSound>(
  Object.entries({
    surface: {
      drone: [air(520, 0.9, 0.05, 9), air(1900, 0.7, 0.012, 14)],
      echo: { seconds: 0.09, repeat: 0.03, tail: 0.25, cutoff: 5000 },
      occasionalSounds: [bird(2900, 3), bird(3700, 5), bird(2300, 2)],
      mode: 'major',
    },
    dirt: {
      drone: [air(240, 1, 0.09, 10), glass(-24, 0.014, 15)],
      echo: { seconds: 0.09, repeat: 0.08, tail: 0.3, cutoff: 1400 },
      occasionalSounds: [TRICKLE],
      mode: 'major',
    },
    clay: {
      drone: [hum(-24, 220, 0.016, 13), glass(-5, 0.007, 19), air(180, 2, 0.11, 8)],
      echo: { seconds: 0.12, repeat: 0.15, tail: 0.45, cutoff: 1700 },
      occasionalSounds: [drip(520), drip(680), TRICKLE],
      mode: 'major',
    },
    stone: {
      drone: [hum(-27, 340, 0.018, 16), glass(-8, 0.008, 11), air(440, 5, 0.14, 13)],
      echo: { seconds: 0.23, repeat: 0.26, tail: 0.7, cutoff: 3000 },
      occasionalSounds: [drip(950), drip(1250), PEBBLE],
      mode: 'minor',
    },
    slate: {
      drone: [hum(-22, 420, 0.014, 12), air(880, 22, 0.2, 9), air(1175, 26, 0.16, 14)],
      echo: { seconds: 0.11, repeat: 0.45, tail: 0.55, cutoff: 5200 },
      occasionalSounds: [CREAK, PEBBLE, drip(1600)],
      mode: 'dorian',
    },
    granite: {
      drone: [hum(-31, 300, 0.024, 23), hum(-24, 380, 0.012, 17), air(130, 1.5, 0.17, 19)],
      echo: { seconds: 0.48, repeat: 0.34, tail: 1, cutoff: 2100 },
      occasionalSounds: [GROAN, drip(760)],
      mode: 'lydian',
    },
    basalt: {
      drone: [hum(-32, 480, 0.022, 3.1), air(95, 1, 0.26, 5.3), air(3800, 1.2, 0.012, 7)],
      echo: { seconds: 0.3, repeat: 0.22, tail: 0.7, cutoff: 1300 },
      occasionalSounds: [VENT, BUBBLES, BUBBLES],
      mode: 'phrygian',
    },
    obsidian: {
      drone: [hum(-39, 200, 0.028, 21), glass(21, 0.004, 7), glass(23, 0.003, 11), glass(28, 0.003, 5)],
      echo: { seconds: 0.38, repeat: 0.45, tail: 1, cutoff: 7500 },
      occasionalSounds: [HEARTBEAT, bell(33, 2, 0.025), bell(38, 2, 0.02)],
      mode: 'minor',
    },
  }),
);

/** The rows over which one band's sound gives way to the next. */
const CROSSFADE_ROWS = 16;

/**
 * The one or two band sounds at a depth, each with its share, the greater first. A mod's band sounds like plain rock.
 */
export function bandSoundsAt(bands: readonly Band[], row: number): [BandSound, number][] {
  const soundOf = ({ id }: Band): BandSound => BAND_SOUNDS.get(id) ?? PLAIN_ROCK;
  const index = Math.max(
    0,
    bands.findLastIndex(({ firstRow }) => firstRow <= row),
  );
  const [{ firstRow, lastRow }, next] = [bands[index], bands.at(index + 1)];
  const rows = Math.min(CROSSFADE_ROWS, lastRow + 1 - firstRow);
  const share = Math.max(0, 1 - (lastRow + 1 - row) / rows);
  const own = soundOf(bands[index]);
  if (next === undefined || share === 0 || soundOf(next) === own) return [[own, 1]];
  const both: [BandSound, number][] = [
    [own, 1 - share],
    [soundOf(next), share],
  ];
  return share > 0.5 ? both.reverse() : both;
}
