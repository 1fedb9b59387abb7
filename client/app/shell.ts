import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import type { GameView } from '../../shared/game/view.ts';
import type { Tile } from '../../shared/hex/tile.ts';
import type { Action } from '../../shared/protocol/actions.ts';
import type { GameEvent } from '../../shared/protocol/events.ts';
import type { Cue } from '../../shared/replica/cues.ts';
import type { Session } from '../../shared/replica/session.ts';
import type { Advice } from '../engine/advice.ts';
import { play } from '../engine/audio/synth.ts';
import type { Panel, PanelName, ScreenPart, ScreenPlace } from '../engine/context.ts';
import type { Effects } from '../engine/drawing/effects.ts';
import type { Marker } from '../engine/drawing/labels.ts';
import { Feed } from '../engine/feed.ts';
import type { HudContext } from '../engine/hud/hud-context.ts';
import { labelOf } from '../engine/input/bindings.ts';
import { holdBackBrowserGestures } from '../engine/input/browser-gestures.ts';
import type { Aim, Controller } from '../engine/input/controller.ts';
import { type AnyPress, type Control, type Device, isMenuPress } from '../engine/input/controls.ts';
import type { Devices } from '../engine/input/devices.ts';
import { moveInMenu } from '../engine/input/menu-keys.ts';
import type { MapContents, MapMark } from '../engine/map-marks.ts';
import type { OfferedPrompt } from '../engine/prompts.ts';
import { isSameGesture, setPressLag } from '../engine/ui/press-guard.ts';
import { Game } from './game.ts';
import { reactionTo } from './tables/events.ts';
import { FEATURES } from './tables/features.ts';
import { adviceFor } from './tables/goals.ts';
import { itemUseLook } from './tables/kinds.ts';
import { PANELS } from './tables/panels.ts';

/** All that lies over the running game: which panel is open, the feed, and what each key does. Features see only its `Context`. */
export class Shell implements HudContext {
  readonly game: Game;
  readonly feed = new Feed();
  readonly itemUseLook = itemUseLook;
  readonly panel = signal<Panel | undefined>(undefined);
  readonly advice = computed((): Advice => adviceFor(this));
  readonly prompts = computed((): OfferedPrompt[] => this.findPrompts());
  /** While a title is set, it is all that shows over the picture. */
  readonly title = signal<string | undefined>(undefined);
  private waitingPanel?: Panel;
  private lastPrompt?: OfferedPrompt & { atMs: number };
  private readonly endings: (() => void)[];

  constructor(
    readonly session: Session,
    canvas: HTMLCanvasElement,
    labelLayer: HTMLElement,
  ) {
    this.game = new Game(session, canvas, labelLayer, (press) => this.press(press));
    this.endings = [
      session.onEvent((event) => this.react(event)),
      effect(() => this.game.labels.setMarkers(this.findMarkers())),
      this.panel.subscribe((panel) => {
        this.game.isInMenu = panel === 'menu';
      }),
      this.pulse.subscribe(() => setPressLag(session.pingMs)),
      holdBackBrowserGestures(() => this.goBack()),
      () => this.game.stop(),
    ];
  }

  get view(): GameView {
    void this.game.pulse.value;
    return this.session.view;
  }

  get pulse(): ReadonlySignal<number> {
    return this.game.pulse;
  }

  get effects(): Effects {
    return this.game.effects;
  }

  get controller(): Controller {
    return this.game.hands;
  }

  get aim(): Aim {
    return this.controller.aim;
  }

  get device(): ReadonlySignal<Device> {
    return this.game.devices.device;
  }

  get devices(): Devices {
    return this.game.devices;
  }

  get isGraphicsLost(): boolean {
    return this.game.isContextLost.value;
  }

  get dialog(): PanelName | undefined {
    return this.panel.value === 'chat' ? undefined : this.panel.value;
  }

  key(control: Control | 'walk'): string {
    return labelOf(control, this.device.value);
  }

  withKey(words: string, control: Control): string {
    return this.key(control) === '' ? words : `${words} (${this.key(control)})`;
  }

  promptKey(name: string): string {
    const prompt = this.prompts.value.find((each) => each.name === name);
    return prompt === undefined ? '' : this.key(prompt.press);
  }

  act(action: Action): void {
    this.session.act(action);
  }

