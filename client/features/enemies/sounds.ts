import type { EnemyKind } from '../../../shared/features/enemies/content.ts';
import { after, bell, noise, note, type Sound, tone, tune, type Voice } from '../../engine/audio/voice.ts';

export type EnemyMoment = 'windup' | 'hurt' | 'death' | 'surfacing';

const swell = 0.6;

/** The basic call of each behaviour, at size 1. Its other cries pitch-shift this one. */
const CALLS: Record<EnemyKind['behaviour'], Sound> = {
  // Chitters.
  swarmer: [
    tone('square', 900, 1400, 0.35, 0.09, { flutter: 32, cutoff: 3500, swell }),
    noise(3000, 4600, 0.35, 0.2, { flutter: 32, swell }),
  ],
  // Snorts and bellows.
  charger: [noise(900, 400, 0.14, 0.8), tone('sawtooth', 110, 200, 0.65, 0.26, { cutoff: 1100, delay: 0.1, swell })],
  // Gargles.
  spitter: [
    noise(600, 2400, 0.5, 1.1, { resonance: 7, flutter: 21, swell }),
    tone('sine', 300, 760, 0.5, 0.14, { flutter: 21, swell }),
  ],
  // Hoots.
  lobber: [tone('sine', 260, 420, 0.25, 0.24, { swell: 0.3 }), tone('sine', 340, 900, 0.5, 0.2, { delay: 0.2, swell })],
  // Grinds its teeth.
  breaker: [
    noise(700, 1200, 0.7, 0.9, { resonance: 3, flutter: 12, swell }),
    tone('square', 95, 110, 0.7, 0.14, { cutoff: 800, flutter: 12, swell }),
  ],
  // Clanks its plates.
  bulwark: [
    tone('square', 410, 400, 0.16, 0.13, { cutoff: 2400 }),
    tone('square', 585, 570, 0.22, 0.13, { cutoff: 2400, delay: 0.16 }),
    tone('triangle', 150, 210, 0.6, 0.28, { swell }),
  ],
  // Inflates.
  bloater: [
    tone('triangle', 170, 950, 0.9, 0.24, { flutter: 9, swell: 0.85 }),
    noise(800, 3600, 0.9, 0.35, { resonance: 4, swell: 0.85 }),
  ],
  // Beats its wings and draws breath.
  snuffer: [noise(500, 900, 0.7, 0.7, { flutter: 15, swell }), noise(1800, 3200, 0.7, 0.6, { resonance: 14, swell })],
  // Scrabbles and squeals.
  burrower: [
    noise(240, 700, 0.7, 1.2, { flutter: 24, swell }),
    tone('sawtooth', 520, 880, 0.3, 0.09, { cutoff: 2200, delay: 0.35, swell }),
  ],
  // Drills.
  borer: [
    tone('sawtooth', 130, 420, 0.8, 0.24, { cutoff: 2600, flutter: 46, swell }),
    noise(1500, 4200, 0.8, 0.45, { resonance: 5, flutter: 46, swell }),
  ],
  // Sounds two horns, a tritone apart.
  guardian: [
    tone('sawtooth', 147, 165, 0.8, 0.2, { cutoff: 1500, swell }),
    tone('sawtooth', 208, 233, 0.8, 0.17, { cutoff: 1500, swell }),
    noise(200, 500, 0.8, 0.8, { swell }),
  ],
};

interface Bend {
  /** Factors on the call's highest pitch, at the start and at the end. */
  from: number;
  to: number;
  /** A factor on the call's length. */
  time: number;
  /** The sound of the enemy's body or the ground, under the cry. */
  impact: Sound;
}

const CRIES: Record<Exclude<EnemyMoment, 'windup'>, Bend> = {
  hurt: { from: 1.25, to: 0.9, time: 0.35, impact: [noise(1500, 400, 0.08, 0.7), tone('sine', 210, 80, 0.1, 0.4)] },
  death: { from: 1.1, to: 0.25, time: 1.1, impact: [noise(1100, 160, 0.3, 0.9), tone('sine', 150, 45, 0.25, 0.4)] },
  surfacing: { from: 0.55, to: 1, time: 0.7, impact: [noise(160, 900, 0.4, 1.1, { swell: 0.25, flutter: 17 })] },
};

/** A number from 0 to 1, hashed from a kind's id, that varies its pitch. */
function pitchVariationOf({ id }: EnemyKind): number {
  return [...id].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 1009, 7) / 1009;
}

/** Adapts a voice to an enemy kind: lower and slower for a larger or tougher one, and varied by the kind's id. */
function voiceOfKind(kind: EnemyKind, voice: Voice): Voice {
  const quirk = pitchVariationOf(kind);
  const pitch = kind.size ** -0.7 * (40 / Math.min(400, Math.max(10, kind.hp))) ** 0.12 * (0.96 + 0.08 * quirk);
  const time = Math.sqrt(kind.size);
  return {
    ...voice,
    from: voice.from * pitch,
    to: (voice.to ?? voice.from) * pitch,
    seconds: voice.seconds * time,
    delay: (voice.delay ?? 0) * time,
    flutter: voice.flutter && (voice.flutter * (1.25 - 0.5 * quirk)) / time,
  };
}

export function enemySound(kind: EnemyKind, moment: EnemyMoment): Sound {
  const call = CALLS[kind.behaviour].map((voice) => voiceOfKind(kind, voice));
  if (moment === 'windup') return call;
  const { from, to, time, impact } = CRIES[moment];
  const cry = call.map((voice): Voice => {
    const highest = Math.max(voice.from, voice.to ?? 0);
    const [seconds, delay] = [voice.seconds * time, (voice.delay ?? 0) * time];
    return { ...voice, from: highest * from, to: highest * to, seconds, delay, swell: 0.08 };
  });
  return [...impact, ...cry];
}

const horn = (semitones: number, seconds: number, delay: number): Voice =>
  note(semitones, seconds, 0.2, { wave: 'sawtooth', cutoff: 900, swell: 0.25, delay });
const BOOM = [tone('sine', 110, 34, 1.6, 0.6, { swell: 0.005 }), noise(900, 70, 2.2, 1.5, { swell: 0.005 })];

export const ENEMY_SOUNDS = {
  packComing: [
    noise(140, 420, 1.8, 1.6, { flutter: 13, swell: 0.6 }),
    noise(1400, 2600, 1.6, 0.2, { flutter: 27, swell: 0.7, delay: 0.2 }),
  ],
  glanced: [noise(5200, 3600, 0.04, 0.5), tone('sine', 1870, 2500, 0.22, 0.14), tone('sine', 2790, 3600, 0.14, 0.08)],
  guardianCame: [...BOOM, horn(-27, 3, 0.2), horn(-15, 1.2, 0.2), horn(-14, 1.2, 0.9), horn(-21, 2.4, 1.6)],
  guardianSlain: [...BOOM, ...after(0.6, tune([-12, -5, 0, 4, 7, 12], 0.14, 2.2, 0.15)), ...bell(24, 3, 0.14, 1.5)],
} satisfies Record<string, Sound>;
