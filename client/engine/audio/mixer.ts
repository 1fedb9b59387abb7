import type { Sound, Voice } from './voice.ts';

/** A place's echo and reverberation. */
export interface Echo {
  /** The time between repeats. */
  seconds: number;
  /** How loud each repeat is, against the one before. */
  repeat: number;
  /** How loud the long, smooth tail is. */
  tail: number;
  /** The frequency above which the echo is filtered out. */
  cutoff: number;
}

export interface PlayOptions {
  loudness?: number;
  /** From -1, left, to 1. */
  pan?: number;
  /** Multiplies the pitch of every voice that is not a note. */
  pitch?: number;
}

/** The most voices of effects at once. */
export const MAX_VOICES = 80;
/**
 * Past this many voices, only sounds with notes in them start, so that noise never crowds out a cut's or a lantern's
 * sound.
 */
const MAX_PLAIN_VOICES = 48;
/** The same sound twice within this time would only be louder. */
const REPEAT_SECONDS = 0.04;
const TAIL_SECONDS = 2.4;
/** The share of its loudness that a struck voice has decayed to when it is stopped. */
const FADED = 0.006;

/** The audio graph from the voices to the speakers. It works as well on a context that renders offline. */
export class Mixer {
  readonly music: GainNode;
  readonly ambience: GainNode;
  readonly master: GainNode;
  private readonly effects: GainNode;
  /** The music and the ambience together. */
  private readonly background: GainNode;
  private readonly echo: { walls: BiquadFilterNode; delay: DelayNode; repeat: GainNode; tail: GainNode };
  private readonly noise: AudioBuffer;
  private sounding: { key: number; start: number; ends: number[] }[] = [];

  constructor(readonly context: BaseAudioContext) {
    this.noise = noiseBuffer(context, 1, 3, () => 1);
    this.master = new GainNode(context);
    // At this gain a single sound stays under the limiter, so that a burst is louder than a blow. Only a pile-up
    // reaches it.
    const mix = new GainNode(context, { gain: 0.55 });
    mix
      .connect(new DynamicsCompressorNode(context, { threshold: -12, knee: 6, ratio: 20, attack: 0.001 }))
      .connect(new GainNode(context, { gain: 0.95 }))
      .connect(this.master)
      .connect(context.destination);

    const walls = new BiquadFilterNode(context, { Q: -3, frequency: 3000 });
    const delay = new DelayNode(context, { delayTime: 0.2 });
    const [repeat, tail] = [new GainNode(context, { gain: 0 }), new GainNode(context, { gain: 0 })];
    const cavern = new ConvolverNode(context, { buffer: noiseBuffer(context, 2, TAIL_SECONDS, tailAt) });
    walls.connect(delay).connect(repeat).connect(mix);
    repeat.connect(walls);
    walls.connect(tail).connect(cavern).connect(mix);
    this.echo = { walls, delay, repeat, tail };

    this.effects = new GainNode(context);
    this.background = new GainNode(context);
    this.music = new GainNode(context);
    this.ambience = new GainNode(context);
    for (const bus of [this.music, this.ambience]) bus.connect(this.background);
    // Low frequencies are kept out of the echo, where they would sound muddy.
    const send = new BiquadFilterNode(context, { type: 'highpass', frequency: 180, Q: -3 });
    send.connect(walls);
    for (const bus of [this.effects, this.background]) for (const to of [mix, send]) bus.connect(to);
  }

  setEcho({ seconds, repeat, tail, cutoff }: Echo): void {
    const glide = (param: AudioParam, value: number): void => void param.setTargetAtTime(value, this.now, 0.5);
    glide(this.echo.delay.delayTime, seconds);
    glide(this.echo.repeat.gain, repeat);
    glide(this.echo.tail.gain, tail);
    glide(this.echo.walls.frequency, cutoff);
  }

  get now(): number {
    return this.context.currentTime;
  }

  /** Plays an effect with all its voices or not at all. True if it played. */
  play(sound: Sound, options: PlayOptions = {}): boolean {
    const { now } = this;
    this.sounding = this.sounding.filter(({ ends }) => ends.some((end) => end > now));
    const voices = this.sounding.flatMap(({ ends }) => ends).filter((end) => end > now).length;
    const limit = sound.some((voice) => voice.isNote) ? MAX_VOICES : MAX_PLAIN_VOICES;
    const key = sound.reduce((sum, voice) => sum + voice.from * voice.seconds, Math.round(3 * (options.loudness ?? 1)));
    const isRepeat = this.sounding.some((other) => other.key === key && now - other.start < REPEAT_SECONDS);
    if (isRepeat || voices + sound.length > limit) return false;
    this.sounding.push({ key, start: now, ends: sound.map(({ delay = 0, seconds }) => now + delay + seconds) });
    this.schedule(sound, this.effects, now, options);
    for (const { hushes, seconds } of sound) if (hushes) this.hush(seconds, options.loudness ?? 1);
    return true;
  }

