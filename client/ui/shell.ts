import { signal } from '@preact/signals';
import { bestFood } from '../../shared/features/health/food.ts';
import type { GameView } from '../../shared/game/view.ts';
import { isInWorld, type Tile } from '../../shared/hex/tile.ts';
import type { Action } from '../../shared/protocol/actions.ts';
import type { Session } from '../../shared/replica/session.ts';
import { Game } from '../game/game.ts';
import { type BINDINGS, type Command, type Hold, labelOf } from '../input/commands.ts';
import { holdableItems } from '../input/hands.ts';
import { Feed } from './feed.ts';
import { moveInMenu } from './menu-keys.ts';
import { offersAround } from './offers.ts';

export type Panel = 'bag' | 'map' | 'crew' | 'menu' | 'ritual' | 'victory' | 'chat';

export function mayVote({ status: { vote }, me }: GameView): boolean {
  return vote !== null && !vote.yes.includes(me.id) && !vote.no.includes(me.id);
}

/** All that lies over the running game: which panel is open, the feed, and what each command does. */
export class Shell {
  readonly game: Game;
  readonly feed: Feed;
  readonly panel = signal<Panel | undefined>(undefined);
  private readonly endings: (() => void)[];

  constructor(
    readonly session: Session,
    canvas: HTMLCanvasElement,
    labelLayer: HTMLElement,
  ) {
    this.game = new Game(session, canvas, labelLayer, (command) => this.press(command));
    this.feed = new Feed(session);
    const onEvent = session.onEvent((event) => {
      this.feed.take(event);
      // After the lantern's light has had its moment.
      if (event.type === 'won') setTimeout(() => this.open('victory'), 2500);
    });
    this.endings = [onEvent, () => this.game.stop()];
  }

  /** A component that reads this is drawn again a few times a second. */
  get view(): GameView {
    void this.game.pulse.value;
    return this.session.view;
  }

  /** What to press for a control, on the device in use. */
  key(control: keyof typeof BINDINGS | Hold): string {
    return labelOf(control, this.game.devices.device.value);
  }

  act(action: Action): void {
    this.session.act(action);
  }

  open(panel: Panel | undefined): void {
    this.panel.value = panel;
    this.game.devices.isSuspended = panel !== undefined;
    this.game.devices.release();
  }

  ping(tile: Tile): void {
    if (isInWorld(tile)) this.act({ type: 'ping', tile });
  }

  press(command: Command): void {
    const { view } = this.session;
    const { hands, isDebugging } = this.game;
    const open = this.panel.value;
    if (command === 'back' || (command === 'menu' && open !== undefined)) this.open(undefined);
    else if (command === 'bag' || command === 'map' || command === 'crew' || command === 'menu')
      this.open(open === command ? undefined : command);
    else if (command === 'debug') isDebugging.value = !isDebugging.value;
    else if (open !== undefined) moveInMenu(command);
    else if (command === 'chat') this.open('chat');
    else if (command === 'ping') this.ping(hands.aim.pointed);
    else if (command === 'recall') this.act({ type: 'recall' });
    else if (command === 'eat') {
      const item = bestFood(view.catalog, view.me.bag, view.catalog.balance.player.hp - view.me.hp);
      if (item === undefined)
        this.feed.say('You have no food. Mushrooms hide in the rock, and enemies drop them.', 'bad');
      else this.act({ type: 'eat', item });
    } else if (/^slot|Slot$/.test(command)) {
      const slots = ['', ...holdableItems(view).map(({ id }) => id)];
      const turned = slots.indexOf(hands.held.value) + (command === 'nextSlot' ? 1 : slots.length - 1);
      hands.held.value =
        slots[command.startsWith('slot') ? Number(command.slice(4)) - 1 : turned % slots.length] ?? hands.held.value;
    } else if (mayVote(view) && (command === 'interact' || command === 'remove'))
      this.act({ type: 'vote', yes: command === 'interact' });
    else
      offersAround(this)
        .find((offer) => offer.command === command)
        ?.take();
  }

  stop(): void {
    for (const end of this.endings) end();
  }
}
