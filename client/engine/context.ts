import type { ReadonlySignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { GameView } from '../../shared/game/view.ts';
import type { Tile } from '../../shared/hex/tile.ts';
import type { Action } from '../../shared/protocol/actions.ts';
import type { Session } from '../../shared/replica/session.ts';
import type { Effects } from './drawing/effects.ts';
import type { Feed } from './feed.ts';
import type { Aim } from './input/controller.ts';
import type { AnyPress, Control, Device } from './input/controls.ts';
import type { Devices } from './input/devices.ts';
import type { ItemUseLook, UseKind } from './item-looks.ts';
import type { MapContents, MapMark } from './map-marks.ts';

/** The panels that hide the HUD. The app's table of panels says what is in each. */
export type PanelName = 'bag' | 'map' | 'charms' | 'crew' | 'menu' | 'ritual' | 'victory';

/** Chat leaves the HUD in sight. Like the other panels, it takes the keyboard's input in place of the game. */
export type Panel = PanelName | 'chat';

/** A piece of the screen. One that reads `context.view` is drawn again a few times a second. */
export type ScreenPart = (props: { context: Context }) => VNode | null;

/** Where a feature can put a piece of the screen. The layout gives each place its room at every size. */
export type ScreenPlace =
  /** One wide meter at the top, such as a guardian's health. */
  | 'topBar'
  /** Short lines and meters about what is going on. They also show in an open panel. */
  | 'notices'
  /** A `question-card` that waits for an answer while play goes on. Only the first shows, also in an open panel. */
  | 'question'
  /** The player's own meters, such as health. They also show in an open panel. */
  | 'gauges'
  /** Buttons after the slots of what can be held, such as food or a switch. */
  | 'slots'
  /** Lines about the server and its host, above all other notices. */
  | 'banners'
  /** A `question-card` that can wait: it shows only when no question does, and not in an open panel. */
  | 'offers'
  /** Above the buttons in the top right corner. */
  | 'corner'
  /** Below those buttons. */
  | 'underCorner'
  /** The bottom left corner. */
  | 'log'
  /** A section beside the world map. */
  | 'besideMap';

/** All that a feature may know of the page, and do to it. */
export interface Context {
  readonly session: Session;
  /**
   * The game. A component that reads this is drawn again with each `pulse`. `session.view` is the same, without the
   * redrawing.
   */
  readonly view: GameView;
  /** Counts up eight times a second. */
  readonly pulse: ReadonlySignal<number>;
  act(action: Action): void;

  readonly feed: Feed;
  readonly effects: Effects;

  readonly aim: Readonly<Aim>;
  readonly device: ReadonlySignal<Device>;
  /** What to press for a control, on the device in use. */
  key(control: Control | 'walk'): string;
  /** Words such as "Open your bag", with their key where the device has one. */
  withKey(words: string, control: Control): string;
  /** The key that runs the prompt of this name just now. Empty if it is not on offer, or another has its key. */
  promptKey(name: string): string;
  /** Does what pressing that key would. */
  press(press: AnyPress): void;
  /** Sends every key and button to `capture`, and none to the game, until it is called with undefined. */
  captureKeys(capture: Devices['capture']): void;

  readonly panel: ReadonlySignal<Panel | undefined>;
  /** The panel that hides the HUD, if one is open. */
  readonly dialog: PanelName | undefined;
  open(panel: Panel | undefined): void;
  /** Opens a panel that the player did not ask for, once they have closed the one that they are in. */
  openWhenFree(panel: Panel): void;
  /** Shows only `title` for `ms`, with no HUD or markers, and then opens `next`. */
  clearScreen(title: string, ms: number, next: Panel): void;

  itemUseLook<Kind extends UseKind>(use: { kind: Kind }): ItemUseLook<Kind>;
  /** What all features put in one place of the screen. */
  partsAt(place: ScreenPlace): ScreenPart[];
  /** What all features put on a map. */
  mapMarks(map: MapContents): MapMark[];
  pressMap(tile: Tile): void;
}