  open(panel: Panel | undefined): void {
    if (this.session.isWatching) return;
    this.panel.value = panel ?? this.waitingPanel;
    if (this.panel.value === this.waitingPanel) this.waitingPanel = undefined;
    this.game.devices.openPanel = this.panel.value;
    this.game.devices.release();
  }

  openWhenFree(panel: Panel): void {
    if (this.panel.value === undefined) this.open(panel);
    else this.waitingPanel = panel;
  }

  clearScreen(title: string, ms: number, next: Panel): void {
    this.title.value = title;
    const timer = setTimeout(() => {
      this.title.value = undefined;
      this.openWhenFree(next);
    }, ms);
    this.endings.push(() => clearTimeout(timer));
  }

  press(press: AnyPress): void {
    const { controller } = this;
    const { isDebugging } = this.game;
    const open = this.panel.value;
    const slot = /^slot(\d)$/.exec(press)?.[1];
    if (press === 'back' || (press === 'menu' && open !== undefined)) this.open(undefined);
    else if (press in PANELS) this.open(open === press ? undefined : (press as PanelName));
    else if (press === 'debug') isDebugging.value = !isDebugging.value;
    else if (open !== undefined && isMenuPress(press)) moveInMenu(press);
    else if (open !== undefined && press !== 'yes' && press !== 'no') return;
    else if (slot !== undefined) controller.holdSlot(Number(slot) - 1);
    else if (press === 'nextSlot' || press === 'previousSlot') controller.turnSlot(press === 'nextSlot' ? 1 : -1);
    else this.runPrompt(press);
  }

  captureKeys(capture: Devices['capture']): void {
    this.game.devices.capture = capture;
  }

  partsAt(place: ScreenPlace): ScreenPart[] {
    return FEATURES.flatMap(({ screen }) => screen?.[place] ?? []);
  }

  mapMarks(map: MapContents): MapMark[] {
    return FEATURES.flatMap((feature) => feature.mapMarks?.(this, map) ?? []);
  }

  pressMap(tile: Tile): void {
    for (const feature of FEATURES) feature.onMapPress?.(this, tile);
  }

  /** Puts an event's line in the feed, if it has one. */
  tell(event: GameEvent | Cue): void {
    const news = reactionTo(event).line?.(this.session.view, event);
    if (news !== undefined) this.feed.say(news.text, news.tone, news.speaker);
  }

  stop(): void {
    for (const end of this.endings) end();
  }

  private findPrompts(): OfferedPrompt[] {
    const isDown = this.view.me.hp === 0;
    return (
      FEATURES.flatMap(
        (feature, index) =>
          feature.prompts?.(this).map((prompt) => ({
            id: `${index} ${prompt.press} ${prompt.tile} ${prompt.name}`,
            ...prompt,
          })) ?? [],
      )
        .filter(({ whileDown }) => whileDown || !isDown)
        // If two prompts want the same key, the one that is listed on the screen gets it.
        .sort((a, b) => Number(a.label === undefined) - Number(b.label === undefined))
        .filter(({ press }, index, all) => all.findIndex((other) => other.press === press) === index)
    );
  }

  /** Runs the prompt for a key. A double press never goes on to do a second, different thing. */
  private runPrompt(press: AnyPress): void {
    const prompt = this.findPrompts().find((each) => each.press === press);
    const [last, atMs] = [this.lastPrompt, performance.now()];
    if (prompt === undefined || (last?.press === press && last.id !== prompt.id && isSameGesture(last.atMs, atMs)))
      return;
    this.lastPrompt = { ...prompt, atMs };
    prompt.run();
  }

  private goBack(): void {
    if (this.panel.value === undefined) this.feed.say('Go back once more to leave the world.');
    else this.open(undefined);
  }

  private react(event: GameEvent | Cue): void {
    const { sound, effect: show } = reactionTo(event);
    this.tell(event);
    if (sound !== null) play(sound, 1, 0, 0);
    show?.(this, event);
  }

  /** The features' markers, the most important first. */
  private findMarkers(): Marker[] {
    const { markers = [], isUrgent } = this.advice.value;
    return [
      ...markers.map((marker): Marker => ({ ...marker, style: 'goal' })),
      ...FEATURES.flatMap((feature) => feature.markers?.(this) ?? []).filter(({ isVital }) => isVital || !isUrgent),
    ];
  }
}
