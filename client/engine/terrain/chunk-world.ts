import { createWorld, type Entity, trait } from 'koota';
import { type Material, Mesh, type Object3D } from 'three';
import {
  type Cell,
  CHUNK_RADIUS,
  type Chunk,
  cellOf,
  chunkCentre,
  chunkOf,
  chunksAround,
} from '../../../shared/hex/chunk.ts';
import { distanceToTile, type Point } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NEIGHBOURS, ROW_HEIGHT, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { ChunkGeometry } from './chunk-geometry.ts';
import type { Landscape } from './landscape.ts';
import { VertexRegistry } from './vertex-registry.ts';

// Each trait is made by a function. For one given as an object koota compiles code, which the page's policy forbids.
const Coordinate = trait(() => ({ chunk: 0 }));
const ChunkMesh = trait(() => new Mesh<ChunkGeometry, Material>());
/** The kind of road on the chunk, or the band at its centre. */
const Biome = trait(() => ({ name: '' }));
const TextureChannels = trait(() => ({ packed: 0 }));
/** The cells to rewrite, unless the whole chunk has to be. */
const Stale = trait(() => ({ cells: new Set<Cell>(), isWhole: true }));
const Dirty = trait();
const Manifest = trait(() => ({ chunks: new Map<Chunk, Entity>(), viewRadius: 0, isReady: false }));

const ITSELF_AND_AROUND = [0, ...NEIGHBOURS];
/** Past this, rewriting cell by cell costs more than the whole. */
const MAX_STALE_CELLS = 200;
const CHUNK_HALF = { x: (CHUNK_RADIUS + 1) * TILE_SIZE, y: (CHUNK_RADIUS + 2) * ROW_HEIGHT };
/** Chunks are built this far off the screen, and freed twice as far. */
const MARGIN = 4 * TILE_SIZE;

/** The chunks on the client, as entities: changes mark them dirty, and one system rebuilds those. */
export class ChunkWorld {
  /** Whole chunks and partial rewrites since the start, and the chunks of the last few, for the debug overlay. */
  readonly stats = { rebuilds: 0, patches: 0, recent: [] as { chunk: Chunk; atMs: number }[] };
  private readonly entities = createWorld(Manifest);
  private registry?: VertexRegistry;

  constructor(
    private readonly scene: Object3D,
    private readonly material: Material,
  ) {}

  get manifest(): { chunks: Map<Chunk, Entity>; viewRadius: number; isReady: boolean } {
    return this.entities.get(Manifest) as NonNullable<ReturnType<typeof this.entities.get<typeof Manifest>>>;
  }

  get dirtyChunks(): Chunk[] {
    return this.entities.query(Dirty).map((entity) => entity.get(Coordinate)?.chunk ?? 0);
  }

  /** Clears the old level's chunks and vertices, and nothing else in the scene, then spawns these chunks dirty. */
  populate(landscape: Landscape, chunks: readonly Chunk[] = []): void {
    for (const chunk of [...this.manifest.chunks.keys()]) this.free(chunk);
    this.registry = new VertexRegistry(landscape);
    for (const chunk of chunks) this.spawn(chunk, this.registry);
  }

  biomeOf(chunk: Chunk): string | undefined {
    return this.manifest.chunks.get(chunk)?.get(Biome)?.name;
  }

  /** Spawns the chunks that reach within `extent` of the focus, and frees those well beyond. */
  stream(focus: Point, extent: Point): void {
    const { manifest, registry } = this;
    const isWithin = (chunk: Chunk, margin: number): boolean =>
      Math.abs(centreX(chunkCentre(chunk)) - focus.x) < extent.x + CHUNK_HALF.x + margin &&
      Math.abs(centreY(chunkCentre(chunk)) - focus.y) < extent.y + CHUNK_HALF.y + margin;
    manifest.viewRadius = Math.ceil((Math.max(extent.x, extent.y) + MARGIN) / (1.5 * CHUNK_HALF.y)) + 1;
    for (const chunk of manifest.chunks.keys()) if (!isWithin(chunk, 2 * MARGIN)) this.free(chunk);
    for (const chunk of chunksAround(chunkOf(tileUnder(focus.x, focus.y)), manifest.viewRadius)) {
      if (registry !== undefined && !manifest.chunks.has(chunk) && isWithin(chunk, MARGIN)) this.spawn(chunk, registry);
    }
    for (const entity of manifest.chunks.values()) entity.get(ChunkMesh)?.geometry.showWithin(focus, extent);
  }

