import type { Decals } from './decals.ts';
import type { Figures } from './figures.ts';

/** What is drawn into, once a frame. */
export interface Layers {
  figures: Figures;
  /** On the floor, under the figures. */
  ground: Decals;
  /** Over the figures and the rock. */
  overlay: Decals;
}
