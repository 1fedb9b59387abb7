import type { Fixture } from '../../shared/game/fixtures.ts';
import type { Tile } from '../../shared/hex/tile.ts';
import { TileMap } from '../../shared/hex/tile-map.ts';
import type { Inventory, Items } from '../../shared/state/codecs.ts';

/*
 * The World's collections hand out read-only things. Adding one, removing one and `edit` are the only ways to change
 * them, and each marks the thing for clients and for the store.
 */

declare const MARKED: unique symbol;

/** A thing that was marked as changed in this tick. Only `edit` makes one. */
export type Editable<Thing> = {
  -readonly [Key in keyof Thing]: Thing[Key] extends Items ? Inventory : Thing[Key];
} & { readonly [MARKED]: true };

export class TrackedMap<Thing extends { id: number }, Edited = Editable<Thing>> extends Map<number, Thing> {
  constructor(private readonly mark: (thing: Thing) => void) {
    super();
  }

  override set(id: number, thing: Thing): this {
    this.mark(thing);
    return super.set(id, thing);
  }

  override delete(id: number): boolean {
    this.editById(id);
    return super.delete(id);
  }

  override clear(): void {
    for (const id of this.keys()) this.delete(id);
  }

  edit(thing: Thing): Edited {
    this.mark(thing);
    return thing as unknown as Edited;
  }

  editById(id: number): Edited | undefined {
    const thing = this.get(id);
    return thing && this.edit(thing);
  }
}

export class FixtureMap extends TileMap<Fixture> {
  constructor(private readonly mark: (tile: Tile) => void) {
    super();
  }

  override set(tile: Tile, fixture: Fixture): this {
    this.mark(tile);
    return super.set(tile, fixture);
  }

  override delete(tile: Tile): boolean {
    this.mark(tile);
    return super.delete(tile);
  }

  override clear(): void {
    for (const tile of this.keys()) this.delete(tile);
  }

  edit<Kind extends Fixture>(tile: Tile, fixture: Kind): Editable<Kind> {
    this.mark(tile);
    return fixture as Editable<Kind>;
  }
}
