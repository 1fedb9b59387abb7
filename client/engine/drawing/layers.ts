import type { Decals } from './decals.ts';
import type { Figures } from './figures.ts';

/** What is drawn into, once a frame. */
export interface Layers {
  figures: Figures;
  /** Over the other figures and the overlay, so that no crowd hides a crewmate or a warning's teeth. */
  crew: Figures;
  /** Over everything: the player's own digger. */
  foreground: Figures;
  /** On the floor, under the figures. */
  ground: Decals;
  /** Over the figures and the rock. */
  overlay: Decals;
}
