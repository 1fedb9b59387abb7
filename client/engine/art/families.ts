import type { Family } from '../../../shared/features/charms/content.ts';
import type { Shape } from './shapes.ts';

/** A family of charms has the same colour and sign in a cavern's glow, on the map and in the draft. */
export const FAMILY_LOOKS: Record<Family, { name: string; colour: string; shape: Shape }> = {
  cutter: { name: 'Cutter', colour: '#4fe0e8', shape: { d: 'M12 2l11 19H1z' } },
  keeper: { name: 'Keeper', colour: '#ffc94f', shape: { d: 'M2 12a10 10 0 1 1 0 .1z' } },
  mason: { name: 'Mason', colour: '#8fe06a', shape: { d: 'M3 3h18v18H3z' } },
  gloamer: {
    name: 'Gloamer',
    colour: '#b48cff',
    shape: { d: 'M12 0l3.500 8.500L24 12l-8.500 3.500L12 24l-3.500-8.500L0 12l8.500-3.500z' },
  },
};
