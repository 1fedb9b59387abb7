import { Group, MeshBasicMaterial, Object3D, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { ChunkWorld } from '../../../client/engine/terrain/chunk-world.ts';
import { countryLandscape, gameLandscape } from '../../../client/engine/terrain/landscape.ts';
import { LightField } from '../../../client/engine/terrain/light-field.ts';
import { CELL_VERTICES } from '../../../client/engine/terrain/shown-cells.ts';
import { CELL_OFFSETS, chunkCentre, chunkOf, chunksAround } from '../../../shared/hex/chunk.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { offsetsWithin, qOf, ROW_HEIGHT, rowOf, TILE_SIZE, tileAtColumn, tileUnder } from '../../../shared/hex/tile.ts';
import { Countryside, levelGrid } from '../../../shared/worldgen/surface.ts';
import { content, newWorld } from '../../support/world.ts';

const ORIGIN = { x: 0, y: 0 };

function built(landscape, list) {
  const scene = new Group();
  const chunks = new ChunkWorld(scene, new MeshBasicMaterial());
  chunks.populate(landscape, list);
  chunks.rebuild(ORIGIN, Infinity);
  return { scene, chunks };
}

function inRock(centre = chunkOf(tileAtColumn(0, 40))) {
  const { terrain, lanterns } = newWorld();
  const landscape = gameLandscape(terrain, content, () => lanterns);
  const made = built(landscape, chunksAround(centre, 1));
  terrain.watchers.add({ tileChanged: (tile) => made.chunks.markTile(tile), chunkChanged() {} });
  return { ...made, terrain, landscape, centre };
}

test('a 5 by 10 level gives 50 chunks, whose cells agree on every corner and face upward, with no gap or overlap', () => {
  const grid = levelGrid(5, 10);
  const { scene, chunks } = built(countryLandscape(new Countryside(1, grid), content), grid.chunks);
  expect(chunks.manifest.chunks.size).toBe(50);
  expect(scene.children).toHaveLength(50);
  expect(chunks.manifest.isReady).toBe(true);
  const [seen, edges, faults] = [new Map(), new Set(), new Set()];
  for (const { geometry } of scene.children) {
    const { position, weights } = geometry.attributes;
    const ids = Array.from({ length: position.count }, (_, index) => {
      if (index % CELL_VERTICES > 6) return undefined;
      const place = `${Math.round(position.getX(index) / 16)} ${Math.round(position.getZ(index) / 9.2376)}`;
      const bytes = weights.data.array.subarray(index * 24, index * 24 + 12);
      const data = `${position.array.subarray(index * 3, index * 3 + 3)} ${bytes}`;
      if (bytes[0] + bytes[1] + bytes[2] + bytes[3] !== 255) faults.add('weights');
      if (!seen.has(place)) seen.set(place, { id: seen.size, data });
      if (seen.get(place).data !== data) faults.add('a corner');
      return seen.get(place).id;
    });
    for (let at = 0; at < geometry.drawRange.count; at += 3) {
      const corners = [...geometry.index.array.subarray(at, at + 3)];
      if (
        new Triangle(...corners.map((index) => new Vector3().fromBufferAttribute(position, index))).getNormal(
          new Vector3(),
        ).y < 0.9
      )
        faults.add('winding');
      for (let side = 0; side < 3; side++) edges.add(ids[corners[side]] * 1e6 + ids[corners[(side + 1) % 3]]);
    }
  }
  const triangles = 50 * 817 * 6;
  const border = [...edges].filter((edge) => !edges.has((edge % 1e6) * 1e6 + Math.floor(edge / 1e6))).length;
  expect([...faults]).toEqual([]);
  expect(edges.size).toBe(3 * triangles);
  // Euler's formula gives one for a sheet without a hole.
  expect(seen.size - (edges.size + border) / 2 + triangles).toBe(1);
  chunks.dispose();
});

test("a dig on a chunk's edge marks the neighbour too, and one inside marks its own chunk alone", () => {
  const { chunks, terrain, centre } = inRock();
  terrain.remove(chunkCentre(centre));
  expect(chunks.dirtyChunks).toEqual([centre]);
  terrain.remove(chunkCentre(centre) + 16);
  expect(chunks.dirtyChunks.length).toBe(3);
  chunks.dispose();
});

test('a dig rewrites only its part of the buffers, and they end as a fresh build would make them', () => {
  const { scene, chunks, terrain, landscape, centre } = inRock();
  const { position } = scene.children[3].geometry.attributes;
  position.clearUpdateRanges();
  terrain.remove(chunkCentre(centre));
  chunks.rebuild(ORIGIN, Infinity);
  expect(position.updateRanges.reduce((sum, { count }) => sum + count, 0)).toBe(7 * CELL_VERTICES * 3);

  for (const [index, offset] of offsetsWithin(18).entries())
    if (index % 13 === 0) terrain.damage(chunkCentre(centre) + offset, index % 2 ? 1 : 0.4);
  chunks.rebuild(ORIGIN, Infinity);
  const drawn = ({ geometry: { index, attributes, drawRange } }) =>
    [...index.array.subarray(0, drawRange.count)]
      .map(
        (vertex) =>
          `${attributes.position.array.subarray(vertex * 3, vertex * 3 + 3)} ${attributes.tint.data.array.subarray(vertex * 24, vertex * 24 + 24)}`,
      )
      .join();
  const fresh = built(landscape, chunksAround(centre, 1));
  expect(scene.children.map((mesh, at) => drawn(mesh) === drawn(fresh.scene.children[at]))).not.toContain(false);
  for (const each of [chunks, fresh.chunks]) each.dispose();
});

test('without time to spare, one chunk is rebuilt each frame, the nearest first', () => {
  const { chunks, centre } = inRock();
  const far = chunksAround(centre, 1)[6];
  chunks.markChunk();
  chunks.rebuild(centreOf(chunkCentre(far)), 0);
  expect(chunks.dirtyChunks).toHaveLength(6);
  expect(chunks.dirtyChunks).not.toContain(far);
  expect(chunks.manifest.isReady).toBe(false);
  chunks.dispose();
});

test('populating and streaming free the old chunks, and leave the rest of the scene alone', () => {
  const { scene, chunks, landscape } = inRock();
  const player = new Object3D();
  let freed = 0;
  const watch = () => scene.children.map((mesh) => mesh.geometry?.addEventListener('dispose', () => freed++));
  scene.add(player);
  watch();
  chunks.populate(landscape);
  expect(freed).toBe(7);
  expect(scene.children).toEqual([player]);
  chunks.stream(ORIGIN, { x: 500, y: 400 });
  const streamed = chunks.manifest.chunks.size;
  watch();
  chunks.stream({ x: 9000, y: 0 }, { x: 500, y: 400 });
  expect(streamed).toBeGreaterThan(3);
  expect(freed).toBe(7 + streamed);
  chunks.dispose();
});

test('every cell that can reach the screen is drawn, and few others, wherever the screen is', () => {
  const { scene, chunks } = inRock();
  const extent = { x: 480, y: 280 };
  const missed = [];
  for (let step = 0; step < 60; step++) {
    const focus = { x: step * 37.3, y: 2000 + step * 23.1 };
    chunks.stream(focus, extent);
    chunks.rebuild(focus, Infinity);
    const drawn = new Set(
      scene.children.flatMap(({ geometry: { centre, index, drawRange } }) =>
        [...index.array.subarray(0, drawRange.count)].map(
          (at) => centre + CELL_OFFSETS[Math.floor(at / CELL_VERTICES)],
        ),
      ),
    );
    expect(drawn.size).toBeLessThan((1.3 * 4 * extent.x * extent.y) / (TILE_SIZE * ROW_HEIGHT));
    for (let x = -extent.x; x <= extent.x; x += 16)
      for (let y = -extent.y; y <= extent.y; y += 14)
        if (!drawn.has(tileUnder(focus.x + x, focus.y + y))) missed.push([step, x, y]);
  }
  expect(missed).toEqual([]);
  chunks.dispose();
});

test('rock stops light: it shows on the rock and not beyond it', () => {
  const lamp = tileAtColumn(0, 100);
  const field = new LightField();
  field.survey(centreOf(lamp), {
    isRock: (tile) =>
      offsetsWithin(2)
        .slice(7)
        .includes(tile - lamp) && qOf(tile) > qOf(lamp) - 1,
    flameAt: () => 0,
    torches: [],
    glowing: [],
  });
  field.update([{ ...centreOf(lamp), radius: 300, colour: 0xffffff, strength: 1 }], 1);
  const lightAt = (tile) =>
    field.uniforms.lightMap.value.image.data[(((rowOf(tile) + 256) % 64) * 64 + ((qOf(tile) + 4096) % 64)) * 4];
  expect(lightAt(lamp + 2), 'on the rock').toBeGreaterThan(0);
  expect(lightAt(lamp + 4), 'behind the rock').toBe(0);
  expect(lightAt(lamp - 4), 'in the open').toBeGreaterThan(0);
});
