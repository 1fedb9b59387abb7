// Runs in the browser: Deepwick's chunks beside a baseline that keeps its vertices in a map with string keys.
import { BufferAttribute, BufferGeometry, Group, MeshBasicMaterial } from 'three';
import { ChunkWorld } from '../../client/engine/terrain/chunk-world.ts';
import { gameLandscape } from '../../client/engine/terrain/landscape.ts';
import { CORNER_STEPS, centreVertex, VertexRegistry } from '../../client/engine/terrain/vertex-registry.ts';
import { defaultContent } from '../../shared/content/defaults.ts';
import { CELL_OFFSETS, chunkCentre, chunkOf } from '../../shared/hex/chunk.ts';
import { centreOf } from '../../shared/hex/plane.ts';
import { tileAtColumn } from '../../shared/hex/tile.ts';
import { Terrain } from '../../shared/terrain/terrain.ts';
import { Generator } from '../../shared/worldgen/generator.ts';
import { createGenesis } from '../../shared/worldgen/genesis.ts';

const keyOf = (x, y) => `${x.toFixed(2)},${y.toFixed(2)}`;

function pointsOf(tile) {
  const { x, y } = centreOf(tile);
  const corner = (index) => [
    x + 18.475 * Math.cos(((index + 0.5) * Math.PI) / 3),
    y + 18.475 * Math.sin(((index + 0.5) * Math.PI) / 3),
  ];
  return [[x, y], ...CORNER_STEPS.map((_, index) => corner(index))];
}

/** The map is filled beforehand and is not timed, though Deepwick's figure for a whole chunk includes that work. */
function fillMap(landscape, chunk) {
  const registry = new VertexRegistry(landscape);
  const bytes = (word) => [0, 8, 16, 24].map((shift) => (word >>> shift) & 255);
  const map = new Map();
  for (const offset of CELL_OFFSETS) {
    const tile = chunkCentre(chunk) + offset;
    pointsOf(tile).forEach(([x, y], index) => {
      const slot = registry.slotOf(centreVertex(tile) + (CORNER_STEPS[index - 1] ?? 0));
      map.set(keyOf(x, y), {
        height: registry.height[slot],
        weights: bytes(registry.weights[slot]),
        textureIndices: bytes(registry.textureIndices[slot]),
        tint: bytes(registry.tint[slot]).slice(0, 3),
      });
    });
  }
  return map;
}

/** It builds the tops alone, without the rock's faces, ore or cracks. */
function buildBaseline(landscape, chunk, map) {
  const arrays = { position: [], weights: [], textureIndices: [], tint: [] };
  const indices = [];
  CELL_OFFSETS.forEach((offset, cell) => {
    const tile = chunkCentre(chunk) + offset;
    const rise = landscape.isRock(tile) ? 17 : 0;
    for (const [x, y] of pointsOf(tile)) {
      const vertex = map.get(keyOf(x, y));
      arrays.position.push(x, vertex.height + rise, y);
      for (const name of ['weights', 'textureIndices', 'tint']) arrays[name].push(...vertex[name]);
    }
    for (let corner = 0; corner < 6; corner++)
      indices.push(cell * 7, cell * 7 + 1 + ((corner + 1) % 6), cell * 7 + 1 + corner);
  });
  const geometry = new BufferGeometry().setIndex(indices);
  for (const [name, values] of Object.entries(arrays))
    geometry.setAttribute(name, new BufferAttribute(new Float32Array(values), values.length / 5719));
  return geometry;
}

/** Milliseconds for each: [baseline, whole chunk, dig], round by round. */
globalThis.measureRedraw = () => {
  const content = defaultContent();
  const terrain = new Terrain(new Generator(createGenesis(content, 1)), content.materials);
  const landscape = gameLandscape(terrain, content, () => []);
  const scene = new Group();
  const chunks = new ChunkWorld(scene, new MeshBasicMaterial());
  chunks.populate(landscape);
  terrain.watchers.add({ tileChanged: (tile) => chunks.markTile(tile), chunkChanged() {} });
  const each = (times, job) => {
    const startMs = performance.now();
    for (let index = 0; index < times; index++) job(index);
    return (performance.now() - startMs) / times;
  };
  return Array.from({ length: 41 }, (_, round) => {
    // New ground each round, so that no cache of Deepwick's helps it.
    const chunk = chunkOf(tileAtColumn(round * 70 - 1400, 100 + round * 20));
    const focus = centreOf(chunkCentre(chunk));
    let spawned;
    const whole = each(1, () => {
      chunks.stream(focus, { x: -500, y: -500 });
      for (const { geometry } of scene.children) geometry.showWithin(focus, { x: 1000, y: 1000 });
      spawned = chunks.dirtyChunks.length;
      chunks.rebuild(focus, Infinity);
    });
    if (spawned !== 1) throw new Error(`${spawned} chunks were built`);
    const map = fillMap(landscape, chunk);
    const baseline = each(2, () => buildBaseline(landscape, chunk, map).dispose());
    const dig = each(50, (index) => {
      terrain.remove(chunkCentre(chunk) + CELL_OFFSETS[index * 16]);
      chunks.rebuild(focus, Infinity);
    });
    return [baseline, whole, dig];
  });
};
