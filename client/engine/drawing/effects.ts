import { itemName } from '../../../shared/content/catalog.ts';
import type { Cost } from '../../../shared/game/costs.ts';
import { distance, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import type { Session } from '../../../shared/replica/session.ts';
import { play, type Voice } from '../audio/synth.ts';
import { settings } from '../settings.ts';
import type { Floaters, Tally } from './floaters.ts';
import type { Layers } from './layers.ts';
import { type Burst, Particles } from './particles.ts';

const HEARING_RANGE = 20 * TILE_SIZE;
const FLASH_MS = 170;
const WAVE_SECONDS = 0.45;

/**
 * The visual effects and sounds that features set off. A hidden page ignores them, or they would pile up and all go off
 * on its return.
 */
export class Effects {
  /** How hard the screen shakes, in world units. */
  shaking = 0;
  private readonly particles = new Particles();
  private waves: { at: Point; radius: number; age: number }[] = [];
  private readonly flashedAtMs = new WeakMap<object, number>();

  constructor(
    private readonly session: Session,
    private readonly floaters: Floaters,
  ) {}

  draw(frame: Layers & { elapsed: number }): void {
    this.shaking *= Math.exp(-frame.elapsed * 9);
    if (this.session.status.shaking) this.shake(5);
    this.particles.draw(frame);
    for (const wave of this.waves) {
      const left = 1 - wave.age / WAVE_SECONDS;
      const radius = wave.radius * (1 - 0.7 * left ** 2);
      frame.overlay.draw('ring', wave.at, { colour: 0xfff3d0, alpha: 0.45 * left, radius, height: 10 });
      frame.overlay.draw('glow', wave.at, { colour: 0xffd9a0, alpha: 0.6 * left, radius: wave.radius, height: 10 });
      wave.age += frame.elapsed;
    }
    this.waves = this.waves.filter(({ age }) => age < WAVE_SECONDS);
  }

  /** A flash, and a ring that races out to this radius. */
  shockwave(at: Point, radius: number): void {
    if (!document.hidden && !settings.reducedMotion.value) this.waves.push({ at, radius, age: 0 });
  }

  shake(units: number): void {
    if (!document.hidden) this.shaking = Math.max(this.shaking, units);
  }

  burst(at: Point, burst: Burst): void {
    if (!document.hidden) this.particles.burst(at, burst);
  }

  /** Text that rises from a place and fades. */
  float(at: Point, text: string, colour: string, isLoud = false): void {
    if (!document.hidden) this.floaters.addText(at, text, colour, isLoud ? 'loud' : 'plain');
  }

  /** Floats a number, which absorbs the numbers of its kind that follow nearby. */
  tally(at: Point, amount: number, tally: Tally): void {
    if (!document.hidden) this.floaters.addNumber(at, amount, tally);
  }

  /** Shows what a cut paid: large lines that linger, over a small caption. */
  showPay(at: Point, lines: string[], caption: string): void {
    if (!document.hidden) this.floaters.addText(at, [...lines, caption].join('\n'), '#ffe9a8', 'pay');
  }

  /** Marks a crewmate's or an enemy's figure as hit, for a moment. */
  flash(subject: object): void {
    this.flashedAtMs.set(subject, performance.now());
  }

  flashOf(subject: object, nowMs: number): number {
    const atMs = this.flashedAtMs.get(subject);
    return atMs === undefined ? 0 : Math.max(0, Math.min(1, 1 - (nowMs - atMs) / FLASH_MS));
  }

  playAt(at: Point, sound: readonly Voice[]): void {
    const { me } = this.session.view;
    const loudness = Math.max(0, 1 - distance(at, me) / HEARING_RANGE) ** 2;
    play(sound, loudness, Math.max(-1, Math.min(1, (2 * (at.x - me.x)) / HEARING_RANGE)));
  }

  /** Floats a line for each notable item, under `heading` if there is one. True if any was ore. */
  showGain(at: Point, items: Cost, heading?: string, isStashed = false): { hasOre: boolean } {
    const { catalog } = this.session.view;
    const isOre = (item: string): boolean => catalog.ores.has(item);
    const lines = Object.entries(items)
      .filter(([item]) => !catalog.items.get(item)?.plentiful)
      .slice(0, 5);
    lines.forEach(([item, count], line) => {
      const text = `+${count} ${itemName(catalog, item)}${isStashed && isOre(item) ? ' to the stash' : ''}`;
      this.float({ x: at.x, y: at.y - line * 18 }, text, isOre(item) ? '#ffe9a8' : '#d9cdbb', isOre(item));
    });
    if (heading !== undefined) this.float({ x: at.x, y: at.y - lines.length * 18 - 6 }, heading, '#9ff4ff', true);
    return { hasOre: lines.some(([item]) => isOre(item)) };
  }
}
