import type { Fixture } from '../../../shared/game/fixtures.ts';
import type { Point } from '../../../shared/hex/plane.ts';
import type { Tile } from '../../../shared/hex/tile.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { Prompt } from '../../engine/prompts.ts';
import { gasLook, springLook } from '../../features/discoveries/discoveries.ts';
import { excavatorLook } from '../../features/excavator/excavator.ts';
import type { MapMark } from '../../features/map/map-painter.ts';
import { torchLook } from '../../features/torches/torch.ts';
import { wallLook } from '../../features/walls/wall.ts';
import type { Shell } from '../shell.ts';

export type FixtureOf<Kind extends Fixture['kind']> = Extract<Fixture, { kind: Kind }>;

/** How a kind of fixture is drawn, and what it offers. */
export interface FixtureLook<Kind extends Fixture['kind']> {
  /** How far off the screen, in tiles, it still shows: by its size, or by its light. */
  showsWithinTiles: number;
  draw(frame: Frame, at: Point, fixture: FixtureOf<Kind>): void;
  /** What a player in reach can do with it, besides taking it up. */
  prompts(shell: Shell, tile: Tile, fixture: FixtureOf<Kind>): Prompt[];
  mapMark: Pick<MapMark, 'shape' | 'colour' | 'label'> | null;
}

const FIXTURE_LOOKS: { [Kind in Fixture['kind']]: FixtureLook<Kind> } = {
  wall: wallLook,
  excavator: excavatorLook,
  torch: torchLook,
  spring: springLook,
  gas: gasLook,
};

export function fixtureLook<Kind extends Fixture['kind']>({ kind }: { kind: Kind }): FixtureLook<Kind> {
  return FIXTURE_LOOKS[kind];
}
