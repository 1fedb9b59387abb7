import type { GameView } from '../../../shared/game/view.ts';
import { distance, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';

/** In world units a second. */
const WAVE_SPEED = 7 * TILE_SIZE;
const WAVE_SECONDS = 4;
/** How much wider the view gets at most. Any more would show the edge of the light field. */
const DRAW_BACK = 0.3;
/** From further off than this a wave is not seen, and the camera stays. */
const SEEN_WITHIN = 18 * TILE_SIZE;

/**
 * The wave of light that runs out from a lantern as it is lit. Lanterns that were lit before the player arrived have
 * none.
 */
export class LanternWaves {
  /** Counts changes of the lanterns, and each frame of a wave. */
  version = 0;
  private readonly known: number[];
  private wave?: { hub: number; age: number };

  constructor(private readonly view: Pick<GameView, 'terrain' | 'lanterns' | 'me'>) {
    this.known = Array.from(view.lanterns);
  }

  /** Multiplies the width of the view. */
  get drawBack(): number {
    return 1 + DRAW_BACK * Math.sin((Math.PI * (this.wave?.age ?? 0)) / WAVE_SECONDS) ** 2;
  }

  /** The wave's middle, how far it has run, and how bright it still is. */
  get crest(): [x: number, y: number, radius: number, strength: number] {
    if (this.wave === undefined) return [0, 0, 0, 0];
    const { x, y } = this.view.terrain.generator.level.hubs[this.wave.hub];
    return [x, y, this.wave.age * WAVE_SPEED, 1 - this.wave.age / WAVE_SECONDS];
  }

  /** From 0 to 1: how fully a hub's light has come to a place. */
  arrivedAt(hub: number, at: Point): number {
    if (this.known[hub] !== Lantern.lit) return 0;
    if (this.wave?.hub !== hub) return 1;
    const past = this.wave.age * WAVE_SPEED - distance(at, this.view.terrain.generator.level.hubs[hub]);
    return Math.min(1, Math.max(0, past / (3 * TILE_SIZE)));
  }

  update(elapsed: number): void {
    const { lanterns, terrain, me } = this.view;
    if (this.wave !== undefined) {
      this.version++;
      this.wave.age += elapsed;
      if (this.wave.age >= WAVE_SECONDS) this.wave = undefined;
    }
    this.known.forEach((before, hub) => {
      if (lanterns[hub] === before) return;
      this.known[hub] = lanterns[hub];
      this.version++;
      if (lanterns[hub] === Lantern.lit && distance(me, terrain.generator.level.hubs[hub]) < SEEN_WITHIN)
        this.wave = { hub, age: 0 };
    });
  }
}
