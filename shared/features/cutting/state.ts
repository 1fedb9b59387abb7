import { z } from 'zod';
import { playerOrNobody, tileSchema, whole } from '../../state/codecs.ts';
import { PIECE_TILES_LIMIT } from './content.ts';

/** Rock that is cut loose, and shatters at `dueTick`. A client finds its tiles by `pieceAt` from the one named. */
export const pieceCodec = z.object({ id: whole, tile: tileSchema, dueTick: whole, cutter: playerOrNobody });
export type Piece = z.output<typeof pieceCodec>;

export const serverPieceCodec = pieceCodec.extend({
  tiles: z.array(tileSchema).max(PIECE_TILES_LIMIT),
  /**
   * What the piece's ore is multiplied by. It is fixed as the ring closes, so that a step into the light cannot change
   * it.
   */
  factor: z.number().min(0).default(3),
});
export type ServerPiece = z.output<typeof serverPieceCodec>;
