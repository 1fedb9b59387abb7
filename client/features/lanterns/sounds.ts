import { after, bell, noise, note, type Sound, tone, tune } from '../../engine/audio/voice.ts';

/** The lantern rings lower and more cracked as its flame, from 1 to 0, fails. */
export function lanternStruck(flame: number): Sound {
  const hertz = 520 + 360 * flame;
  return [
    noise(4200, 2200, 0.05, 0.5),
    tone('sine', hertz, hertz * 0.98, 0.6, 0.2),
    tone('sine', hertz * 1.47, hertz * 1.42, 0.45, 0.14, { flutter: 30 - 20 * flame }),
  ];
}

const FLARE = noise(180, 2200, 1.2, 0.9, { swell: 0.35 });

export const LANTERN_SOUNDS = {
  cavernOpened: [noise(300, 80, 1.6, 0.8, { swell: 0.15 }), ...tune([-5, 2, 7], 0.25, 1.6, 0.14)],
  kindled: [FLARE, tone('sine', 100, 40, 1.2, 0.5, { delay: 0.35 }), ...after(0.35, tune([-15, -8, -3], 0, 2.2, 0.14))],
  rockFell: [noise(260, 60, 0.9, 1), tone('sine', 80, 36, 0.5, 0.5), ...after(0.12, [noise(900, 300, 0.5, 0.4)])],
  fed: [noise(240, 1800, 0.5, 0.6, { swell: 0.12 }), ...tune([0, 7, 12], 0.07, 0.7, 0.14)],
  lost: [
    noise(2400, 120, 1.6, 1),
    tone('sine', 120, 34, 1.4, 0.45),
    ...after(0.2, tune([4, 0, -3, -7, -15], 0.26, 1.4, 0.18)),
  ],
  lit: [
    FLARE,
    ...[-24, -12, -5, 4].map((semitones) => note(semitones, 5, 0.13, { swell: 0.15 })),
    ...[12, 16, 19, 24, 26, 31].flatMap((semitones, index) => bell(semitones, 2.4, 0.14, 0.4 + index * 0.13)),
  ],
  won: [
    ...[-24, -12, -5].map((semitones) => note(semitones, 6, 0.13, { swell: 0.25 })),
    ...tune([0, 4, 7, 12, 7, 12, 16, 19, 24, 28], 0.17, 1.8, 0.18),
  ],
} satisfies Record<string, Sound>;