  /** A tile's six neighbours share its corners, and some of them may lie in other chunks. */
  markTile(changed: Tile): void {
    const { manifest } = this;
    for (const step of ITSELF_AND_AROUND) {
      const entity = manifest.chunks.get(chunkOf(changed + step));
      if (entity === undefined) continue;
      entity.get(Stale)?.cells.add(cellOf(changed + step));
      entity.add(Dirty);
      manifest.isReady = false;
    }
  }

  /** Marks one chunk and its neighbours dirty or, with no argument, all chunks. */
  markChunk(changed?: Chunk): void {
    for (const chunk of changed === undefined ? this.manifest.chunks.keys() : chunksAround(changed, 1)) {
      const entity = this.manifest.chunks.get(chunk);
      Object.assign(entity?.get(Stale) ?? {}, { isWhole: true });
      entity?.add(Dirty);
    }
    this.manifest.isReady = false;
  }

  /** Rebuilds dirty chunks, nearest first, until the time is used up. It always does at least one. */
  rebuild(focus: Point, budgetMs: number): void {
    if (this.manifest.isReady) return;
    const startMs = performance.now();
    const gapTo = (entity: Entity): number => distanceToTile(focus, chunkCentre(entity.get(Coordinate)?.chunk ?? 0));
    const dirty = [...this.entities.query(Dirty)].sort((a, b) => gapTo(a) - gapTo(b));
    for (
      let entity = dirty.shift();
      entity !== undefined;
      entity = performance.now() - startMs < budgetMs ? dirty.shift() : undefined
    ) {
      const [mesh, stale] = [entity.get(ChunkMesh), entity.get(Stale)];
      if (mesh === undefined || stale === undefined) continue;
      const isWhole = stale.isWhole || stale.cells.size > MAX_STALE_CELLS;
      mesh.geometry.rewrite(isWhole ? undefined : stale.cells);
      mesh.visible = true;
      stale.cells.clear();
      stale.isWhole = false;
      entity.remove(Dirty);
      this.stats[isWhole ? 'rebuilds' : 'patches']++;
      if (this.stats.recent.push({ chunk: entity.get(Coordinate)?.chunk ?? 0, atMs: startMs }) > 8)
        this.stats.recent.shift();
    }
    this.manifest.isReady = dirty.length === 0;
  }

  dispose(): void {
    for (const chunk of [...this.manifest.chunks.keys()]) this.free(chunk);
    this.entities.destroy();
  }

  private spawn(chunk: Chunk, registry: VertexRegistry): void {
    const { landscape } = registry;
    const band = landscape.bandAt(chunkCentre(chunk));
    const kind = landscape.countryside.pieces.get(chunk)?.kind ?? 'open';
    const mesh = new Mesh(new ChunkGeometry(chunk, registry), this.material);
    // Its vertices are in the world's own coordinates, so that two chunks' shared corners are the very same numbers.
    Object.assign(mesh, { visible: false, matrixAutoUpdate: false });
    this.scene.add(mesh);
    const packed = band?.channels ?? (kind === 'open' ? landscape.open : landscape.road);
    const entity = this.entities.spawn(
      Coordinate({ chunk }),
      ChunkMesh(mesh),
      Biome({ name: band?.id ?? kind }),
      TextureChannels({ packed }),
      Stale,
      Dirty,
    );
    this.manifest.chunks.set(chunk, entity);
    this.manifest.isReady = false;
  }

  private free(chunk: Chunk): void {
    const entity = this.manifest.chunks.get(chunk);
    entity?.get(ChunkMesh)?.removeFromParent().geometry.dispose();
    entity?.destroy();
    this.manifest.chunks.delete(chunk);
  }
}
