import { signal } from '@preact/signals';
import type { Catalog } from '../../../shared/content/catalog.ts';
import type { Item } from '../../../shared/content/item-schema.ts';
import { type DigVerdict, firstSolidAlong, isInReach, judgeDig } from '../../../shared/features/digging/dig-rules.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { headingOf, headingX, headingY, type Point, sideToward } from '../../../shared/hex/plane.ts';
import { NO_TILE, type Side, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { type Input, STILL, Use } from '../../../shared/protocol/input.ts';
import type { Session } from '../../../shared/replica/session.ts';
import type { InHand } from '../item-looks.ts';
import { settings } from '../settings.ts';
import { CAMERA_TILT, WALL_HEIGHT } from '../terrain/space.ts';
import { type Intent, isPushed } from './intent.ts';

/** Where the player points, as of the last frame. Each tile can be `NO_TILE`. */
export interface Aim {
  /** Under the mouse, or just ahead of a stick. */
  pointed: Tile;
  /** The solid tile that a swing would hit, or the open one where the held item would go. */
  tile: Tile;
  /** The mouse is on `tile` itself. */
  isPicked: boolean;
  /** May `tile` be dug? Undefined without a tile, and while an item is held. */
  verdict: DigVerdict | undefined;
  /** The way that a placed item would face. */
  side: Side;
}

/** May change the aim and the input after they are set from the player's intent. */
export interface AimAssist {
  steer(view: GameView, intent: Intent, aim: Aim, input: Input, isAllowed: boolean): void;
}

/** Turns the player's intent into the game's input and actions. */
export class Controller {
  readonly aim: Aim = { pointed: NO_TILE, tile: NO_TILE, isPicked: false, verdict: undefined, side: 1 };
  /** The item in hand, or '' for the pick. */
  readonly held = signal('');
  private told?: { item: string; view: GameView };
  private wasUsing = false;
  private placedOn: Tile = NO_TILE;

  constructor(
    private readonly session: Session,
    private readonly inHandOf: (catalog: Catalog, item: string) => InHand | null,
    private readonly assist: AimAssist,
  ) {}

  /** The items for the slots that follow the pick's. */
  get holdableItems(): Item[] {
    const { catalog, me } = this.session.view;
    return catalog.content.items.filter(({ id }) => me.bag.has(id) && this.inHandOf(catalog, id) !== null);
  }

  /** Slot 0 is the pick's. An empty slot changes nothing. */
  holdSlot(slot: number): void {
    this.held.value = this.slots[slot] ?? this.held.value;
  }

  turnSlot(step: 1 | -1): void {
    const { slots } = this;
    this.holdSlot((slots.indexOf(this.held.value) + step + slots.length) % slots.length);
  }

  private get slots(): string[] {
    return ['', ...this.holdableItems.map(({ id }) => id)];
  }

  /** `pointer` is the place on the floor under the mouse. */
  apply(intent: Intent, pointer: Point | undefined, placesOnRelease: boolean): void {
    const { view, input } = this.session;
    if (!view.me.bag.has(this.held.value)) this.held.value = '';
    this.tellWhatIsHeld();
    const inHand = this.inHandOf(view.catalog, this.held.value);
    const isPlacing = inHand?.does === 'place';
    if (isPlacing && placesOnRelease && this.wasUsing && !intent.isUsing) this.place();

    const toward = pointer && {
      x: pointer.x - view.me.x,
      y: pointer.y + (WALL_HEIGHT / 2) * Math.tan(CAMERA_TILT) - view.me.y,
    };
    const direction = [intent.aim, toward, intent.walk].find((vector) => vector !== undefined && isPushed(vector));
    if (direction !== undefined) input.facing = headingOf(direction.x, direction.y);
    input.move = isPushed(intent.walk) ? headingOf(intent.walk.x, intent.walk.y) : STILL;
    this.takeAim(pointer, isPlacing);

    const isShooting = intent.isShooting || (intent.isUsing && inHand?.does === 'shoot');
    input.use = isShooting ? Use.shoot : intent.isUsing && !isPlacing ? Use.swing : Use.none;
    input.target = input.use === Use.swing && this.aim.verdict?.ok ? this.aim.tile : NO_TILE;
    this.assist.steer(view, intent, this.aim, input, settings.followsRims.value);
    const isNewPlace = !this.wasUsing || (isPlacing && inHand.inLines && this.aim.tile !== this.placedOn);
    if (isPlacing && !placesOnRelease && intent.isUsing && isNewPlace) this.place();
    this.wasUsing = intent.isUsing;
  }

  /** Tells the server which item is in hand, and again after each reconnection. */
  private tellWhatIsHeld(): void {
    const { view, link } = this.session;
    const item = this.held.value;
    if (link.state !== 'open' || item === (this.told?.view === view ? this.told.item : view.me.held)) return;
    this.told = { item, view };
    this.session.act({ type: 'hold', item });
  }

  private place(): void {
    const { tile, side } = this.aim;
    if (tile !== NO_TILE) this.session.act({ type: 'place', item: this.held.value, tile, side });
    this.placedOn = tile;
  }

  private takeAim(pointer: Point | undefined, isPlacing: boolean): void {
    const { view, input } = this.session;
    const { terrain, catalog, me } = view;
    const stats = statsOf(catalog, me);
    const [dx, dy] = [headingX(input.facing), headingY(input.facing)];
    const ahead = tileUnder(me.x + dx * TILE_SIZE, me.y + dy * TILE_SIZE);
    const pointed = pointer === undefined ? ahead : this.tileAt(pointer);
    const judge = (tile: Tile): DigVerdict => judgeDig(view, me, stats, tile);
    const isPicked =
      pointer !== undefined && !terrain.isOpen(pointed) && terrain.isExposed(pointed) && isInReach(stats, me, pointed);
    let tile: Tile;
    if (isPlacing) {
      const fits = (spot: Tile): boolean =>
        isInReach(stats, me, spot) && terrain.isOpen(spot) && !view.fixtures.has(spot);
      const spots =
        pointer !== undefined && isInReach(stats, me, pointed) && terrain.isOpen(pointed)
          ? [pointed]
          : [ahead, tileUnder(me.x, me.y)];
      tile = spots.find(fits) ?? NO_TILE;
    } else {
      // Pointing anywhere beyond the rock digs the first tile on the way there, so that holding the button tunnels.
      tile = isPicked ? pointed : firstSolidAlong(terrain, me, dx, dy, (stats.reachTiles - 0.5) * TILE_SIZE);
    }
    Object.assign(this.aim, {
      pointed,
      tile,
      isPicked,
      side: sideToward(dx, dy),
      verdict: isPlacing || tile === NO_TILE ? undefined : judge(tile),
    });
  }

  /** The tile that is seen at a point of the floor, allowing for the height of rock in front of it. */
  private tileAt(floor: Point): Tile {
    const [top, face] = [WALL_HEIGHT, WALL_HEIGHT / 2].map((height) =>
      tileUnder(floor.x, floor.y + height * Math.tan(CAMERA_TILT)),
    );
    return [top, face].find((tile) => !this.session.view.terrain.isOpen(tile)) ?? tileUnder(floor.x, floor.y);
  }
}
