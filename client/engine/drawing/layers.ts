import type { Decals } from './decals.ts';
import type { Figures } from './figures.ts';

/** What is drawn into, once a frame. */
export interface Layers {
  figures: Figures;
  /** In front of the other figures, so that no crowd hides a crewmate. */
  crew: Figures;
  /** Over everything: the player's own digger. */
  foreground: Figures;
  /** On the floor, under the figures. */
  ground: Decals;
  /** Over the figures and the rock. */
  overlay: Decals;
}
