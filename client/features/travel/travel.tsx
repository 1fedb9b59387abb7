import type { VNode } from 'preact';
import { CAMP_HAVEN, type Haven, havenAt, nearestHaven } from '../../../shared/features/travel/havens.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { rowOf } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import { CAMP } from '../../../shared/worldgen/camp.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { Shell } from '../../app/shell.ts';
import type { Feature } from '../../app/tables/features.ts';
import { GLYPHS, type Shape } from '../../engine/art/shapes.ts';
import { wholeSeconds } from '../../engine/ui/words.ts';

const DIG_FRONT_ICON: Shape = { d: 'M9 2h6v10h6l-9 10-9-10h6z' };

function toggleRecall(shell: Shell): void {
  if (shell.session.view.me.recallTicks > 0) shell.feed.say('You stopped your recall.');
  shell.act({ type: 'recall' });
}

function RecallNotice({ shell }: { shell: Shell }): VNode | null {
  const { recallTicks } = shell.view.me;
  return recallTicks > 0 ? (
    <p class="banner">Recalling to camp in {wholeSeconds(recallTicks)} s. A hit breaks it.</p>
  ) : null;
}

function Recall({ shell }: { shell: Shell }): VNode {
  const press = (): void => {
    shell.open(undefined);
    toggleRecall(shell);
  };
  return (
    <>
      <small>From camp or a lit lantern you can travel to any other.</small>
      <button type="button" onClick={press}>
        {shell.view.me.recallTicks > 0 ? 'Stop the recall' : 'Recall to camp'}
      </button>
    </>
  );
}

function Journeys({ shell, from }: { shell: Shell; from: Haven }): VNode {
  const { view } = shell;
  const { level, genesis } = view.terrain.generator;
  const litHubs = [...level.hubs.keys()].filter((hub) => view.lanterns[hub] === Lantern.lit);
  const isNearestToFront = nearestHaven(view, centreOf(view.status.digFront)) === from;
  const go = (to: ActionOf<'travel'>['to']): void => {
    shell.act({ type: 'travel', to });
    shell.open(undefined);
  };
  return (
    <>
      <button type="button" class="primary" disabled={isNearestToFront} onClick={() => go('digFront')}>
        To the Dig Front
      </button>
      {isNearestToFront && (
        <small>No lit lantern is nearer to the Dig Front than you are. Light one to travel there.</small>
      )}
      {from !== CAMP_HAVEN && (
        <button type="button" onClick={() => go('camp')}>
          To camp
        </button>
      )}
      {litHubs.map((hub) => (
        <button type="button" key={hub} disabled={hub === from} onClick={() => go(hub)}>
          Lantern {hub + 1}:{' '}
          {hub === from
            ? 'you are here'
            : `${genesis.layers[level.hubs[hub].band].name} ${rowOf(level.hubs[hub].tile)}`}
        </button>
      ))}
    </>
  );
}

function TravelSection({ shell }: { shell: Shell }): VNode {
  const haven = havenAt(shell.view, shell.view.me);
  return (
    <>
      <h3>Travel</h3>
      {haven === undefined ? <Recall shell={shell} /> : <Journeys shell={shell} from={haven} />}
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
  prompts: (shell) => [{ command: 'recall', whileDown: true, run: () => toggleRecall(shell) }],
  mapMarks: ({ view }, { isWorldMap }) => [
    { at: CAMP, shape: GLYPHS.camp, colour: '#f3e6c8', label: 'Camp' },
    ...(isWorldMap
      ? [{ at: centreOf(view.status.digFront), shape: DIG_FRONT_ICON, colour: '#ff8a3c', label: 'Dig Front' }]
      : []),
  ],
  screen: { notices: RecallNotice, besideMap: TravelSection },
};
