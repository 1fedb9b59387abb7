import type { VNode } from 'preact';
import type { Tile } from '../../../shared/hex/tile.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import { ripples } from '../../engine/drawing/ripples.ts';
import type { Prompt } from '../../engine/prompts.ts';
import { charms } from '../../features/charms/charms.tsx';
import { crafting } from '../../features/crafting/crafting.ts';
import { curses } from '../../features/curses/curses.tsx';
import { cutting } from '../../features/cutting/cutting.ts';
import { digging } from '../../features/digging/digging.ts';
import { enemies } from '../../features/enemies/enemies.tsx';
import { falling } from '../../features/falling/falling.tsx';
import { fixtures } from '../../features/fixtures/fixtures.ts';
import { guardians } from '../../features/guardians/guardians.tsx';
import { health } from '../../features/health/health.tsx';
import { lanterns } from '../../features/lanterns/lanterns.tsx';
import type { MapContents, MapMark } from '../../features/map/map-painter.ts';
import { ritual } from '../../features/ritual/ritual.tsx';
import { shots } from '../../features/shots/shots.ts';
import { talk } from '../../features/talk/talk.ts';
import { travel } from '../../features/travel/travel.tsx';
import { twists } from '../../features/twists/twists.ts';
import { wick } from '../../features/wick/wick.tsx';
import type { Shell } from '../shell.ts';

/** A piece of the screen. One that reads `shell.view` is drawn again a few times a second. */
export type ScreenPart = (props: { shell: Shell }) => VNode | null;

/** Where a feature can put a piece of the screen. The layout gives each place its room at every size. */
export type ScreenPlace =
  /** One wide meter at the top, such as a boss's health. */
  | 'bossBar'
  /** Short lines and meters about what is going on. They also show in an open panel. */
  | 'notices'
  /** A `question-card` that waits for an answer while play goes on. Only the first shows, also in an open panel. */
  | 'question'
  /** The player's own meters, such as health. They also show in an open panel. */
  | 'gauges'
  /** Buttons after the slots of what can be held, such as food or a switch. */
  | 'slots'
  /** A section beside the world map. */
  | 'besideMap';

/** What a feature shows apart from its kinds of fixture, item, event and refusal, which have tables of their own. */
export interface Feature {
  /** Once a frame. */
  draw?(frame: Frame): void;
  prompts?(shell: Shell): Prompt[];
  markers?(shell: Shell): Marker[];
  mapMarks?(shell: Shell, map: MapContents): MapMark[];
  onMapPress?(shell: Shell, tile: Tile): void;
  screen?: Partial<Record<ScreenPlace, ScreenPart>>;
}

/** Where two features want the same key, marker or place, the earlier one has it. */
export const FEATURES: readonly Feature[] = [
  falling,
  health,
  wick,
  lanterns,
  guardians,
  enemies,
  shots,
  fixtures,
  ritual,
  charms,
  curses,
  ripples,
  crafting,
  travel,
  talk,
  cutting,
  digging,
  twists,
];
