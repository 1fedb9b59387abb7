import { z } from 'zod';
import { playerOrNobody, tileSchema, whole } from '../../state/codecs.ts';
import { PIECE_TILES_LIMIT } from './content.ts';

/** Rock that is cut loose, and shatters at `dueTick`. A client finds its tiles by `pieceAt` from the one named. */
export const pieceCodec = z.object({ id: whole, tile: tileSchema, dueTick: whole, cutter: playerOrNobody });
export type Piece = z.output<typeof pieceCodec>;

export const serverPieceCodec = pieceCodec.extend({ tiles: z.array(tileSchema).max(PIECE_TILES_LIMIT) });
export type ServerPiece = z.output<typeof serverPieceCodec>;
