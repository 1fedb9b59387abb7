import { effect } from '@preact/signals';
import { distance, type Point } from '../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../shared/hex/tile.ts';
import { settings } from '../settings.ts';
import type { Sound, Voice } from './voice.ts';

export type { Voice };

const MAX_VOICES = 32;

let output: { context: AudioContext; master: GainNode; noise: AudioBuffer } | undefined;
let voices = 0;

/** Browsers allow sound only after a key or a touch, so call this from one. */
export function wakeAudio(): void {
  if (output === undefined) {
    const context = new AudioContext();
    const master = new GainNode(context);
    const noise = new AudioBuffer({ length: context.sampleRate, sampleRate: context.sampleRate });
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
      0,
    );
    master.connect(new DynamicsCompressorNode(context)).connect(context.destination);
    effect(() => {
      master.gain.value = settings.volume.value ** 2;
    });
    output = { context, master, noise };
  }
  // Besides `suspended`, iOS has `interrupted`, after a call or a locked screen.
  if (output.context.state !== 'running') void output.context.resume();
}

/** `pan` runs from -1, left, to 1. `vary` detunes it a little by chance, so that repeats do not drone. */
export function play(sound: readonly Voice[], loudness = 1, pan = 0, vary = 0.1): void {
  if (output?.context.state !== 'running' || loudness <= 0 || voices > MAX_VOICES || document.hidden) return;
  const { context, master, noise } = output;
  const pitch = 1 + (Math.random() * 2 - 1) * vary;
  for (const { wave, from, to = from, seconds, gain, delay = 0, swell = 0.02 } of sound) {
    const start = context.currentTime + delay;
    const source =
      wave === 'noise'
        ? new AudioBufferSourceNode(context, { buffer: noise, loop: true })
        : new OscillatorNode(context, { type: wave });
    const tuned =
      source instanceof OscillatorNode
        ? source
        : source.connect(new BiquadFilterNode(context, { type: 'bandpass', Q: 0.8 }));
    const { frequency } = tuned as OscillatorNode | BiquadFilterNode;
    const envelope = new GainNode(context, { gain: 0 });
    frequency.setValueAtTime(from * pitch, start).exponentialRampToValueAtTime(to * pitch, start + seconds);
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(gain * loudness, start + seconds * swell)
      .exponentialRampToValueAtTime(0.001, start + seconds);
    tuned.connect(envelope).connect(new StereoPannerNode(context, { pan })).connect(master);
    voices++;
    source.onended = () => voices--;
    source.start(start);
    source.stop(start + seconds);
  }
}

/** A warning, which is heard from the side of its place however far off that is. */
export function playToward(listener: Point, at: Point, sound: Sound): void {
  play(sound, 1, (0.8 * (at.x - listener.x)) / Math.max(TILE_SIZE, distance(at, listener)));
}
