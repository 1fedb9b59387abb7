import type { Mistake, Path } from '../../shared/content/check-terrain.ts';
import type { Registry } from '../../shared/content/fields.ts';
import type { Content } from '../../shared/content/schema.ts';
import type { Material } from '../../shared/content/terrain-schema.ts';
import { pickBreaks } from '../../shared/features/digging/dig-rules.ts';
import { ROCK_ROWS, rowOf, tileUnder } from '../../shared/hex/tile.ts';
import { hubSlices } from '../../shared/worldgen/level.ts';
import { materialsByBand, obtainable } from './obtainable.ts';
import { type ContentPart, isFields, partsOf } from './shapes.ts';

/** What can never appear or be paid for. Such content still plays, so the server only warns of it. */
export function findUnreachable(content: Content): Mistake[] {
  const parts = partsOf(content);
  const unplaced = [...emptyStretches(parts), ...crowdedBands(content), ...unusedMaterials(content)];
  const unmet = [...wrongKinds(content), ...unusedEnemies(content, parts), ...unusedAttacks(content)];
  // An ore that is in no band also leaves its item with no source, which would be the same mistake again.
  const unpaid = unplaced.length > 0 ? [] : itemsWithNoSource(content, parts);
  return [...unplaced, ...unmet, ...unpaid, ...(unplaced.length + unpaid.length > 0 ? [] : fuelTooDeep(content))];
}

function emptyStretches(parts: ContentPart[]): Mistake[] {
  return parts.flatMap(({ file, path, value }) =>
    isFields(value) && Number(value.fromRow) > Number(value.toRow)
      ? { file, path: [...path, 'fromRow'], cause: `no row lies from ${value.fromRow} down to ${value.toRow}` }
      : [],
  );
}

function crowdedBands({ layers, discoveries }: Content): Mistake[] {
  const cause = 'the chances add up to more than 1, so the last are crowded out';
  const isCrowded = (entries: { chance: number }[]): boolean =>
    entries.reduce((sum, { chance }) => sum + chance, 0) > 1 + 1e-9;
  const mistakes = layers.flatMap(({ inclusions }, index): Mistake[] =>
    isCrowded(inclusions) ? [{ file: 'layers', path: [index, 'inclusions'], cause }] : [],
  );
  return isCrowded(discoveries.pockets) ? [...mistakes, { file: 'discoveries', path: ['pockets'], cause }] : mistakes;
}

function mentionsOf(registry: Registry, parts: ContentPart[]): ContentPart[] {
  return parts.filter(({ shape }) => shape.refersTo?.includes(registry));
}

const KIND_OF_TWIST = { lesson: 'ore', fissures: 'fissure', seams: 'seam' } as const;

/** A lode of anything but ore pays no more when it is cut, and a vein or a find of another kind does nothing. */
function wrongKinds({ materials, layers, discoveries }: Content): Mistake[] {
  const need = (kind: Material['kind'], id: string, file: keyof Content, ...path: Path): Mistake[] =>
    materials.some((material) => material.id === id && material.kind === kind)
      ? []
      : [{ file, path: [...path, 'material'], cause: `"${id}" must be a material of the kind ${kind}` }];
  return [
    ...layers.flatMap(({ lodes, twist }, band) => [
      ...lodes.flatMap(({ material }, at) => need('ore', material, 'layers', band, 'lodes', at)),
      ...(twist && 'material' in twist ? need(KIND_OF_TWIST[twist.kind], twist.material, 'layers', band, 'twist') : []),
    ]),
    ...discoveries.finds.flatMap(({ material }, at) => need('chest', material, 'discoveries', 'finds', at)),
  ];
}

function unusedAttacks({ enemies }: Content): Mistake[] {
  return enemies.flatMap((kind, index) =>
    (kind.attacks ?? []).flatMap(
      ({ minTiles = 0, rangeTiles = kind.rangeTiles, chance, belowHealth }, at): Mistake[] => {
        const never = (field: string, why: string): Mistake[] => [
          { file: 'enemies', path: [index, 'attacks', at, field], cause: `${why}, so the attack is never used` },
        ];
        if (minTiles > rangeTiles) return never('minTiles', `it is beyond the attack's range of ${rangeTiles}`);
        if (chance === 0) return never('chance', 'it is 0');
        return belowHealth === 0 ? never('belowHealth', 'it is 0') : [];
      },
    ),
  );
}

