import surface from '../../../shared/content/data/surface.json';
import type { Content } from '../../../shared/content/schema.ts';
import { CELL_OFFSETS, CHUNK_RADIUS, type Chunk, chunkCentre } from '../../../shared/hex/chunk.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { Countryside, levelGrid } from '../../../shared/worldgen/surface.ts';
import { Figures } from '../../engine/drawing/figures.ts';
import { Viewport } from '../../engine/drawing/viewport.ts';
import { settings } from '../../engine/settings.ts';
import { ChunkWorld } from '../../engine/terrain/chunk-world.ts';
import { countryLandscape } from '../../engine/terrain/landscape.ts';
import { LightField } from '../../engine/terrain/light-field.ts';
import { CAMERA_TILT } from '../../engine/terrain/space.ts';
import { TerrainMaterial } from '../../engine/terrain/terrain-material.ts';
import { placeTree } from '../../features/scenery/scenery.ts';
import '../../engine/ui/base.css';
import './wfc-debug.css';

const MAX_TREES = 20_000;

const form = document.querySelector('form') as HTMLFormElement;
const output = document.querySelector('output') as HTMLOutputElement;
const viewport = new Viewport(document.querySelector('canvas') as HTMLCanvasElement);
const light = new LightField();
const material = new TerrainMaterial(light);
const chunks = new ChunkWorld(viewport.scene, material);
const trees = new Figures(light, 'scenery', MAX_TREES);
const camera = { x: 0, y: 0, width: 1 };
let isStale = true;

const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;

function frameAll(level: readonly Chunk[]): void {
  const centres = level.map((chunk) => centreOf(chunkCentre(chunk)));
  const span = (axis: 'x' | 'y'): number[] => [
    Math.min(...centres.map((at) => at[axis])),
    Math.max(...centres.map((at) => at[axis])),
  ];
  const [[left, right], [top, bottom]] = [span('x'), span('y')];
  const margin = 2.4 * CHUNK_RADIUS * TILE_SIZE;
  const width = Math.max(
    right - left + margin,
    ((bottom - top + margin) * Math.cos(CAMERA_TILT) * innerWidth) / innerHeight,
  );
  Object.assign(camera, { x: (left + right) / 2, y: (top + bottom) / 2, width });
}

function generate(): void {
  if (!form.reportValidity()) return;
  const grid = levelGrid(field('columns').valueAsNumber, field('rows').valueAsNumber);
  const countryside = new Countryside(field('seed').valueAsNumber, grid);
  chunks.populate(countryLandscape(countryside, { surface } as Pick<Content, 'surface'>), grid.chunks);
  trees.begin();
  for (const chunk of field('trees').checked ? grid.chunks : []) {
    for (const offset of CELL_OFFSETS)
      if (countryside.hasTree(chunkCentre(chunk) + offset)) placeTree(trees, countryside, chunkCentre(chunk) + offset);
  }
  trees.end();
  viewport.renderer.setClearColor(field('loud').checked ? 0xff00ff : 0x14100f);
  frameAll(grid.chunks);
  isStale = true;
}

function draw(): void {
  requestAnimationFrame(draw);
  if (!isStale) return;
  chunks.rebuild(camera, 60);
  const { isReady, chunks: entities } = chunks.manifest;
  const count = (kind: string): string =>
    `${[...entities.keys()].filter((chunk) => chunks.biomeOf(chunk) === kind).length} ${kind}`;
  output.value = isReady
    ? `${entities.size} chunks: ${['straight', 'left', 'right', 'open'].map(count).join(', ')}`
    : 'Building…';
  isStale = !isReady;
  if (!isReady) return;
  material.setDetailed(settings.quality.value !== 'low');
  viewport.look(camera, camera.width);
  viewport.render();
}

for (const [name, value] of new URLSearchParams(location.search))
  Object.assign(field(name) ?? {}, { value, checked: value !== '0' });
light.uniforms.depthShade.value = 0;
viewport.scene.add(trees);
form.addEventListener('change', generate);
form.addEventListener('submit', (event) => event.preventDefault());
viewport.canvas.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
  if (buttons === 0) return;
  camera.x -= (movementX * camera.width) / innerWidth;
  camera.y -= (movementY * camera.width) / innerWidth / Math.cos(CAMERA_TILT);
  isStale = true;
});
viewport.canvas.addEventListener(
  'wheel',
  ({ deltaY }) => {
    camera.width = Math.max(300, Math.min(80_000, camera.width * 1.001 ** deltaY));
    isStale = true;
  },
  { passive: true },
);
addEventListener('resize', () => {
  isStale = true;
});
generate();
draw();
