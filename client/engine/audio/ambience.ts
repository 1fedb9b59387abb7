import type { BandSound } from './bands.ts';
import type { Echo, Mixer } from './mixer.ts';

const FADE_SECONDS = 0.6;

interface Drone {
  level: GainNode;
  sources: AudioScheduledSourceNode[];
}

/** Plays the drone, the echo and the occasional sounds of the player's surroundings. A silent drone is stopped. */
export class Ambience {
  private readonly drones = new Map<BandSound, Drone>();
  private stirAt: number;

  constructor(private readonly mixer: Mixer) {
    this.stirAt = mixer.now + 2;
  }

  /** `bands` have shares that add up to 1. */
  follow(bands: readonly [BandSound, number][]): void {
    const { mixer } = this;
    for (const band of this.drones.keys()) if (!bands.some(([heard]) => heard === band)) this.end(band);
    for (const [band, share] of bands) {
      const drone = this.drones.get(band) ?? this.begin(band);
      // Uncorrelated sounds add up by their power, so the square root keeps the loudness even in a crossfade.
      drone.level.gain.setTargetAtTime(Math.sqrt(share), mixer.now, FADE_SECONDS);
    }
    const mean = (key: keyof Echo): number => bands.reduce((sum, [{ echo }, share]) => sum + echo[key] * share, 0);
    // The echo's delay is not blended, since a sliding delay would bend the pitch of what is echoing.
    mixer.setEcho({ ...bands[0][0].echo, repeat: mean('repeat'), tail: mean('tail'), cutoff: mean('cutoff') });
    if (mixer.now >= this.stirAt) this.playOccasionalSound(bands[0][0]);
  }

  stop(): void {
    for (const band of this.drones.keys()) this.end(band);
  }

  private playOccasionalSound({ occasionalSounds }: BandSound): void {
    const { mixer } = this;
    const playing = { pan: Math.random() * 1.8 - 0.9, pitch: 0.85 + Math.random() * 0.3 };
    mixer.schedule(
      occasionalSounds[Math.floor(Math.random() * occasionalSounds.length)],
      mixer.ambience,
      mixer.now,
      playing,
    );
    this.stirAt = mixer.now + 3 + Math.random() * 9;
  }

  private begin(band: BandSound): Drone {
    const { mixer } = this;
    const level = new GainNode(mixer.context, { gain: 0 });
    level.connect(mixer.ambience);
    const sources = band.drone.flatMap((strand) => {
      const { source, frequency, output } = mixer.startSource(strand, mixer.now);
      const swing = mixer.startSwing(1 / strand.swaySeconds, 0.7, mixer.now);
      frequency.value = strand.hertz;
      output
        .connect(swing.output)
        .connect(new GainNode(mixer.context, { gain: strand.gain }))
        .connect(level);
      return [source, swing.source];
    });
    sources[0].onended = () => level.disconnect();
    const drone = { level, sources };
    this.drones.set(band, drone);
    return drone;
  }

  private end(band: BandSound): void {
    const { now } = this.mixer;
    const drone = this.drones.get(band);
    drone?.level.gain.setTargetAtTime(0, now, FADE_SECONDS);
    for (const source of drone?.sources ?? []) source.stop(now + 6 * FADE_SECONDS);
    this.drones.delete(band);
  }
}
