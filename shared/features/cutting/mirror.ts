import type { Stats } from '../../game/stats.ts';
import type { Tile } from '../../hex/tile.ts';
import type { Cue } from '../../replica/cues.ts';
import type { MaterialIndex } from '../../worldgen/generator.ts';
import type { Ground } from '../digging/dig-rules.ts';
import { PIECE_TILES_LIMIT } from './content.ts';
import { pieceAt, piecesBeside, tilesHolding } from './pieces.ts';
import type { Piece } from './state.ts';

interface Shuddering {
  tiles: Tile[];
  materials: MaterialIndex[];
  cutter: number;
}

/** Maintains a replica's `terrain.loose`: the server's pieces, and those that unacknowledged inputs will cut loose. */
export class PieceMirror {
  private readonly confirmed = new Map<number, Shuddering>();
  private predicted: { tiles: Tile[]; input: number }[] = [];

  constructor(
    private readonly ground: Ground,
    private readonly cue: (cue: Cue) => void,
  ) {}

  /** Predicts the pieces that come loose because input number `input` opened these tiles. */
  predict(stats: Stats, opened: readonly Tile[], input: number): void {
    for (const tiles of piecesBeside(this.ground.terrain, opened, stats.maxPieceTiles)) {
      const heldBy = tilesHolding(this.ground, stats, tiles);
      if (heldBy.length > 0) this.cue({ type: 'pieceHeld', tiles, heldBy });
      else {
        this.predicted.push({ tiles, input });
        this.markLoose();
        this.cue({ type: 'pieceLoosened', tiles, own: true });
      }
    }
  }

  /** Call after each patch's tiles are read. */
  read(pieces: ReadonlyMap<number, Piece>, me: number): void {
    if (pieces.size + this.confirmed.size === 0) return;
    const { terrain } = this.ground;
    for (const [id, piece] of this.confirmed) {
      if (pieces.has(id)) continue;
      this.confirmed.delete(id);
      if (piece.tiles.some((tile) => terrain.isOpen(tile))) this.cue({ type: 'pieceShattered', ...piece });
    }
    for (const [id, { tile, cutter }] of pieces) {
      if (this.confirmed.has(id)) continue;
      const tiles = pieceAt(terrain, tile, PIECE_TILES_LIMIT) ?? [];
      this.confirmed.set(id, { tiles, materials: tiles.map((each) => terrain.indexAt(each)), cutter });
      if (tiles.length > 0 && !terrain.loose.has(tile)) this.cue({ type: 'pieceLoosened', tiles, own: cutter === me });
    }
    this.markLoose();
  }

  /** Forgets the predictions whose inputs the server has run. */
  settle(ackedInputs: number): void {
    if (this.predicted.length === 0) return;
    this.predicted = this.predicted.filter(({ input }) => input >= ackedInputs);
    this.markLoose();
  }

  private markLoose(): void {
    const { loose } = this.ground.terrain;
    loose.clear();
    for (const { tiles } of [...this.confirmed.values(), ...this.predicted]) for (const tile of tiles) loose.add(tile);
  }
}
