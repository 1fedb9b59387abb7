import { z } from 'zod';
import { tileSchema, whole } from '../../state/codecs.ts';

/** A tile of a gas seam that has caught, and bursts at `dueTick`. */
export const fuseCodec = z.object({ id: whole, tile: tileSchema, dueTick: whole });
export type Fuse = z.output<typeof fuseCodec>;
