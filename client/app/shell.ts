import { computed, effect, signal } from '@preact/signals';
import type { GameView } from '../../shared/game/view.ts';
import type { Action } from '../../shared/protocol/actions.ts';
import type { GameEvent } from '../../shared/protocol/events.ts';
import type { Cue } from '../../shared/replica/cues.ts';
import type { Session } from '../../shared/replica/session.ts';
import { play } from '../engine/audio/synth.ts';
import type { Marker } from '../engine/drawing/labels.ts';
import { Feed } from '../engine/feed.ts';
import { labelOf } from '../engine/input/bindings.ts';
import { type Command, type Control, isMenuCommand } from '../engine/input/controls.ts';
import { moveInMenu } from '../engine/input/menu-keys.ts';
import { promptsFor } from '../engine/prompts.ts';
import { Game } from './game.ts';
import { reactionTo } from './tables/events.ts';
import { FEATURES } from './tables/features.ts';
import { type Advice, adviceFor } from './tables/goals.ts';
import { PANELS, type PanelName } from './tables/panels.ts';

/** What has the keys instead of the game. */
export type Panel = PanelName | 'chat';

/** All that lies over the running game: which panel is open, the feed, and what each command does. */
export class Shell {
  readonly game: Game;
  readonly feed: Feed;
  readonly panel = signal<Panel | undefined>(undefined);
  readonly advice = computed((): Advice => adviceFor(this));
  private waitingPanel?: Panel;
  private readonly endings: (() => void)[];

  constructor(
    readonly session: Session,
    canvas: HTMLCanvasElement,
    labelLayer: HTMLElement,
  ) {
    this.game = new Game(session, canvas, labelLayer, (command) => this.press(command));
    this.feed = new Feed(session);
    this.endings = [
      session.onEvent((event) => this.react(event)),
      effect(() => this.game.labels.setMarkers(this.findMarkers())),
      () => this.game.stop(),
    ];
  }

  /** A component that reads this is drawn again a few times a second. */
  get view(): GameView {
    void this.game.pulse.value;
    return this.session.view;
  }

  /** The panel that hides the HUD, if one is open. */
  get dialog(): PanelName | undefined {
    return this.panel.value === 'chat' ? undefined : this.panel.value;
  }

  /** What to press for a control, on the device in use. */
  key(control: Control | 'walk'): string {
    return labelOf(control, this.game.devices.device.value);
  }

  /** Words such as "Open your bag", with their key where the device has one. */
  withKey(words: string, control: Control): string {
    return this.key(control) === '' ? words : `${words} (${this.key(control)})`;
  }

  act(action: Action): void {
    this.session.act(action);
  }

  open(panel: Panel | undefined): void {
    this.panel.value = panel ?? this.waitingPanel;
    if (this.panel.value === this.waitingPanel) this.waitingPanel = undefined;
    this.game.devices.isSuspended = this.panel.value !== undefined;
    this.game.devices.release();
  }

  /** For a panel that the player did not ask for: it waits until they have closed what they are working in. */
  openWhenFree(panel: Panel): void {
    if (this.panel.value === undefined) this.open(panel);
    else this.waitingPanel = panel;
  }

  press(command: Command): void {
    const { hands, isDebugging } = this.game;
    const open = this.panel.value;
    const slot = /^slot(\d)$/.exec(command)?.[1];
    if (command === 'back' || (command === 'menu' && open !== undefined)) this.open(undefined);
    else if (command in PANELS) this.open(open === command ? undefined : (command as PanelName));
    else if (command === 'debug') isDebugging.value = !isDebugging.value;
    else if (open !== undefined && isMenuCommand(command)) moveInMenu(command);
    else if (open !== undefined && command !== 'yes' && command !== 'no') return;
    else if (slot !== undefined) hands.holdSlot(Number(slot) - 1);
    else if (command === 'nextSlot' || command === 'previousSlot') hands.turnSlot(command === 'nextSlot' ? 1 : -1);
    else
      promptsFor(this)
        .find((prompt) => prompt.command === command)
        ?.run();
  }

  stop(): void {
    for (const end of this.endings) end();
  }

  private react(event: GameEvent | Cue): void {
    const { sound, effect: show } = reactionTo(event);
    this.feed.take(event);
    if (sound !== null) play(sound, 1, 0, 0);
    show?.(this, event);
  }

  /** The most important first. */
  private findMarkers(): Marker[] {
    return [
      ...(this.advice.value.markers ?? []).map((marker): Marker => ({ ...marker, style: 'goal' })),
      ...FEATURES.flatMap((feature) => feature.markers?.(this) ?? []),
    ];
  }
}
