import { distance } from '../hex/plane.ts';
import { isInWorld, isSurface, ROCK_ROWS, TILE_SIZE, tileUnder } from '../hex/tile.ts';
import type { Genesis } from '../worldgen/genesis.ts';
import { hubSlices } from '../worldgen/level.ts';
import type { Content } from './schema.ts';

/** The keys and indices that lead to a value inside a file. */
export type Path = (string | number)[];

/** What is wrong with content: the file, the path to the value inside it, and why. */
export interface Mistake {
  file: keyof Content;
  path: Path;
  cause: string;
}

const MAX_HUBS = 250;

/** Finds mistakes in the terrain content (the part that a world stores as its genesis) that would break generation. */
export function checkGenesis({ materialIds, layers, level, exotics }: Omit<Genesis, 'generator' | 'seed'>): Mistake[] {
  const mistakes: Mistake[] = [];
  const report = (file: keyof Content, path: Path, cause: string): void => void mistakes.push({ file, path, cause });
  const needMaterial = (file: keyof Content, path: Path, id: string): void => {
    if (!materialIds.includes(id)) report(file, path, `there is no material "${id}"`);
  };

  for (const id of ['tree', 'boulder']) {
    if (!materialIds.includes(id)) report('materials', [], `the surface needs a material "${id}"`);
  }
  layers.forEach((band, index) => {
    const expected = index === 0 ? 0 : layers[index - 1].lastRow + 1;
    if (band.firstRow > expected)
      report('layers', [index, 'firstRow'], `a gap: rows ${expected} to ${band.firstRow - 1} are in no band`);
    if (band.firstRow < expected)
      report('layers', [index, 'firstRow'], `an overlap: the band above ends at row ${expected - 1}`);
    if (band.lastRow < band.firstRow) report('layers', [index, 'lastRow'], 'the band ends before it begins');
    else if (band.blendDepth > band.lastRow - band.firstRow + 1)
      report('layers', [index, 'blendDepth'], 'the blend is deeper than the band');
    needMaterial('layers', [index, 'material'], band.material);
    for (const [at, { material }] of band.inclusions.entries())
      needMaterial('layers', [index, 'inclusions', at, 'material'], material);
    for (const [at, { material }] of band.lodes.entries())
      needMaterial('layers', [index, 'lodes', at, 'material'], material);
    if (band.twist !== undefined && 'material' in band.twist)
      needMaterial('layers', [index, 'twist', 'material'], band.twist.material);
  });
  if (layers.at(-1)?.lastRow !== ROCK_ROWS - 1)
    report('layers', [layers.length - 1, 'lastRow'], `a gap: the last band must end at row ${ROCK_ROWS - 1}`);
  for (const [index, { material }] of exotics.entries()) needMaterial('exotics', [index, 'material'], material);

  if (level.spokeWidthMin > level.spokeWidthMax) report('level', ['spokeWidthMin'], 'it is above spokeWidthMax');
  if (level.mode === 'precomputed') {
    const counts = Object.entries(level.hubsPerBand);
    const hubs = counts.reduce((sum, [, count]) => sum + count, 0);
    for (const [band] of counts)
      if (!layers.some(({ id }) => id === band)) report('level', ['hubsPerBand', band], `there is no band "${band}"`);
    if (hubs < 1 || hubs > MAX_HUBS)
      report('level', ['hubsPerBand'], `a level has 1 to ${MAX_HUBS} hubs, and this has ${hubs}`);
    if (level.hubRadiusMin > level.hubRadiusMax) report('level', ['hubRadiusMin'], 'it is above hubRadiusMax');
    if (mistakes.length === 0 && hubSlices(level, layers).length === 0)
      report('level', ['hubsPerBand'], 'no hub fits in these bands within gridRadius');
    return mistakes;
  }
  level.hubs.forEach((hub, index) => {
    const earlier = level.hubs.slice(0, index);
    if (earlier.some(({ id }) => id === hub.id)) report('level', ['hubs', index, 'id'], `"${hub.id}" is used twice`);
    const other = earlier.find((candidate) => distance(candidate, hub) <= Math.max(candidate.r, hub.r) + TILE_SIZE);
    if (other !== undefined) report('level', ['hubs', index], `it shares a lantern's place with "${other.id}"`);
    const edges = [tileUnder(hub.x - hub.r, hub.y - hub.r), tileUnder(hub.x + hub.r, hub.y + hub.r)];
    if (edges.some((tile) => isSurface(tile) || !isInWorld(tile)))
      report('level', ['hubs', index], 'it reaches outside the rock');
  });
  level.spokes.forEach((ends, index) => {
    for (const [at, end] of ends.entries())
      if (!level.hubs.some(({ id }) => id === end)) report('level', ['spokes', index, at], `there is no hub "${end}"`);
    if (ends[0] === ends[1]) report('level', ['spokes', index], 'it joins a hub to itself');
  });
  return mistakes;
}
