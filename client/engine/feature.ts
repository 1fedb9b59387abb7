import type { Fixture, FixtureOf } from '../../shared/game/fixtures.ts';
import type { Point } from '../../shared/hex/plane.ts';
import type { Tile } from '../../shared/hex/tile.ts';
import type { Context, ScreenPart, ScreenPlace } from './context.ts';
import type { Frame } from './drawing/frame.ts';
import type { Marker } from './drawing/labels.ts';
import type { ItemUseLook, UseKind } from './item-looks.ts';
import type { MapContents, MapMark } from './map-marks.ts';
import type { Prompt } from './prompts.ts';

/** What a feature shows apart from its kinds of fixture, item, event and refusal, which have tables of their own. */
export interface Feature {
  /** Once a frame. */
  draw?(frame: Frame): void;
  prompts?(context: Context): Prompt[];
  markers?(context: Context): Marker[];
  mapMarks?(context: Context, map: MapContents): MapMark[];
  onMapPress?(context: Context, tile: Tile): void;
  screen?: Partial<Record<ScreenPlace, ScreenPart>>;
}

/** How a kind of fixture is drawn, and what it offers. */
export interface FixtureLook<Kind extends Fixture['kind']> {
  /** How far off the screen, in tiles, the fixture is still drawn, because of its size or its light. */
  showsWithinTiles: number;
  draw(frame: Frame, at: Point, fixture: FixtureOf<Kind>): void;
  /** What a player in reach can do with it, besides taking it up. */
  prompts(context: Context, tile: Tile, fixture: FixtureOf<Kind>): Prompt[];
  mapMark: Pick<MapMark, 'shape' | 'colour' | 'label'> | null;
}

/** The look of a kind that is carried as an item and then placed, such as a machine. */
export type PlaceableLook<Kind extends Fixture['kind'] & UseKind> = FixtureLook<Kind> & ItemUseLook<Kind>;
