import type { OrthographicCamera, Scene } from 'three';
import type { Content } from '../../shared/content/schema.ts';
import type { Point } from '../../shared/hex/plane.ts';
import type { Terrain } from '../../shared/terrain/terrain.ts';
import type { LightField, LightSource } from './light-field.ts';

export type TerrainQuality = 'low' | 'medium' | 'high';

export interface TerrainFrame {
  /** What the camera was aimed at, with `aimCamera`. */
  focus: Point;
  camera: OrthographicCamera;
  /** Any steady clock. */
  seconds: number;
  /** Players, torches and the like. Daylight, the camp fire and the lanterns are added to them. */
  lights: readonly LightSource[];
  /** A `Lantern` state for each hub. */
  lanterns: ArrayLike<number>;
  quality: TerrainQuality;
  /** Stills the trees, the glints and the flicker. */
  reducedMotion: boolean;
  /** Draws the zone grid and chunk borders, and flashes what is rebuilt. */
  debug: boolean;
}

/** Draws one terrain into a scene: ground, rock, ore, chests, trees, boulders and the camp. */
export class TerrainView {
  /** For the debug overlay. `rebuilds` and `patches` count whole chunks and single cells since the start. */
  readonly stats = { chunks: 0, dirty: 0, rebuilds: 0, patches: 0 };

  constructor(
    readonly scene: Scene,
    readonly terrain: Terrain,
    readonly content: Pick<Content, 'surface'>,
    readonly light: LightField,
  ) {}

  /** Call it once a frame, before rendering. */
  update(_frame: TerrainFrame): void {}

  dispose(): void {}
}
