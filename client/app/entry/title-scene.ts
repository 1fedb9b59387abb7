import type { Catalog } from '../../../shared/content/catalog.ts';
import { TORCH } from '../../../shared/features/torches/state.ts';
import { crewmateCodec } from '../../../shared/game/player.ts';
import { statusCodec } from '../../../shared/game/status.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { headingOf, type Point } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, NO_TILE, offsetsWithin, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { idleInput, Use } from '../../../shared/protocol/input.ts';
import { Replica } from '../../../shared/replica/replica.ts';
import type { Session } from '../../../shared/replica/session.ts';
import { createGenesis } from '../../../shared/worldgen/genesis.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { Aim } from '../../engine/input/controller.ts';
import { qualityInUse, settings } from '../../engine/settings.ts';
import { Picture } from '../picture.ts';

const SEED = 1;
const HUB = 2;
const NO_AIM: Aim = { pointed: NO_TILE, tile: NO_TILE, isPicked: false, verdict: undefined, side: 1 };
/** A scene that is not animated stops after this many frames, by when the light has eased in. */
const FRAMES_OF_A_STILL = 4;

/** A lit cavern, a wick that runs through it and on into the rock, and a crew that digs at its end. */
function stageView(catalog: Catalog): Replica {
  const view = new Replica(catalog, createGenesis(catalog.content, SEED), 1, () => {});
  const { terrain, crew } = view;
  const { hubs } = terrain.generator.level;
  const hub = Math.min(HUB, hubs.length - 1);
  const cavern = hubs[hub];
  view.status = statusCodec.parse({ lives: 0 });
  view.lanterns = hubs.map((_, index) => (index === hub ? Lantern.lit : Lantern.sealed));
  for (const step of offsetsWithin(Math.ceil(cavern.r / TILE_SIZE) + 4))
    if (terrain.generator.hollowAt(cavern.tile + step) === hub) terrain.remove(cavern.tile + step);

  /** A place so many tiles east and south of the lantern. */
  const at = (east: number, south: number): Point => ({
    x: cavern.x + east * TILE_SIZE,
    y: cavern.y + south * TILE_SIZE,
  });
  const tileAt = (east: number, south: number): Tile => tileUnder(at(east, south).x, at(east, south).y);
  const rim = cavern.r / TILE_SIZE;
  const { torch } = catalog.balance.wick;
  for (let along = 2.5; along < rim + 3; along += 0.5) {
    const tile = tileAt(along, along * 0.3);
    terrain.remove(tile);
    terrain.remove(tile + NEIGHBOURS[1]);
    if (along % 3 === 2.5) view.fixtures.set(tile, TORCH.codec.parse({ kind: 'torch', item: torch, burning: true }));
  }
  const tool = [...catalog.tools.keys()].at(1);
  const places = [at(rim + 2.3, (rim + 2.3) * 0.3), at(rim + 1.2, (rim + 1.2) * 0.3 + 1), at(1.6, 1.4), at(-1.7, 0.9)];
  places.forEach((place, index) => {
    const isDigging = index < 2;
    const facing = isDigging ? headingOf(1, 0.4 + index) : headingOf(cavern.x - place.x, 40);
    const mate = crewmateCodec.parse({
      id: index + 2,
      hp: catalog.balance.player.hp,
      tool,
      facing,
      use: isDigging ? Use.swing : Use.none,
    });
    crew.set(mate.id, Object.assign(mate, place));
  });
  // The camera follows this player, who is in no crew and so is not drawn. Their position keeps the lantern clear of
  // the form.
  Object.assign(view.me, innerWidth > innerHeight ? at(-1.5, 0.5) : at(2, 2.5));
  return view;
}

/** Draws the game behind the start page. Returns a function that stops it. */
export function showTitleScene(canvas: HTMLCanvasElement, catalog: Catalog): () => void {
  const view = stageView(catalog);
  const session: Pick<Session, 'view' | 'renderTick' | 'playerPosition' | 'status' | 'input'> = {
    view,
    get renderTick() {
      return (performance.now() / 1000) * TICKS_PER_SECOND;
    },
    playerPosition(id, out) {
      const { x, y } = view.crew.get(id) ?? view.me;
      return Object.assign(out, { x, y });
    },
    status: { shaking: false, saveFailing: false, waiting: false },
    input: idleInput(),
  };
  const picture = new Picture(session as Session, canvas, document.createElement('div'));
  let [request, frames, lastMs] = [0, 0, performance.now()];
  const frame = (): void => {
    const nowMs = performance.now();
    picture.viewport.judgeSpeed(nowMs - lastMs);
    picture.draw(nowMs / 1000, Math.min(0.1, (nowMs - lastMs) / 1000), NO_AIM);
    lastMs = nowMs;
    canvas.classList.add('shown');
    // A machine that draws slowly is spared the animation, which would make the form slow to type in.
    const isStill = qualityInUse.value === 'low' || settings.reducedMotion.value;
    const isDone = isStill && ++frames > FRAMES_OF_A_STILL && picture.terrain.chunks.manifest.isReady;
    request = isDone ? 0 : requestAnimationFrame(frame);
  };
  const redraw = (): void => void (request === 0 && frame());
  addEventListener('resize', redraw);
  frame();
  return () => {
    removeEventListener('resize', redraw);
    cancelAnimationFrame(request);
    picture.stop();
  };
}
