import type { VNode } from 'preact';
import { cavernName } from '../../../shared/features/lanterns/names.ts';
import { CAMP_HAVEN, type Haven, havenAt, nearestHaven } from '../../../shared/features/travel/havens.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { rowOf } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import { CAMP } from '../../../shared/worldgen/camp.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { GLYPHS, type Shape } from '../../engine/art/shapes.ts';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';
import { wholeSeconds } from '../../engine/ui/words.ts';

const DIG_FRONT_ICON: Shape = { d: 'M9 2h6v10h6l-9 10-9-10h6z' };

function toggleRecall(context: Context): void {
  if (context.session.view.me.recallTicks > 0) context.feed.say('You stopped your recall.');
  context.act({ type: 'recall' });
}

function RecallNotice({ context }: { context: Context }): VNode | null {
  const { recallTicks } = context.view.me;
  return recallTicks > 0 ? (
    <p class="banner">Recalling to camp in {wholeSeconds(recallTicks)} s. A hit breaks it.</p>
  ) : null;
}

function Recall({ context }: { context: Context }): VNode {
  const press = (): void => {
    context.open(undefined);
    toggleRecall(context);
  };
  return (
    <>
      <small>From camp or a lit lantern you can travel to any other.</small>
      <button type="button" onClick={press}>
        {context.view.me.recallTicks > 0 ? 'Stop the recall' : 'Recall to camp'}
      </button>
    </>
  );
}

function Destinations({ context, from }: { context: Context; from: Haven }): VNode {
  const { view } = context;
  const { level, genesis } = view.terrain.generator;
  // The deepest first, since those are the ones that a crew travels to.
  const litHubs = [...level.hubs.keys()].filter((hub) => view.lanterns[hub] === Lantern.lit).reverse();
  const isNearestToFront = nearestHaven(view, centreOf(view.status.digFront)) === from;
  const go = (to: ActionOf<'travel'>['to']): void => {
    context.act({ type: 'travel', to });
    context.open(undefined);
  };
  return (
    <>
      <button type="button" class="primary" disabled={isNearestToFront} onClick={() => go('digFront')}>
        To the Dig Front
      </button>
      {isNearestToFront && (
        <small>No lit lantern is nearer to the Dig Front than you are. Light one to travel there.</small>
      )}
      <div class="destinations">
        {from !== CAMP_HAVEN && (
          <button type="button" onClick={() => go('camp')}>
            To camp
          </button>
        )}
        {litHubs.map((hub) => (
          <button type="button" key={hub} disabled={hub === from} onClick={() => go(hub)}>
            {cavernName(view.terrain, hub).replace(/^the/, 'The')}{' '}
            <small>
              {' '}
              {hub === from
                ? 'you are here'
                : `${genesis.layers[level.hubs[hub].band].name} ${rowOf(level.hubs[hub].tile)}`}
            </small>
          </button>
        ))}
      </div>
    </>
  );
}

function TravelSection({ context }: { context: Context }): VNode {
  const haven = havenAt(context.view, context.view.me);
  return (
    <>
      <h3>Travel</h3>
      {haven === undefined ? <Recall context={context} /> : <Destinations context={context} from={haven} />}
    </>
  );
}

export const travel: Feature = {
  draw({ view, diggers, overlay }) {
    for (const { mate, at } of diggers) {
      const fill = 1 - mate.recallTicks / ticksIn(view.catalog.balance.player.recallSeconds);
      if (mate.recallTicks > 0) overlay.draw('ring', at, { colour: 0x9ff4ff, radius: 26, fill });
    }
  },
  prompts: (context) => [{ press: 'recall', whileDown: true, run: () => toggleRecall(context) }],
  mapMarks: ({ view }, { isWorldMap }) => [
    { at: CAMP, shape: GLYPHS.camp, colour: '#f3e6c8', label: 'Camp' },
    ...(isWorldMap
      ? [{ at: centreOf(view.status.digFront), shape: DIG_FRONT_ICON, colour: '#ff8a3c', label: 'Dig Front' }]
      : []),
  ],
  screen: { notices: RecallNotice, besideMap: TravelSection },
};