  /** Plays a sound with no limit on voices. It is for the music and the ambience, which limit their own. */
  schedule(sound: Sound, bus: AudioNode, at: number, { loudness = 1, pan = 0, pitch = 1 }: PlayOptions = {}): void {
    if (sound.length === 0) return;
    const panner = new StereoPannerNode(this.context, { pan });
    panner.connect(bus);
    let left = sound.length;
    for (const voice of sound) {
      this.startVoice(voice, panner, at + (voice.delay ?? 0), loudness, voice.isNote ? 1 : pitch).onended = () => {
        if (--left === 0) panner.disconnect();
      };
    }
  }

  /** A voice's source, started, with the parameter that tunes it and the node that it comes out of. */
  startSource(
    { wave, resonance = 0.8, cutoff }: Pick<Voice, 'wave' | 'resonance' | 'cutoff'>,
    at: number,
  ): { source: AudioScheduledSourceNode; frequency: AudioParam; output: AudioNode } {
    const { context } = this;
    if (wave === 'noise') {
      const source = new AudioBufferSourceNode(context, { buffer: this.noise, loop: true });
      const band = new BiquadFilterNode(context, { type: 'bandpass', Q: resonance });
      source.start(at, Math.random() * this.noise.duration);
      source.connect(band);
      // A filter that is tuned for every sample costs many times as much.
      band.frequency.automationRate = 'k-rate';
      return { source, frequency: band.frequency, output: band };
    }
    const source = new OscillatorNode(context, { type: wave });
    source.start(at);
    const output = cutoff ? source.connect(new BiquadFilterNode(context, { frequency: cutoff })) : source;
    return { source, frequency: source.frequency, output };
  }

  /** A gain that swings between `1 - depth` and 1, and the oscillator that swings it. */
  startSwing(hertz: number, depth: number, at: number): { source: OscillatorNode; output: GainNode } {
    const source = new OscillatorNode(this.context, { frequency: hertz });
    const output = new GainNode(this.context, { gain: 1 - depth / 2 });
    source.connect(new GainNode(this.context, { gain: depth / 2 })).connect(output.gain);
    source.start(at);
    return { source, output };
  }

  private startVoice(
    voice: Voice,
    into: AudioNode,
    at: number,
    loudness: number,
    pitch: number,
  ): AudioScheduledSourceNode {
    const { from, to = from, seconds, swell = 0.02, flutter, isBowed } = voice;
    const [end, peak] = [at + seconds, voice.gain * loudness];
    const { source, frequency, output } = this.startSource(voice, at);
    frequency.value = from * pitch;
    if (to !== from) frequency.setValueAtTime(from * pitch, at).exponentialRampToValueAtTime(to * pitch, end);
    const envelope = new GainNode(this.context, { gain: 0 });
    envelope.gain.setValueAtTime(0, at).linearRampToValueAtTime(peak, at + seconds * swell);
    if (isBowed) envelope.gain.linearRampToValueAtTime(0, end);
    else envelope.gain.exponentialRampToValueAtTime(peak * FADED, end);
    output.connect(envelope);
    const swing = flutter ? this.startSwing(flutter, 0.85, at) : undefined;
    (swing ? envelope.connect(swing.output) : envelope).connect(into);
    swing?.source.stop(end);
    source.stop(end);
    return source;
  }

  private hush(seconds: number, depth: number): void {
    this.background.gain
      .cancelScheduledValues(this.now)
      .setTargetAtTime(1 - 0.9 * depth, this.now, 0.06)
      .setTargetAtTime(1, this.now + seconds + 0.3, 0.6);
  }
}

/** The envelope of the reverb's impulse response, at a share of its length. */
function tailAt(share: number): number {
  return Math.min(1, share * 60) * Math.exp(-5 * share) * (1 - share);
}

function noiseBuffer(
  { sampleRate }: BaseAudioContext,
  numberOfChannels: number,
  seconds: number,
  loudnessAt: (share: number) => number,
): AudioBuffer {
  const buffer = new AudioBuffer({ numberOfChannels, length: Math.round(seconds * sampleRate), sampleRate });
  for (let channel = 0; channel < numberOfChannels; channel++) {
    const samples = buffer.getChannelData(channel);
    for (let at = 0; at < samples.length; at++) samples[at] = (Math.random() * 2 - 1) * loudnessAt(at / samples.length);
  }
  return buffer;
}