function unusedMaterials(content: Content): Mistake[] {
  const bands = materialsByBand(content);
  const placed = new Set(['tree', 'boulder', ...bands.flat(), ...content.exotics.map(({ material }) => material)]);
  return content.materials.flatMap((material, index): Mistake[] => {
    const { id, kind } = material;
    const report = (cause: string): Mistake[] => [{ file: 'materials', path: [index], cause }];
    const place =
      kind === 'fissure' || kind === 'seam' ? 'twist' : kind === 'ore' ? 'lodes or inclusions' : 'inclusions';
    if (!placed.has(id))
      return report(`"${id}" is in no band: add it to the ${place} of one in layers.json, or remove it`);
    const isDug =
      content.tools.some((pick) => pickBreaks(pick, material)) ||
      content.layers.some(({ byHand }, band) => byHand && bands[band].includes(id));
    return kind !== 'ore' || isDug
      ? []
      : report(`no pick breaks "${id}": add it to the materials of one in tools.json`);
  });
}

function unusedEnemies(content: Content, parts: ContentPart[]): Mistake[] {
  // Stands draw on the pool of dark caverns whatever its rate.
  const idle = Object.entries(content.zones).filter(([zone, pool]) => pool.perMinute === 0 && zone !== 'hub_dark');
  const mentions = mentionsOf('enemies', parts).filter(
    ({ file, path }) => file !== 'zones' || !idle.some(([zone]) => zone === path[0]),
  );
  return content.enemies.flatMap(({ id }, index): Mistake[] =>
    mentions.some(({ value }) => value === id)
      ? []
      : [{ file: 'enemies', path: [index], cause: `"${id}" is in no pool that spawns: add it to one in zones.json` }],
  );
}

/** Items that have a use, or that something takes, and that nothing gives. */
function itemsWithNoSource(content: Content, parts: ContentPart[]): Mistake[] {
  const had = obtainable(content, { isLucky: true });
  const mentions = mentionsOf('items', parts).filter(({ value }) => !had.has(String(value)));
  const isGift = ({ file, path }: ContentPart): boolean =>
    file !== 'balance' && ['makes', 'item'].includes(String(path.at(-1)));
  const needs = mentions.filter((mention) => !isGift(mention));
  const unmade = content.items.flatMap(({ id, use }, index): Mistake[] =>
    use === undefined || had.has(id) || mentions.some(({ value }) => value === id)
      ? []
      : [{ file: 'items', path: [index], cause: `nothing gives "${id}": add a recipe for it, or remove it` }],
  );
  return [...needs.map(({ file, path, value }) => ({ file, path, cause: `nothing gives "${value}"` })), ...unmade];
}

/** The first and the last row in which each hub can lie, from the top down. */
function hubRows({ level, layers }: Content): number[][] {
  const spans = level.mode === 'scripted' ? level.hubs.map(({ y }) => [y, y]) : hubSlices(level, layers);
  return spans.map((span) => span.map((y) => rowOf(tileUnder(0, y)))).sort((a, b) => a[0] - b[0]);
}

function fuelTooDeep(content: Content): Mistake[] {
  const hubs = hubRows(content);
  const [, lastRow] = hubs.pop() ?? [];
  const had = obtainable(content, { isLucky: true, lastRow });
  const { byDepth, heart } = content.lanterns;
  const lanterns = byDepth.flatMap(({ fromRow, fuel }, index) => {
    const [top, next] = [index === 0 ? 0 : fromRow, byDepth[index + 1]?.fromRow ?? ROCK_ROWS];
    return hubs.some(([first, last]) => last >= top && first < next) ? { path: ['byDepth', index], fuel } : [];
  });
  return [...lanterns, { path: ['heart'], fuel: heart.fuel }].flatMap(({ path, fuel }) =>
    Object.keys(fuel)
      .filter((item) => !had.has(item))
      .map((item) => ({
        file: 'lanterns' as const,
        path: [...path, 'fuel', item],
        cause: `"${item}" cannot be had by row ${lastRow}, where the level ends`,
      })),
  );
}
